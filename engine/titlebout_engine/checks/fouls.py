"""Fouls and what comes of them."""

from collections.abc import Iterator
from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import (
    REFEREE,
    EarlierOrdinal,
    Ordinal,
    Points,
    RoundOrCard,
    Year,
)
from titlebout_engine.checks.declaration import Input, declare
from titlebout_engine.checks.ruling import FollowUp, known
from titlebout_engine.checks.table import Modifier, Table
from titlebout_engine.ring.calls import ButtParty, ButtResult, FoulCall, FoulKind
from titlebout_engine.ring.cards import D20, RN
from titlebout_engine.ring.fighters import MAX_TRAITS, FoulRating, Style, has_anger
from titlebout_engine.ring.officials import RefereeType
from titlebout_engine.validation.terms import Span

# Later than any year that a pack can name, so that no ruling depends on the server's calendar.
PRESENT_DAY = kinds.YEARS.high or 0

FOUL_NAMES = {
    FoulKind.LOW_BLOW: "a low blow",
    FoulKind.HEAD_BUTT: "a head butt",
    FoulKind.RABBIT_PUNCH: "a rabbit punch",
    FoulKind.PUSHING_HEAD_DOWN: "pushing the head down",
    FoulKind.ELBOW: "an elbow",
    FoulKind.LACING: "lacing",
    FoulKind.HITTING_ON_BREAK: "hitting on the break",
    FoulKind.HOLDING_AND_HITTING: "holding and hitting",
    FoulKind.EYE_GOUGING: "eye gouging",
    FoulKind.SHOULDER: "a shoulder",
}

_DEDUCTION = Input("Which of the fighter's deductions this is.", 4)
_ANGER = Input(
    "The fighter's traits. Only Anger is read here.",
    path="fighter.traits",
    keyword="traits",
    from_wire=lambda traits: has_anger(traits[:MAX_TRAITS]),
    to_wire=lambda angry: ["Anger"] * angry,
)


class FoulOutcome(NamedTuple):
    call: FoulCall
    kind: FoulKind | None


@declare(RN)
class Foul(NamedTuple):
    """The referee's call on a foul."""

    rating: Annotated[FoulRating, Input("The fighter's foul rating.", "C", "fighter.ratings.foul")]
    referee: Annotated[RefereeType, REFEREE]
    year: Annotated[Year | None, Input("The year of the bout; today if left out.")] = None
    warnings: Annotated[Points, Input("The fighter's earlier warnings.", 0)] = 0
    angry: Annotated[bool, _ANGER] = False
    deductions: Annotated[
        EarlierOrdinal | None, Input("Points lost so far, for the follow-ups.", 0)
    ] = None
    trait_modifier: Annotated[
        int, Span(-80, 80), Input("What other traits add to the roll.", 0)
    ] = 0

    def rule(self, table: Table) -> FoulOutcome:
        year, eras = self.year or PRESENT_DAY, table.pack[kinds.FOUL_ERA]
        years = eras.column(kinds.ONLY_COLUMN)
        era, amounts = years.cell(year), foul_amounts(self, table.pack)
        modifiers = tuple(Modifier(*item) for item in amounts.items() if item[1])
        row = table.roll(kinds.FOUL, self.rating.name, modifiers)
        table.remark(case="modified" if modifiers else "", errata=eras.errata_at(years, era, year))
        if amounts["warnings"]:
            table.remark(case="warnings")
        is_later = row.later and year >= row.later.from_year
        return FoulOutcome(row.call, row.later.kind if row.later and is_later else row.kind)

    def describe(self, outcome: FoulOutcome) -> str:
        cause = f" for {FOUL_NAMES[outcome.kind]}" if outcome.kind else ""
        return {
            FoulCall.NO_FOUL: "The referee sees no foul.",
            FoulCall.CAUTION: "The referee cautions both fighters.",
            FoulCall.WARNING: f"The referee warns the fighter{cause}.",
            FoulCall.DEDUCTION: f"The referee takes a point{cause}.",
        }[outcome.call]

    def follow_ups(self, outcome: FoulOutcome) -> Iterator[FollowUp]:
        if outcome.call in (FoulCall.WARNING, FoulCall.DEDUCTION) and outcome.kind is None:
            yield FollowUp("foul_type")
        if outcome.call is FoulCall.DEDUCTION:
            deduction = None if self.deductions is None else self.deductions + 1
            yield known("disqualification", referee=self.referee, deduction=deduction)
            yield known("reaction", deduction=deduction)
        if outcome.kind is FoulKind.HEAD_BUTT:
            yield known("cut", referee=self.referee)


def foul_amounts(foul: Foul, pack: Pack) -> dict[str, int]:
    """What is added to the roll, by reason."""
    settings = pack[kinds.FOUL].settings
    warned = settings.warned
    return {
        "referee": settings.referee.of(foul.referee),
        "era": pack[kinds.FOUL_ERA].row(kinds.ONLY_COLUMN, foul.year or PRESENT_DAY).modifier,
        "anger": settings.anger if foul.angry else 0,
        "warnings": warned.modifier if warned and foul.warnings >= warned.from_warnings else 0,
        "trait": foul.trait_modifier,
    }


class DisqualificationOutcome(NamedTuple):
    disqualified: bool


@declare(RN)
class Disqualification(NamedTuple):
    """Whether a deduction ends the bout."""

    referee: Annotated[RefereeType, REFEREE]
    deduction: Annotated[Ordinal, _DEDUCTION]

    def rule(self, table: Table) -> DisqualificationOutcome:
        allowance = table.pack[kinds.DISQUALIFICATION].settings.allowance.of(self.referee)
        if self.deduction <= allowance:
            note = f"Deduction {self.deduction} is within the allowance of {allowance}."
            table.skip(kinds.DISQUALIFICATION, self.referee.word, note)
            return DisqualificationOutcome(False)
        row = table.roll(kinds.DISQUALIFICATION, self.referee.word)
        table.remark(f"Deduction {self.deduction} is past the allowance of {allowance}.")
        return DisqualificationOutcome(row.disqualified)

    def describe(self, outcome: DisqualificationOutcome) -> str:
        if outcome.disqualified:
            return "The referee disqualifies the fighter."
        return "The fighter loses the point but stays in the bout."

    def follow_ups(self, outcome: DisqualificationOutcome) -> Iterator[FollowUp]:
        if outcome.disqualified:
            yield FollowUp("stoppage_time")


class ReactionOutcome(NamedTuple):
    extra_deduction: bool
    disqualified: bool


@declare(RN, D20)
class Reaction(NamedTuple):
    """How a fighter takes a deduction."""

    deduction: Annotated[Ordinal, _DEDUCTION]

    def rule(self, table: Table) -> ReactionOutcome:
        row = table.roll(kinds.REACTION, self.deduction)
        penalty = table.roll(kinds.REACTION_SECOND_CARD, table.row_id) if row.second_card else row
        return ReactionOutcome(penalty.extra_deduction, penalty.disqualified)

    def describe(self, outcome: ReactionOutcome) -> str:
        if outcome.disqualified:
            return "The fighter's protest ends in disqualification."
        if outcome.extra_deduction:
            return "The fighter's protest costs another point."
        return "The fighter's reaction costs nothing more."

    def follow_ups(self, outcome: ReactionOutcome) -> Iterator[FollowUp]:
        if outcome.disqualified:
            yield FollowUp("stoppage_time")


class FoulTypeOutcome(NamedTuple):
    kind: FoulKind


@declare(RN)
class FoulType(NamedTuple):
    """Which foul was committed."""

    style: Annotated[Style, Input("The fighter's style.", "boxer", "fighter.style")]

    def rule(self, table: Table) -> FoulTypeOutcome:
        row = table.roll(kinds.FOUL_TYPE)
        return FoulTypeOutcome(row.boxer if self.style is Style.BOXER else row.slugger)

    def describe(self, outcome: FoulTypeOutcome) -> str:
        return f"The foul is {FOUL_NAMES[outcome.kind]}."

    def follow_ups(self, outcome: FoulTypeOutcome) -> Iterator[FollowUp]:
        if outcome.kind is FoulKind.HEAD_BUTT:
            yield FollowUp("cut")


class HeadButtOutcome(NamedTuple):
    result: ButtResult
    winner: ButtParty


@declare()
class HeadButt(NamedTuple):
    """The result when a head butt stops the bout."""

    intentional: Annotated[bool, Input("The butt was deliberate.")] = False
    round: Annotated[RoundOrCard | None, Input("The round of the stoppage.", 6)] = None
    stopped_later: Annotated[bool, Input("The bout went on, and was stopped later.")] = False
    leader: Annotated[ButtParty | None, Input("Who leads on the scorecards.", "fouler")] = None

    @property
    def _column(self) -> str:
        if not self.intentional:
            return "unintentional"
        return "intentional_stopped_later" if self.stopped_later else "intentional"

    def needs(self, pack: Pack) -> Iterator[str]:
        chart = pack[kinds.HEAD_BUTT]
        column = chart.column(self._column)
        if len(column.cells) > 1:
            yield "round"
        known_round = isinstance(self.round, int) and chart.span.holds(self.round)
        cells = [column.cell(self.round or 0)] if known_round else column.cells
        if any(chart.rows[c.row_index].when_led is ButtResult.TECHNICAL_DECISION for c in cells):
            yield "leader"

    def rule(self, table: Table) -> HeadButtOutcome:
        row = table.read(kinds.HEAD_BUTT, self.round, self._column)
        leader = self.leader or ButtParty.NEITHER
        result = row.when_level if leader is ButtParty.NEITHER else row.when_led
        winners = {
            ButtResult.DISQUALIFICATION: ButtParty.INJURED,
            ButtResult.TECHNICAL_DECISION: leader,
        }
        return HeadButtOutcome(result, winners.get(result, ButtParty.NEITHER))

    def describe(self, outcome: HeadButtOutcome) -> str:
        if outcome.winner is ButtParty.NEITHER:
            return f"The result is a {outcome.result.phrase}."
        winner = "fouler" if outcome.winner is ButtParty.FOULER else "injured fighter"
        return f"The {winner} wins by {outcome.result.phrase}."
