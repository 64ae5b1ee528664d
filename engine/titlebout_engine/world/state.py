"""What a world holds. It is all whole numbers, and none of it depends on a pack's numbers.

A month is counted from January 2000. A fighter is known by an id that is never used again.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields
from enum import IntEnum
from typing import Annotated, Any, NamedTuple

from titlebout_engine.bout.options import Seed
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Fault, Reason, Refusal, past_limit, quoted
from titlebout_engine.league import (
    Announcement,
    AnnouncementKind,
    BoutResult,
    FighterName,
    LeagueEntry,
)
from titlebout_engine.ring.bout_terms import Method, RoundNumber
from titlebout_engine.ring.calls import Winner
from titlebout_engine.ring.fighters import Division, Fighter
from titlebout_engine.ring.generator import output
from titlebout_engine.validation.hints import validated_value
from titlebout_engine.validation.terms import Span

WORLD_EDITION = "realistic"
# So many fit in one request.
MAX_FIGHTERS = 10_000
# The year in which a world begins, and under whose rules all its bouts are fought.
RULES_YEAR = 2000
# Later dates would need a fifth digit.
LAST_MONTH = 12 * (9_900 - RULES_YEAR)

Count = Annotated[int, Span(0, 10**9)]
Signed = Annotated[int, Span(-(10**9), 10**9)]
MonthNumber = Annotated[int, Span(-1_200, LAST_MONTH + 1_000)]


class Luck(IntEnum):
    """A world's independent series of draws."""

    BOUTS = 0
    AFTERMATH = 1
    MATCHMAKING = 2
    CARDS = 3
    PEOPLE = 4

    def of(self, seed: int, index: int) -> int:
        return output(output(seed, self), index)


@dataclass(slots=True)
class WorldFighter:
    id: Count
    # In his prime.
    card: Fighter
    born: MonthNumber
    debut: MonthNumber
    # What he is ranked by. A league's Elo takes a power, whose last bit depends on the machine.
    points: Signed
    rests_until: MonthNumber = 0
    # The months by which defeats and title bouts have aged him.
    wear: Count = 0
    wins: Count = 0
    losses: Count = 0
    draws: Count = 0
    no_contests: Count = 0
    stoppages: Count = 0
    losses_in_a_row: Count = 0
    last_opponent: Count = 0
    # His owner finds his bouts, but for those that a title demands.
    managed: bool = False


@dataclass(slots=True)
class WorldDivision:
    division: Division
    cards_drawn: Count = 0
    # 0 while the title is vacant.
    champion: Count = 0
    champion_since: MonthNumber = 0
    defences: Count = 0
    mandatory_due: MonthNumber = 0


class Booking(NamedTuple):
    red: Count
    blue: Count
    month: MonthNumber
    rounds: RoundNumber
    # A defence against the top contender, or a bout for a vacant title. It cannot be called off.
    mandatory: bool = False


class World(NamedTuple):
    seed: Seed
    # The next to be run.
    month: Annotated[int, Span(0, LAST_MONTH)] = 0
    bouts: Count = 0
    last_id: Count = 0
    fighters: tuple[WorldFighter, ...] = ()
    divisions: tuple[WorldDivision, ...] = ()
    bookings: tuple[Booking, ...] = ()


class WorldBout(NamedTuple):
    """It holds the cards as they fought, so it can be retold when both fighters are gone."""

    number: int
    date: str
    division: str
    title: str
    red: Fighter
    blue: Fighter
    red_id: int
    blue_id: int
    red_age: int
    blue_age: int
    rounds: int
    seed: int
    winner: Winner
    method: Method
    round: int
    by_hand: bool
    red_retires: bool
    blue_retires: bool

    def league_entries(self) -> Iterator[LeagueEntry]:
        red, blue = (FighterName(card.name, card.nickname) for card in (self.red, self.blue))
        titles = (self.title,) if self.title else ()
        yield BoutResult(red, blue, self.winner, self.method, self.date, titles, self.division)
        for who, retires in (red, self.red_retires), (blue, self.blue_retires):
            if retires:
                yield Announcement(AnnouncementKind.RETIRES, who, self.date)


def bout_seed(world_seed: int, number: int) -> int:
    return Luck.BOUTS.of(world_seed, number)


def year_of(month: int) -> int:
    return RULES_YEAR + month // 12


def date_of(month: int) -> str:
    return f"{year_of(month)}-{month % 12 + 1:02}-01"


def check_size(count: int, field: str) -> None:
    if count > MAX_FIGHTERS:
        raise past_limit("max_world_fighters", MAX_FIGHTERS, field, f"a world of {count}")


def name_faults(cards: list[Fighter], field: str) -> Iterator[Fault]:
    """A list of bouts knows a fighter only by name and nickname."""
    names = Counter((card.name.strip().casefold(), card.nickname.casefold()) for card in cards)
    for (name, _), count in names.items():
        if not name:
            yield Fault(Reason.MISSING_FIELD, field, "has a card without a name")
        elif count > 1:
            message = f"has {quoted(name)} {count} times; give each a nickname of his own"
            yield Fault(Reason.CONFLICTING_FIELDS, field, message)


def valid_copy(world: World, job: Job) -> World:
    """One that may be changed. Raises `Refusal`."""

    def each(kind: Any, field: str) -> Iterator[Any]:
        for at, record in enumerate(getattr(world, field)):
            job.advance()
            path = f"world.{field}[{at}]"
            if kind is Booking:
                yield validated_value(kind, record, path)
            else:
                given = (
                    (f.type, getattr(record, f.name), f"{path}.{f.name}") for f in fields(kind)
                )
                yield kind(*(validated_value(*field) for field in given))

    check_size(len(world.fighters), "world.fighters")
    counts = list(World.__annotations__.items())[:4]
    world = World(
        *(validated_value(hint, getattr(world, name), f"world.{name}") for name, hint in counts)
    )._replace(
        fighters=tuple(each(WorldFighter, "fighters")),
        divisions=tuple(each(WorldDivision, "divisions")),
        bookings=tuple(each(Booking, "bookings")),
    )
    cards = [fighter.card for fighter in world.fighters]
    if faults := [*name_faults(cards, "world.fighters"), *_conflicts(world)]:
        raise Refusal(faults)
    return world


def _conflicts(world: World) -> Iterator[Fault]:
    division_of = {each.id: each.card.division for each in world.fighters if each.id}
    divisions = [each.division for each in world.divisions]
    booked = [who for booking in world.bookings for who in (booking.red, booking.blue)]
    holds = {
        ("fighters", "must hold two or more, each with an id of his own from 1 to last_id"): (
            len(division_of) == len(world.fighters) > 1 and max(division_of) <= world.last_id
        ),
        ("divisions", "must be those of the fighters' cards, each once"): (
            Counter(divisions) == Counter(set(division_of.values()))
        ),
        ("divisions", "each champion must be a fighter of that division"): all(
            division_of.get(each.champion) == each.division
            for each in world.divisions
            if each.champion
        ),
        ("bookings", "each must be for two fighters of one division, who have no other"): (
            len(booked) == len(division_of.keys() & booked)
            and all(division_of[each.red] == division_of[each.blue] for each in world.bookings)
        ),
    }
    for (field, message), is_true in holds.items():
        if not is_true:
            yield Fault(Reason.CONFLICTING_FIELDS, f"world.{field}", message)
