"""Reads a fight card from a spreadsheet."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, NamedTuple

from titlebout.v1.ring_pb2 import Referee
from titlebout.v1.rosters_pb2 import Officials
from titlebout.v1.tournament_service_pb2 import Pairings
from titlebout_cli.failures import FaultyFileError
from titlebout_cli.inputs.billing import Billing
from titlebout_cli.inputs.entrants import Finder, finder, first_of
from titlebout_cli.inputs.files import content_of, warn
from titlebout_cli.inputs.official_names import official
from titlebout_engine import RefereeType, Refusal
from titlebout_engine.faults import FAULTS_SHOWN
from titlebout_engine.files import FightCardRow, Problems, parse_fight_card, term
from titlebout_engine.rosters import RosterEntry
from titlebout_server.settings import Limits


class FightCard(NamedTuple):
    entrants: list[RosterEntry]
    pairings: Pairings
    # One for each pairing.
    billings: list[Billing]


def card_in(
    path: str,
    cards: Sequence[RosterEntry],
    encoding: str,
    date: str,
    year: int | None,
    officials: Callable[[], Officials],
) -> FightCard:
    """Refuses a file with any fault, and lists them all. `date` and `year` are the flags'."""
    find = finder(cards)
    try:
        bouts, (warnings, faults) = parse_fight_card(
            content_of(path), lambda name: isinstance(find(name), int), Limits.max_text, encoding
        )
    except Refusal as refusal:
        raise FaultyFileError(*(f"{path}: {fault}" for fault in refusal.faults)) from refusal
    corners = _corners(bouts, find, faults)
    billings = _billings(bouts, date, year, faults)
    referees = _referees(bouts, cache(officials), faults)
    for warning in warnings.by_row():
        warn(path, warning)
    if faults.count:
        lines = first_of(list(map(str, faults.by_row())))
        raise FaultyFileError(*(f"{path}: {line}" for line in lines))
    entrant_of = {card: entrant for entrant, card in enumerate(sorted(set(corners)))}
    entrants = [entrant_of[card] for card in corners]
    years = [billing.year for billing in billings]
    own: dict[str, Any] = {
        "rounds": [bout.rounds or 0 for bout in bouts],
        "years": years if len(set(years)) > 1 else [],
        "referees": [each.type for each in referees],
        "referee_qualities": [each.quality for each in referees],
        "referee_stoppages": [each.stoppage for each in referees],
    }
    own = {name: column for name, column in own.items() if any(column)}
    return FightCard(
        [cards[card] for card in entrant_of],
        Pairings(red=entrants[::2], blue=entrants[1::2], **own),
        billings,
    )


def _billings(
    bouts: Sequence[FightCardRow], date: str, year: int | None, faults: Problems
) -> list[Billing]:
    """A row without a date takes the flag's, or else that of the nearest row above that has one."""
    first = next((bout.date for bout in bouts if bout.date), "")
    dates = accumulate((b.date or date for b in bouts), lambda a, b: b or a, initial=first)
    next(dates)
    billing = cache(Billing)
    billings = [billing(b.title or "", next(dates), b.division or "") for b in bouts]
    for bout, billed in zip(bouts, billings, strict=True):
        if bout.date and (fault := billed.contradiction(year)):
            faults.add(bout.row, "Date", fault)
    return billings


def _referees(
    bouts: Sequence[FightCardRow], officials: Callable[[], Officials], faults: Problems
) -> list[Referee]:
    """One for each bout, unless the card names none."""

    @cache
    def referee(cell: str) -> Referee | str:
        if not isinstance(kind := term(RefereeType, cell), str):
            return Referee(type=kind)
        found = official(officials(), "referees", [each.word for each in RefereeType], cell)
        return found if isinstance(found, str) else found.referee

    referees = []
    for bout in bouts if any(bout.referee for bout in bouts) else ():
        if isinstance(found := referee(bout.referee or ""), str):
            faults.add(bout.row, "Referee", found)
        else:
            referees.append(found)
        # Suggesting names takes milliseconds, so a column of unknown ones is not read to its end.
        if faults.count > FAULTS_SHOWN:
            break
    return referees


def _corners(bouts: Sequence[FightCardRow], find: Finder, faults: Problems) -> list[int]:
    """The indexes of red's card and then blue's, for each bout."""
    corners = []
    for bout in bouts:
        pair = []
        for heading, name in (("Red", bout.red), ("Blue", bout.blue)):
            if not name:
                continue
            if isinstance(found := find(name), str):
                faults.add(bout.row, heading, found)
            else:
                pair.append(found)
        if len(pair) == 2 and pair[0] == pair[1]:
            faults.add(bout.row, "Blue", "is the same card as Red; nobody fights himself")
        corners += pair
    return corners
