"""Reads each check's message into the flat inputs of the engine's check of the same name.

Nothing is validated here. The values key the memo, and the engine validates those it has not met.
Where many values get the same ruling, one of them stands for all.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from titlebout.v1.adjudication_pb2 import Check
from titlebout.v1.ring_pb2 import CardDraw, Fighter
from titlebout_engine import Card, Fault, checks
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import LONGEST_LIST
from titlebout_engine.checks.equivalence import (
    plain_points,
    plain_rounds,
    plain_warnings,
    plain_year,
)
from titlebout_engine.ring.fighters import MAX_TRAITS, has_anger
from titlebout_server.codec.wire import bounded

Reader = Callable[[Any, Pack], tuple[Any, ...]]

# More than any check reads; spare cards are never looked at.
_CARDS_IN_REACH = 4
# Quicker than finding the method on each message.
_has: Any = Check.HasField


def _zero(message: Any, name: str) -> int | None:
    """What a field that reads as 0 holds: a real 0, or nothing."""
    return 0 if _has(message, name) else None


def _rating(fighter: Fighter, fatigued: bool, name: str) -> Any:
    if fatigued and _has(fighter.fatigued_ratings, name):
        return getattr(fighter.fatigued_ratings, name)
    ratings = fighter.ratings
    return getattr(ratings, name) or _zero(ratings, name)


def _power(check: Any, pack: Pack) -> Any:
    return _rating(check.puncher, check.puncher_fatigued, "kp") if pack.reads_power else None


def _knockdown(check: Any, pack: Pack) -> tuple[Any, ...]:
    fighter, fatigued = check.fighter, check.fatigued
    kd2_added, carry_over = check.kd2_added, check.carry_over
    kd2 = _rating(fighter, fatigued, "kd2") if kd2_added or carry_over else None
    return _rating(fighter, fatigued, "kd1"), kd2, kd2_added, carry_over, _power(check, pack)


def _foul(check: Any, pack: Pack) -> tuple[Any, ...]:
    fighter = check.fighter
    traits = fighter.traits[:MAX_TRAITS]
    return (
        (check.fatigued and fighter.fatigued_ratings.foul) or fighter.ratings.foul,
        check.referee.type,
        plain_year(pack, year) if (year := check.year) else _zero(check, "year"),
        plain_warnings(pack, check.warnings),
        has_anger(traits),
        check.deductions or _zero(check, "deductions"),
    )


def _round_score(check: Any, _: Pack) -> tuple[Any, ...]:
    red = check.red_points or _zero(check, "red_points")
    blue = check.blue_points or _zero(check, "blue_points")
    if red and blue:
        red, blue = plain_points(red, blue)
    return (
        red,
        blue,
        check.red_times_down,
        check.blue_times_down,
        check.red_deductions,
        check.blue_deductions,
    )


def _scorecard(card: Any) -> tuple[Any, ...]:
    return card.red or _zero(card, "red"), card.blue or _zero(card, "blue")


_READERS: dict[str, Reader] = {
    "knockdown": _knockdown,
    "knockout": lambda c, pack: (_rating(c.fighter, c.fatigued, "ko"), _power(c, pack)),
    "recovery": lambda c, _: (bounded(c.counts, LONGEST_LIST),),
    "technical_knockout": lambda c, _: (plain_rounds(bounded(c.points_against, LONGEST_LIST)),),
    "stoppage_time": lambda c, _: (c.card or _zero(c, "card"),),
    "cut": lambda c, _: (c.earlier_cut_points or _zero(c, "earlier_cut_points"), c.referee.type),
    "cut_inspection": lambda c, _: (c.cut_points or _zero(c, "cut_points"), c.referee.type),
    "doctor_call": lambda c, _: (c.referee.type,),
    "doctor": lambda c, _: (c.reputation,),
    "corner": lambda c, _: (c.quality, c.cut_points or _zero(c, "cut_points")),
    "condition": lambda c, _: (_rating(c.fighter, c.fatigued, "ko"),),
    "round_score": _round_score,
    "decision": lambda c, _: (bounded(c.scorecards, LONGEST_LIST, _scorecard),),
    "control_factors": lambda c, _: (c.red or _zero(c, "red"), c.blue or _zero(c, "blue")),
    "clinch": lambda c, _: (c.referee.type,),
    "referee_error": lambda c, _: (c.referee.quality,),
    "foul": _foul,
    "disqualification": lambda c, _: (c.referee.type, c.deduction or _zero(c, "deduction")),
    "reaction": lambda c, _: (c.deduction or _zero(c, "deduction"),),
    "foul_type": lambda c, _: (c.fighter.style,),
    "head_butt": lambda c, _: (
        c.intentional,
        c.round or _zero(c, "round"),
        c.stopped_later,
        c.leader,
    ),
    "select_referee": lambda c, _: (c.purpose,),
    "select_doctor": lambda c, _: (),
}

# Where an engine input lies in its message, if not at the top under its own name.
_PATHS = {
    "kd1": "fighter.ratings.kd1",
    "kd2": "fighter.ratings.kd2",
    "ko": "fighter.ratings.ko",
    "kp": "puncher.ratings.kp",
    "rating": "fighter.ratings.foul",
    "style": "fighter.style",
    "referee": "referee.type",
    "referee_error.quality": "referee.quality",
}


@dataclass(frozen=True, slots=True)
class Kind:
    name: str
    engine_check: Any
    read: Reader
    fields: frozenset[str]
    fighters: tuple[str, ...]

    def path(self, engine_input: str) -> str:
        return _PATHS.get(f"{self.name}.{engine_input}") or _PATHS.get(engine_input, engine_input)

    def locate(self, fault: Fault, message: Any) -> Fault:
        """An engine's fault, with its field named as the caller wrote it."""
        path = self.path(fault.field)
        role, is_rating, rating = path.partition(".ratings.")
        if is_rating and getattr(message, "fatigued" if role == "fighter" else f"{role}_fatigued"):
            tired = getattr(message, role).fatigued_ratings
            if any(field.name == rating for field, _ in tired.ListFields()):
                path = f"{role}.fatigued_ratings.{rating}"
        return fault._replace(field=f"{self.name}.{path}")


def _kinds() -> Iterator[Kind]:
    for member in Check.DESCRIPTOR.oneofs_by_name["kind"].fields:
        assert member.message_type is not None
        fields = member.message_type.fields
        yield Kind(
            member.name,
            checks.BY_NAME[member.name],
            _READERS[member.name],
            frozenset(field.name for field in fields),
            tuple(field.name for field in fields if field.message_type is Fighter.DESCRIPTOR),
        )


KINDS: dict[str | None, Kind] = {kind.name: kind for kind in _kinds()}


def read_cards(cards: Sequence[CardDraw]) -> tuple[Card, ...]:
    if not cards:
        return ()
    drawn: Sequence[Any] = cards[:_CARDS_IN_REACH]
    return tuple(
        Card(card.rn or _zero(card, "rn"), card.d20 or _zero(card, "d20"), card.judge)
        for card in drawn
    )
