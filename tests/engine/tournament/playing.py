"""Fields of any size, and whole tournaments as plain lists."""

from collections import defaultdict
from itertools import cycle, islice
from typing import NamedTuple

import pytest

from tests.engine.bout.ringside import FIGHTERS, USUAL, simulator
from titlebout_engine import (
    JudgeLean,
    Match,
    Pairings,
    Refusal,
    Seeding,
    SpecialAction,
    Tournament,
    TournamentBouts,
    TournamentFormat,
    TournamentResult,
    Winner,
)
from titlebout_engine.rosters import house_deck

ROUND_ROBIN, SINGLE, DOUBLE, SWISS, PAIRINGS, GROUPS = TournamentFormat
# Short bouts are quick, and often drawn.
SHORT = USUAL._replace(rounds=2)
HOUSE = simulator("revised")
# Nobody throws a punch and no judge leans, so every bout is drawn.
STALEMATE = simulator(
    "revised",
    tuple(
        card._replace(action=None, special=SpecialAction.LULL, judges=(JudgeLean.EVEN,) * 3)
        for card in house_deck()
    ),
)
# Those that need nothing but a field.
FORMATS = [each for each in TournamentFormat if each is not PAIRINGS]
every_format = pytest.mark.parametrize("format", FORMATS, ids=lambda each: each.name)


class Played(NamedTuple):
    """Each of `bouts` is one bout, with plain numbers for fields."""

    bouts: list[TournamentBouts]
    matches: list[Match]
    result: TournamentResult

    @property
    def order(self):
        return [standing.entrant for standing in self.result.standings]

    @property
    def contested(self):
        return [match for match in self.matches if match.second is not None]

    def by_pairing(self):
        pairings = defaultdict(list)
        for bout in self.bouts:
            pairings[bout.repeat, bout.stage, frozenset((bout.red, bout.blue))].append(bout)
        return pairings


def field(size):
    return list(islice(cycle(FIGHTERS), size))


def fight_card(size, bouts=30):
    """Some pairings come again, and most have rounds of their own."""
    red = [n * n % size for n in range(bouts)]
    blue = [(each + 1 + n % (size - 1)) % size for n, each in enumerate(red)]
    return Pairings(red, blue, [n * 5 % 16 for n in range(bouts)])


def tournament(size, format, options=SHORT, **choices):
    """Seeded in file order unless told otherwise, so that an entrant's index is its seed."""
    usual = {"seed": size, "seeding": Seeding.FILE_ORDER, "simulator": HOUSE}
    if format is PAIRINGS:
        usual["pairings"] = fight_card(size)
    return Tournament(field(size), format, options, **usual | choices)


def collect(updates):
    bouts, matches = [], []
    *updates, result = updates
    for update in updates:
        if isinstance(update, Match):
            matches.append(update)
        else:
            bouts += map(TournamentBouts, *(part.tolist() for part in update))
    return Played(bouts, matches, result)


def play(*arguments, **choices):
    return collect(tournament(*arguments, **choices).play())


def assert_replays(planned, bouts):
    """By its number, and as a single bout from what the list tells of it."""
    entrants, options = planned.plan.entrants, planned.plan.options
    for bout in bouts:
        listed, told = planned.replay(bout.number)
        assert tuple(part.tolist() for part in listed) == bout
        assert (told.winner, told.method, told.round) == (bout.winner, bout.method, bout.round)
        assert [[card.red, card.blue] for card in told.scorecards] == bout.scorecards
        rules = options._replace(rounds=bout.scheduled_rounds or options.rounds)
        red, blue = entrants[bout.red], entrants[bout.blue]
        assert told == planned.simulator.bout(red, blue, rules, seed=bout.seed, events=True)


def faults_of(*arguments, **choices):
    with pytest.raises(Refusal) as refused:
        tournament(*arguments, **choices)
    return {fault.field: fault.reason.name for fault in refused.value.faults}


def winner_of(bout):
    return {Winner.RED: bout.red, Winner.BLUE: bout.blue}.get(bout.winner)


def loser_of(match):
    return match.first + match.second - match.winner
