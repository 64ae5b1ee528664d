# `make generate` writes this file from the checks' declarations. Do not edit it.
"""Reads each check's message into the inputs of the engine's check, in order.

Nothing is validated: a missing field becomes None, and the engine names it.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from titlebout_engine import checks
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import LONGEST_LIST
from titlebout_engine.checks.declaration import DECLARATIONS
from titlebout_server.codec.fields import bounded, optional


@lru_cache(maxsize=256)
def _needs(pack: Pack, check: Any, *inputs: Any) -> tuple[str, ...]:
    return tuple(check(*inputs).needs(pack))


def _knockdown(asked: Any, pack: Pack) -> tuple[Any, ...]:
    kd1 = (
        asked.fighter.fatigued_ratings.kd1
        if asked.fatigued and asked.fighter.fatigued_ratings.HasField("kd1")
        else asked.fighter.ratings.kd1 or optional(asked.fighter.ratings, "kd1")
    )
    kd2_added = asked.kd2_added
    carry_over = asked.carry_over
    needs = _needs(pack, checks.Knockdown, kd1, None, kd2_added, carry_over, None)
    kd2 = (
        (
            asked.fighter.fatigued_ratings.kd2
            if asked.fatigued and asked.fighter.fatigued_ratings.HasField("kd2")
            else asked.fighter.ratings.kd2 or optional(asked.fighter.ratings, "kd2")
        )
        if "kd2" in needs
        else None
    )
    kp = (
        (
            asked.puncher.fatigued_ratings.kp
            if asked.puncher_fatigued and asked.puncher.fatigued_ratings.HasField("kp")
            else asked.puncher.ratings.kp or optional(asked.puncher.ratings, "kp")
        )
        if "kp" in needs
        else None
    )
    return kd1, kd2, kd2_added, carry_over, kp


def _knockout(asked: Any, pack: Pack) -> tuple[Any, ...]:
    ko = (
        asked.fighter.fatigued_ratings.ko
        if asked.fatigued and asked.fighter.fatigued_ratings.HasField("ko")
        else asked.fighter.ratings.ko or optional(asked.fighter.ratings, "ko")
    )
    needs = _needs(pack, checks.Knockout, ko, None)
    kp = (
        (
            asked.puncher.fatigued_ratings.kp
            if asked.puncher_fatigued and asked.puncher.fatigued_ratings.HasField("kp")
            else asked.puncher.ratings.kp or optional(asked.puncher.ratings, "kp")
        )
        if "kp" in needs
        else None
    )
    return ko, kp


def _recovery(asked: Any, pack: Pack) -> tuple[Any, ...]:
    counts = bounded(asked.counts, LONGEST_LIST)
    return (counts,)


def _technical_knockout(asked: Any, pack: Pack) -> tuple[Any, ...]:
    points_against = bounded(asked.points_against, LONGEST_LIST)
    referee_stoppage = asked.referee.stoppage
    return points_against, referee_stoppage


def _stoppage_time(asked: Any, pack: Pack) -> tuple[Any, ...]:
    card = asked.card or optional(asked, "card")
    return (card,)


def _cut(asked: Any, pack: Pack) -> tuple[Any, ...]:
    earlier_cut_points = asked.earlier_cut_points or optional(asked, "earlier_cut_points")
    referee = asked.referee.type
    return earlier_cut_points, referee


def _cut_inspection(asked: Any, pack: Pack) -> tuple[Any, ...]:
    cut_points = asked.cut_points or optional(asked, "cut_points")
    referee = asked.referee.type
    return cut_points, referee


def _doctor_call(asked: Any, pack: Pack) -> tuple[Any, ...]:
    referee = asked.referee.type
    return (referee,)


def _doctor(asked: Any, pack: Pack) -> tuple[Any, ...]:
    reputation = asked.reputation
    return (reputation,)


def _corner(asked: Any, pack: Pack) -> tuple[Any, ...]:
    quality = asked.quality
    cut_points = asked.cut_points or optional(asked, "cut_points")
    return quality, cut_points


def _condition(asked: Any, pack: Pack) -> tuple[Any, ...]:
    ko = (
        asked.fighter.fatigued_ratings.ko
        if asked.fatigued and asked.fighter.fatigued_ratings.HasField("ko")
        else asked.fighter.ratings.ko or optional(asked.fighter.ratings, "ko")
    )
    return (ko,)


def _round_score(asked: Any, pack: Pack) -> tuple[Any, ...]:
    red_points = asked.red_points or optional(asked, "red_points")
    blue_points = asked.blue_points or optional(asked, "blue_points")
    red_times_down = asked.red_times_down
    blue_times_down = asked.blue_times_down
    red_deductions = asked.red_deductions
    blue_deductions = asked.blue_deductions
    return red_points, blue_points, red_times_down, blue_times_down, red_deductions, blue_deductions


def _decision(asked: Any, pack: Pack) -> tuple[Any, ...]:
    scorecards = bounded(
        asked.scorecards,
        LONGEST_LIST,
        lambda item: (item.red or optional(item, "red"), item.blue or optional(item, "blue")),
    )
    return (scorecards,)


def _control_factors(asked: Any, pack: Pack) -> tuple[Any, ...]:
    red = asked.red or optional(asked, "red")
    blue = asked.blue or optional(asked, "blue")
    return red, blue


def _clinch(asked: Any, pack: Pack) -> tuple[Any, ...]:
    referee = asked.referee.type
    return (referee,)


def _referee_error(asked: Any, pack: Pack) -> tuple[Any, ...]:
    quality = asked.referee.quality
    return (quality,)


_foul_angry: Any = DECLARATIONS[checks.Foul].inputs["angry"].from_wire


def _foul(asked: Any, pack: Pack) -> tuple[Any, ...]:
    rating = (
        asked.fighter.fatigued_ratings.foul
        if asked.fatigued and asked.fighter.fatigued_ratings.foul
        else asked.fighter.ratings.foul
    )
    referee = asked.referee.type
    year = asked.year or optional(asked, "year")
    warnings = asked.warnings
    angry = _foul_angry(asked.fighter.traits)
    deductions = asked.deductions or optional(asked, "deductions")
    trait_modifier = asked.trait_modifier
    return rating, referee, year, warnings, angry, deductions, trait_modifier


def _disqualification(asked: Any, pack: Pack) -> tuple[Any, ...]:
    referee = asked.referee.type
    deduction = asked.deduction or optional(asked, "deduction")
    return referee, deduction


def _reaction(asked: Any, pack: Pack) -> tuple[Any, ...]:
    deduction = asked.deduction or optional(asked, "deduction")
    return (deduction,)


def _foul_type(asked: Any, pack: Pack) -> tuple[Any, ...]:
    style = asked.fighter.style
    return (style,)


def _head_butt(asked: Any, pack: Pack) -> tuple[Any, ...]:
    intentional = asked.intentional
    round = asked.round or optional(asked, "round")
    stopped_later = asked.stopped_later
    leader = asked.leader
    return intentional, round, stopped_later, leader


def _select_referee(asked: Any, pack: Pack) -> tuple[Any, ...]:
    purpose = asked.purpose
    return (purpose,)


def _select_doctor(asked: Any, pack: Pack) -> tuple[Any, ...]:
    return ()


def _tactic(asked: Any, pack: Pack) -> tuple[Any, ...]:
    tactic = asked.tactic
    rating = asked.rating or optional(asked, "rating")
    trainer = asked.trainer
    opponent_tactic = asked.opponent_tactic
    return tactic, rating, trainer, opponent_tactic


def _computer_plan(asked: Any, pack: Pack) -> tuple[Any, ...]:
    situation = asked.situation
    return (situation,)


def _distress(asked: Any, pack: Pack) -> tuple[Any, ...]:
    earlier_punches = asked.earlier_punches or optional(asked, "earlier_punches")
    times_down = asked.times_down
    fatigued = asked.fatigued
    killer_instinct = asked.killer_instinct
    return earlier_punches, times_down, fatigued, killer_instinct


def _retirement(asked: Any, pack: Pack) -> tuple[Any, ...]:
    lost_by = asked.lost_by or optional(asked, "lost_by")
    return (lost_by,)


def _form(asked: Any, pack: Pack) -> tuple[Any, ...]:
    swing = asked.swing if asked.HasField("swing") else 1
    return (swing,)


def _injury(asked: Any, pack: Pack) -> tuple[Any, ...]:
    carried = asked.carried
    return (carried,)


def _special_action(asked: Any, pack: Pack) -> tuple[Any, ...]:
    killer_instinct = asked.killer_instinct
    angry = asked.angry
    foul = asked.foul
    higher_kp = asked.higher_kp
    lower_kp = asked.lower_kp
    earlier_hits = asked.earlier_hits
    cards_left = asked.cards_left or optional(asked, "cards_left")
    return killer_instinct, angry, foul, higher_kp, lower_kp, earlier_hits, cards_left


READERS: dict[str, Callable[[Any, Pack], tuple[Any, ...]]] = {
    "knockdown": _knockdown,
    "knockout": _knockout,
    "recovery": _recovery,
    "technical_knockout": _technical_knockout,
    "stoppage_time": _stoppage_time,
    "cut": _cut,
    "cut_inspection": _cut_inspection,
    "doctor_call": _doctor_call,
    "doctor": _doctor,
    "corner": _corner,
    "condition": _condition,
    "round_score": _round_score,
    "decision": _decision,
    "control_factors": _control_factors,
    "clinch": _clinch,
    "referee_error": _referee_error,
    "foul": _foul,
    "disqualification": _disqualification,
    "reaction": _reaction,
    "foul_type": _foul_type,
    "head_butt": _head_butt,
    "select_referee": _select_referee,
    "select_doctor": _select_doctor,
    "tactic": _tactic,
    "computer_plan": _computer_plan,
    "distress": _distress,
    "retirement": _retirement,
    "form": _form,
    "injury": _injury,
    "special_action": _special_action,
}
