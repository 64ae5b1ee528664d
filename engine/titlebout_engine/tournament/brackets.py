"""Lays out elimination brackets. Where byes fall does not depend on results, so it is settled here.

A slot holds one entrant: first come the seeds, then each match's winner and loser. None is a bye.
"""

from itertools import count
from typing import NamedTuple

from titlebout_engine.tournament.plan import Bracket
from titlebout_engine.tournament.results import Stage

Slot = int | None

_LAST_ROUNDS = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}


class Tie(NamedTuple):
    position: int
    first: int
    second: int
    winner: int
    loser: int


class Round(NamedTuple):
    stage: Stage
    ties: list[Tie]
    # The position and slot of each entrant who passes without fighting.
    byes: list[tuple[int, int]]


class BracketLayout:
    def __init__(self, entrants: int, double: bool) -> None:
        self.rounds: list[Round] = []
        self._slots = count(entrants)
        self._losers_rounds = count(1)
        unbeaten, beaten = seed_order(entrants), list[Slot]()
        for number in range(1, (entrants - 1).bit_length() + 1):
            name = _LAST_ROUNDS.get(len(unbeaten) // 2, f"Round {number}")
            stage = Stage(f"Winners' {name.lower()}" if double else name, Bracket.WINNERS)
            unbeaten, dropped = self._add(stage, unbeaten[::2], unbeaten[1::2])
            if double:
                beaten = self._absorb(beaten, dropped, number)
        if double:
            self._add(Stage("Grand final", Bracket.GRAND_FINAL), unbeaten, beaten)
        self.slots = next(self._slots)

    def _absorb(self, beaten: list[Slot], dropped: list[Slot], number: int) -> list[Slot]:
        """Play the losers' bracket on, until it is ready for the next to drop into it."""
        if number == 1:
            beaten = dropped
        else:
            # Crossing them over puts off second meetings.
            half = len(dropped) // 2
            crossed = dropped[::-1] if number % 2 == 0 else dropped[half:] + dropped[:half]
            beaten = self._add_losers(beaten, crossed, is_final=len(dropped) == 1)
        return self._add_losers(beaten[::2], beaten[1::2]) if len(beaten) > 1 else beaten

    def _add_losers(
        self, upper: list[Slot], lower: list[Slot], is_final: bool = False
    ) -> list[Slot]:
        if all(None in pair for pair in zip(upper, lower, strict=True)):
            return [
                first if second is None else second
                for first, second in zip(upper, lower, strict=True)
            ]
        name = "Losers' final" if is_final else f"Losers' round {next(self._losers_rounds)}"
        return self._add(Stage(name, Bracket.LOSERS), upper, lower)[0]

    def _add(
        self, stage: Stage, upper: list[Slot], lower: list[Slot]
    ) -> tuple[list[Slot], list[Slot]]:
        added, winners, losers = Round(stage, [], []), list[Slot](), list[Slot]()
        for position, (first, second) in enumerate(zip(upper, lower, strict=True)):
            winner, loser = first if second is None else second, None
            if first is not None and second is not None:
                winner, loser = next(self._slots), next(self._slots)
                added.ties.append(Tie(position, first, second, winner, loser))
            elif winner is not None:
                added.byes.append((position, winner))
            winners.append(winner)
            losers.append(loser)
        self.rounds.append(added)
        return winners, losers


def seed_order(entrants: int) -> list[Slot]:
    """The usual order, in which the top seeds meet last and get the byes."""
    order = [0]
    while len(order) < entrants:
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return [seed if seed < entrants else None for seed in order]
