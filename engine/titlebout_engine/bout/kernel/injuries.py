"""Kernel: cuts, the doctor, and stoppages from head butts."""

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask
from titlebout_engine.bout.kernel.judging import finish, read_cards, score_round
from titlebout_engine.bout.kernel.ratings import update_ratings
from titlebout_engine.bout.kernel.records import BoutRecord, EffectsRecord, FighterRecord
from titlebout_engine.bout.kernel.steps import hot_step, step
from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.ring.calls import (
    ButtParty,
    ButtResult,
    DoctorDecision,
    InjuryKind,
    InspectionAction,
    Winner,
)


@step
def check_cut(
    bout: BoutRecord, victim: FighterRecord, foe: FighterRecord, butt: bool, on_purpose: bool
) -> None:
    """A `cut` check, from a punch or from a foul with the head, and all that follows from it."""
    check = checks.Cut(earlier_cut_points=victim.cut_points, referee=bout.referee)
    injury = ask(bout, victim.side, check)
    if injury.kind == InjuryKind.NONE:
        return
    victim.cut_points += injury.cut_points
    victim.cut_points_taken += injury.cut_points
    if butt or injury.head_butt:
        victim.butt_points += injury.cut_points
        victim.butted_on_purpose |= on_purpose
    if not victim.injuries[injury.row]:
        victim.injuries[injury.row] = injury.number
        _add_effects(victim.hurt, injury.effects)
        update_ratings(victim, foe)
    if _is_stopped(bout, victim):
        if victim.butt_points and 2 * victim.butt_points >= victim.cut_points_taken:
            _rule_on_butt(bout, victim, on_purpose)
        else:
            finish(bout, Method.TKO_CUTS, foe.side)


@step
def _add_effects(total: EffectsRecord, effects: EffectsRecord) -> None:
    total.cf += effects.cf
    total.opponent_cf += effects.opponent_cf
    total.defense += effects.defense
    total.punches_landed += effects.punches_landed
    total.cut_rating += effects.cut_rating
    total.endurance_per_round += effects.endurance_per_round


@hot_step
def _is_stopped(bout: BoutRecord, victim: FighterRecord) -> bool:
    check = checks.CutInspection(cut_points=victim.cut_points, referee=bout.referee)
    action = ask(bout, victim.side, check).action
    if action != InspectionAction.CALL_DOCTOR:
        return bool(action == InspectionAction.STOP)
    word = ask(bout, victim.side, checks.Doctor(reputation=bout.doctor)).decision
    if word == DoctorDecision.ONE_MORE_ROUND:
        bout.last_round = min(bout.last_round, bout.round_number + 1)
    return bool(word == DoctorDecision.STOP)


@step
def _rule_on_butt(bout: BoutRecord, victim: FighterRecord, at_once: bool) -> None:
    score_round(bout)
    ahead, division = read_cards(bout)
    if ahead == Winner.EVEN:
        leader = ButtParty.NEITHER
    else:
        leader = ButtParty.INJURED if ahead.value == victim.side else ButtParty.FOULER
    check = checks.HeadButt(
        intentional=victim.butted_on_purpose,
        round=bout.round_number,
        stopped_later=victim.butted_on_purpose != 0 and not at_once,
        leader=leader,
    )
    result = ask(bout, victim.side, check).result
    if result == ButtResult.DISQUALIFICATION:
        finish(bout, Method.DISQUALIFICATION, victim.side)
    elif result == ButtResult.NO_CONTEST:
        finish(bout, Method.NO_CONTEST, Winner.EVEN.value)
    elif result == ButtResult.TECHNICAL_DRAW or ahead == Winner.EVEN:
        finish(bout, Method.TECHNICAL_DRAW, Winner.EVEN.value)
    else:
        bout.verdict = division.value
        finish(bout, Method.TECHNICAL_DECISION, ahead.value)
