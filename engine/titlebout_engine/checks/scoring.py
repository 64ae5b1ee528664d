"""Scoring a round, the verdict of the judges, and control numbers."""

from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.checks.amounts import Points, Times
from titlebout_engine.checks.declaration import Input, declare
from titlebout_engine.checks.table import Table
from titlebout_engine.ring.calls import Verdict, Winner
from titlebout_engine.ring.cards import JUDGE, JUDGES
from titlebout_engine.ring.fighters import Control
from titlebout_engine.validation.terms import Span


def round_margin(
    chart_margin: int, lead: int, knockdown_edge: int, widest: int, outweighing_lead: int
) -> int:
    """Red's winning margin, negative if blue wins, before deductions.

    `chart_margin` is the high scorer's, `lead` is red's points minus blue's, and `knockdown_edge`
    is how much more often blue was down than red.
    """
    charted = chart_margin if lead >= 0 else -chart_margin
    if knockdown_edge == 0:
        return charted
    side = 1 if knockdown_edge > 0 else -1
    if abs(knockdown_edge) == 1 and -side * lead >= outweighing_lead:
        return -side
    return side * max(min(1 + abs(knockdown_edge), widest), side * charted)


def ten_point_score(margin: int, deductions: int, must: int) -> int:
    """The score of the fighter whose margin this is."""
    return max(0, must + min(margin, 0) - deductions)


def round_winner(margin: int, red_deductions: int, blue_deductions: int) -> Winner:
    """Who takes the round in the round system, from red's margin."""
    edge = blue_deductions - red_deductions
    if edge == 0:
        edge = margin
    return Winner.RED if edge > 0 else Winner.BLUE if edge < 0 else Winner.EVEN


def verdict(red_cards: int, blue_cards: int) -> tuple[Winner, Verdict]:
    """The decision, from how many of the three judges favour each fighter."""
    most, fewest = max(red_cards, blue_cards), min(red_cards, blue_cards)
    winner = Winner.RED if red_cards > blue_cards else Winner.BLUE
    if most == JUDGES:
        return winner, Verdict.UNANIMOUS_DECISION
    if most == JUDGES - 1:
        return winner, Verdict.SPLIT_DECISION if fewest else Verdict.MAJORITY_DECISION
    if most == 0:
        return Winner.EVEN, Verdict.UNANIMOUS_DRAW
    return Winner.EVEN, Verdict.SPLIT_DRAW if fewest else Verdict.MAJORITY_DRAW


class RoundScoreOutcome(NamedTuple):
    red: int
    blue: int
    round_winner: Winner


@declare(JUDGE)
class RoundScore(NamedTuple):
    """One judge's score for a round."""

    red_points: Annotated[Points, Input("The points that red scored.", 14)]
    blue_points: Annotated[Points, Input("The points that blue scored.", 11)]
    red_times_down: Annotated[Times, Input("How often red was knocked down.", 0)] = 0
    blue_times_down: Annotated[Times, Input("How often blue was knocked down.", 0)] = 0
    red_deductions: Annotated[Times, Input("The points taken from red.", 0)] = 0
    blue_deductions: Annotated[Times, Input("The points taken from blue.", 0)] = 0

    def rule(self, table: Table) -> RoundScoreOutcome:
        settings = table.pack[kinds.SCORING].settings
        lead = self.red_points - self.blue_points
        edge = self.blue_times_down - self.red_times_down
        row = table.read(kinds.SCORING, abs(lead))
        judged = getattr(row, table.judge().word) if row.leaves_a_choice else row.high_scorer
        limits = settings.widest_knockdown_margin, settings.lead_that_outweighs_a_knockdown
        margin = round_margin(judged, lead, edge, *limits)
        if edge:
            note = f"Times down: red {self.red_times_down}, blue {self.blue_times_down}."
            table.remark(note, "knockdowns")
        if self.red_deductions or self.blue_deductions:
            note = f"Deductions: red {self.red_deductions}, blue {self.blue_deductions}."
            table.remark(note, "deductions")
        unjudged_margin = round_margin(row.high_scorer, lead, edge, *limits)
        return RoundScoreOutcome(
            ten_point_score(margin, self.red_deductions, settings.must),
            ten_point_score(-margin, self.blue_deductions, settings.must),
            round_winner(unjudged_margin, self.red_deductions, self.blue_deductions),
        )

    def describe(self, outcome: RoundScoreOutcome) -> str:
        red, blue, winner = outcome
        favoured = "even" if red == blue else "for red" if red > blue else "for blue"
        by_rounds = "it is even" if winner is Winner.EVEN else f"{winner.word} takes it"
        score = f"{max(red, blue)}-{min(red, blue)}"
        return f"The judge scores the round {score} {favoured}; in the round system {by_rounds}."


class Scorecard(NamedTuple):
    red: Points
    blue: Points


class DecisionOutcome(NamedTuple):
    winner: Winner
    verdict: Verdict


@declare()
class Decision(NamedTuple):
    """The verdict of three scorecards."""

    scorecards: Annotated[
        tuple[Scorecard, ...],
        Span(JUDGES, JUDGES),
        Input("Each judge's totals for red and blue.", ((115, 113), (113, 115), (116, 112))),
    ]

    def rule(self, table: Table) -> DecisionOutcome:
        red_cards = blue_cards = 0
        for red, blue in self.scorecards:
            red_cards += red > blue
            blue_cards += blue > red
        return DecisionOutcome(*verdict(red_cards, blue_cards))

    def describe(self, outcome: DecisionOutcome) -> str:
        cards = ", ".join([f"{red}-{blue}" for red, blue in self.scorecards])
        if outcome.winner is Winner.EVEN:
            return f"The bout is a {outcome.verdict.phrase} ({cards})."
        return f"{outcome.winner.word.title()} wins by {outcome.verdict.phrase} ({cards})."


class ControlFactorsOutcome(NamedTuple):
    red: int
    blue: int
    extrapolated: bool


@declare()
class ControlFactors(NamedTuple):
    """Two control numbers, converted to a common scale."""

    red: Annotated[Control, Input("Red's control number.", 12)]
    blue: Annotated[Control, Input("Blue's control number.", 9)]

    def rule(self, table: Table) -> ControlFactorsOutcome:
        row = table.read(kinds.CONTROL_FACTORS, abs(self.red - self.blue))
        printed_for = table.pack[kinds.CONTROL_FACTORS].settings.printed_for_higher
        extrapolated = not (row.printed and max(self) in printed_for)
        if extrapolated:
            table.remark(case="extrapolated")
        red, blue = (row.higher, row.lower) if self.red >= self.blue else (row.lower, row.higher)
        return ControlFactorsOutcome(red, blue, extrapolated)

    def describe(self, outcome: ControlFactorsOutcome) -> str:
        source = ", by extrapolation" if outcome.extrapolated else ""
        return f"Control becomes {outcome.red} for red and {outcome.blue} for blue{source}."
