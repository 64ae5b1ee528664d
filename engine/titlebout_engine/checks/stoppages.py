"""Stoppages by the referee and the corner, and the clock."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import SOME, Points, RoundOrCard, Times
from titlebout_engine.checks.declaration import Input, declare
from titlebout_engine.checks.ruling import FollowUp
from titlebout_engine.checks.table import Modifier, Table
from titlebout_engine.ring.cards import RN
from titlebout_engine.ring.officials import RefereeStoppage
from titlebout_engine.ring.wording import clock_face, counted

LONGEST_RUN = 3
_OUT_OF_REACH = 10**6


_STOPPAGE = Input("How soon the referee stops a bout.", "normal", "referee.stoppage")


def _patience(pack: Pack, rating: RefereeStoppage | None) -> int:
    settings = pack[kinds.TECHNICAL_KNOCKOUT].settings
    return getattr(settings, rating.word, 0) if rating else 0


@lru_cache(maxsize=512)
def stoppage_limits(pack: Pack, rating: RefereeStoppage | None = None) -> tuple[int, int, int]:
    """The points against that stop a bout over one, two and three rounds."""
    chart = pack[kinds.TECHNICAL_KNOCKOUT]
    one, two, three = (
        next((c.band.low for c in column.cells if chart.rows[c.row_index].stopped), _OUT_OF_REACH)
        for column in chart.columns.values()
    )
    more = _patience(pack, rating)
    return one + more, two + more, three + more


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
    referee_stoppage: Annotated[RefereeStoppage | None, _STOPPAGE] = None

    def rule(self, table: Table) -> TechnicalKnockoutOutcome:
        limits = stoppage_limits(table.pack, self.referee_stoppage)
        more = _patience(table.pack, self.referee_stoppage)
        modifiers = (Modifier("referee", -more),) if more else ()
        earlier, previous, current = (0, 0, *self.points_against)[-LONGEST_RUN:]
        rounds = stopping_run(current, previous, earlier, limits)
        for run in range(1, (rounds or min(LONGEST_RUN, len(self.points_against))) + 1):
            points = sum(self.points_against[-run:])
            table.read(kinds.TECHNICAL_KNOCKOUT, points, str(run), modifiers)
        return TechnicalKnockoutOutcome(rounds > 0, rounds)

    def describe(self, outcome: TechnicalKnockoutOutcome) -> str:
        if not outcome.stopped:
            return "The fighter can go on."
        points = sum(self.points_against[-outcome.rounds :])
        return f"Technical knockout: {points} points against in {counted(outcome.rounds, 'round')}."

    def follow_ups(self, outcome: TechnicalKnockoutOutcome) -> Iterator[FollowUp]:
        if outcome.stopped:
            yield FollowUp("stoppage_time")


class DistressOutcome(NamedTuple):
    stopped: bool


@declare(RN)
class Distress(NamedTuple):
    """Whether the referee saves a fighter from a punch that gave killer instinct."""

    earlier_punches: Annotated[Points, Input("Earlier punches that hurt the fighter.", 1)]
    times_down: Annotated[Times, Input("The fighter's knockdowns in this round.", 1)] = 0
    fatigued: Annotated[bool, Input("The fighter is fatigued.")] = False
    killer_instinct: Annotated[bool, Input("The puncher already had killer instinct.")] = False

    def rule(self, table: Table) -> DistressOutcome:
        signs = sum(self)
        is_certain = len(table.pack[kinds.DISTRESS].column(signs).cells) == 1
        row = (
            table.read(kinds.DISTRESS, None, signs)
            if is_certain
            else table.roll(kinds.DISTRESS, signs)
        )
        table.remark(f"The fighter shows {counted(signs, 'sign')} of distress.")
        return DistressOutcome(row.stopped)

    def describe(self, outcome: DistressOutcome) -> str:
        if outcome.stopped:
            return "Technical knockout: the referee steps in to save the fighter."
        return "The referee lets the bout go on."

    def follow_ups(self, outcome: DistressOutcome) -> Iterator[FollowUp]:
        if outcome.stopped:
            yield FollowUp("stoppage_time")


class RetirementOutcome(NamedTuple):
    retires: bool


@declare(RN)
class Retirement(NamedTuple):
    """Whether the corner retires a fatigued fighter between rounds."""

    lost_by: Annotated[Points, Input("By how many points the fighter lost the round.", 12)]

    def rule(self, table: Table) -> RetirementOutcome:
        least = table.pack[kinds.RETIREMENT].settings.lost_by
        if self.lost_by < least:
            note = f"The corner rolls only after a round lost by {counted(least, 'point')} or more."
            table.skip(kinds.RETIREMENT, kinds.ONLY_COLUMN, note)
            return RetirementOutcome(False)
        return RetirementOutcome(table.roll(kinds.RETIREMENT).retires)

    def describe(self, outcome: RetirementOutcome) -> str:
        if outcome.retires:
            return "The corner retires the fighter."
        return "The corner sends the fighter out again."


class StoppageTimeOutcome(NamedTuple):
    elapsed_seconds: int
    remaining_seconds: int


@declare()
class StoppageTime(NamedTuple):
    """The time on the clock."""

    card: Annotated[RoundOrCard, Input("How many cards the round has used.", 23)]

    def rule(self, table: Table) -> StoppageTimeOutcome:
        clock = table.pack[kinds.CLOCK].settings
        shown = table.read(kinds.CLOCK, self.card).seconds
        elapsed = shown if clock.shows == "elapsed" else clock.round_seconds - shown
        return StoppageTimeOutcome(elapsed, clock.round_seconds - elapsed)

    def describe(self, outcome: StoppageTimeOutcome) -> str:
        elapsed, remaining = map(clock_face, outcome)
        return f"{elapsed} of the round has passed, with {remaining} left."
