"""Kernel: scoring rounds, and ending the bout."""

from titlebout_engine.bout.kernel.asking import inputs_of, note_check
from titlebout_engine.bout.kernel.dealing import NOBODY, any_card, tell
from titlebout_engine.bout.kernel.records import BoutRecord
from titlebout_engine.bout.kernel.steps import at, hot_step, step, wide
from titlebout_engine.checks import scoring
from titlebout_engine.ring.bout_terms import EventKind, Method, ScoringSystem
from titlebout_engine.ring.calls import Verdict, Winner
from titlebout_engine.ring.cards import JUDGES, JudgeLean

round_margin = hot_step(scoring.round_margin)
ten_point_score = hot_step(scoring.ten_point_score)
round_winner = hot_step(scoring.round_winner)
verdict = step(scoring.verdict)


@step
def finish(bout: BoutRecord, method: Method, winner: int) -> None:
    bout.method, bout.winner = method.value, winner
    bout.bell = 0  # No other exchange begins.
    tell(bout, EventKind.RESULT, NOBODY if winner == Winner.EVEN else winner)


@step
def _note_score(
    bout: BoutRecord, judge: int, lean: int, red: int, blue: int, winner: Winner
) -> None:
    reds, blues = bout.fighters[0].this_round, bout.fighters[1].this_round
    check = scoring.RoundScore(
        red_points=reds.points,
        blue_points=blues.points,
        red_times_down=reds.times_down,
        blue_times_down=blues.times_down,
        red_deductions=reds.deductions,
        blue_deductions=blues.deductions,
    )
    event = note_check(bout, EventKind.SCORE, NOBODY, inputs_of(check), winner.value)
    event.detail, event.lean, event.red, event.blue = judge + 1, lean, red, blue


@step
def score_round(bout: BoutRecord) -> None:
    rules, red, blue = bout.rules, bout.fighters[0].this_round, bout.fighters[1].this_round
    lead, edge = wide(red.points - blue.points), wide(blue.times_down - red.times_down)
    margins = rules.margins[at(min(abs(lead), len(rules.margins) - 1))]
    widest, outweighing = wide(rules.widest_margin), wide(rules.outweighing_lead)
    by_points = bout.options.scoring == ScoringSystem.TEN_POINT
    judges_differ = by_points and margins[0] != 0
    leans = any_card(bout, EventKind.SCORE, NOBODY).judges if judges_differ else rules.no_leans
    must, scored = wide(rules.must), at(bout.round_number)
    red_fouls, blue_fouls = wide(red.deductions), wide(blue.deductions)
    for judge in range(JUDGES):
        margin = round_margin(wide(margins[leans[judge]]), lead, edge, widest, outweighing)
        red_score = ten_point_score(margin, red_fouls, must)
        blue_score = ten_point_score(-margin, blue_fouls, must)
        if bout.recording or not by_points:
            unjudged = wide(margins[JudgeLean.HIGH_SCORER.value])
            margin = round_margin(unjudged, lead, edge, widest, outweighing)
            winner = round_winner(margin, red_fouls, blue_fouls)
            if bout.recording:
                lean = leans[judge] if margins[0] else 0
                _note_score(bout, judge, lean, red_score, blue_score, winner)
            if not by_points:
                red_score, blue_score = wide(winner == Winner.RED), wide(winner == Winner.BLUE)
        bout.scores[judge, scored, 0], bout.scores[judge, scored, 1] = red_score, blue_score
        bout.totals[judge, 0] += red_score
        bout.totals[judge, 1] += blue_score
    bout.rounds_scored = bout.round_number


@step
def read_cards(bout: BoutRecord) -> tuple[Winner, Verdict]:
    red_cards = blue_cards = 0
    for judge in range(JUDGES):
        red_cards += wide(bout.totals[judge, 0] > bout.totals[judge, 1])
        blue_cards += wide(bout.totals[judge, 1] > bout.totals[judge, 0])
    return verdict(red_cards, blue_cards)


@step
def decide(bout: BoutRecord) -> None:
    winner, division = read_cards(bout)
    bout.verdict = division.value
    if division == Verdict.UNANIMOUS_DECISION:
        method = Method.UNANIMOUS_DECISION
    elif division == Verdict.SPLIT_DECISION:
        method = Method.SPLIT_DECISION
    elif division == Verdict.MAJORITY_DECISION:
        method = Method.MAJORITY_DECISION
    else:
        method = Method.DRAW
    finish(bout, method, winner.value)
