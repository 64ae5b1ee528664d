"""Stoppages on points, and the clock."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import SOME, Points, Position
from titlebout_engine.checks.declaration import Input, declare
from titlebout_engine.checks.ruling import FollowUp
from titlebout_engine.checks.table import Table
from titlebout_engine.ring.wording import clock_face, counted

LONGEST_RUN = 3
_OUT_OF_REACH = 10**6


@lru_cache(maxsize=128)
def stoppage_limits(pack: Pack) -> tuple[int, int, int]:
    """The points against that stop a bout over one, two and three rounds."""
    chart = pack[kinds.TECHNICAL_KNOCKOUT]
    one, two, three = (
        next((c.band.low for c in column.cells if chart.rows[c.row_index].stopped), _OUT_OF_REACH)
        for column in chart.columns.values()
    )
    return one, two, three


def stopping_run(current: int, previous: int, earlier: int, limits: tuple[int, int, int]) -> int:
    """The shortest run of rounds whose points against reach its limit, or 0."""
    if current >= limits[0]:
        return 1
    if current + previous >= limits[1]:
        return 2
    return 3 if current + previous + earlier >= limits[2] else 0


class TechnicalKnockoutOutcome(NamedTuple):
    stopped: bool
    rounds: int


@declare()
class TechnicalKnockout(NamedTuple):
    """Whether the points against a fighter stop the bout."""

    points_against: Annotated[
        tuple[Points, ...], SOME, Input("Points by round, the current one last.", (18, 24, 31))
    ]

    def rule(self, table: Table) -> TechnicalKnockoutOutcome:
        limits = stoppage_limits(table.pack)
        earlier, previous, current = (0, 0, *self.points_against)[-LONGEST_RUN:]
        rounds = stopping_run(current, previous, earlier, limits)
        for run in range(1, (rounds or min(LONGEST_RUN, len(self.points_against))) + 1):
            table.read(kinds.TECHNICAL_KNOCKOUT, sum(self.points_against[-run:]), str(run))
        return TechnicalKnockoutOutcome(rounds > 0, rounds)

    def describe(self, outcome: TechnicalKnockoutOutcome) -> str:
        if not outcome.stopped:
            return "The fighter can go on."
        points = sum(self.points_against[-outcome.rounds :])
        return f"Technical knockout: {points} points against in {counted(outcome.rounds, 'round')}."

    def follow_ups(self, outcome: TechnicalKnockoutOutcome) -> Iterator[FollowUp]:
        if outcome.stopped:
            yield FollowUp("stoppage_time")


class StoppageTimeOutcome(NamedTuple):
    elapsed_seconds: int
    remaining_seconds: int


@declare()
class StoppageTime(NamedTuple):
    """The time on the clock."""

    card: Annotated[Position, Input("How many cards the round has used.", 23)]

    def rule(self, table: Table) -> StoppageTimeOutcome:
        clock = table.pack[kinds.CLOCK].settings
        shown = table.read(kinds.CLOCK, self.card).seconds
        elapsed = shown if clock.shows == "elapsed" else clock.round_seconds - shown
        return StoppageTimeOutcome(elapsed, clock.round_seconds - elapsed)

    def describe(self, outcome: StoppageTimeOutcome) -> str:
        elapsed, remaining = map(clock_face, outcome)
        return f"{elapsed} of the round has passed, with {remaining} left."
