"""What a caller chooses about a bout."""

from datetime import date
from typing import Annotated, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import Year
from titlebout_engine.ring.bout_terms import EventDetail, ScoringSystem, Side
from titlebout_engine.ring.deck import DECK_SIZE
from titlebout_engine.ring.fighters import Style
from titlebout_engine.ring.generator import SEEDS
from titlebout_engine.ring.officials import (
    CornerQuality,
    DoctorReputation,
    RefereeQuality,
    RefereeType,
)
from titlebout_engine.ring.tactics import Tactic
from titlebout_engine.validation.hints import RECURS
from titlebout_engine.validation.terms import Span

MAX_ROUNDS = 15
MAX_TABLE_CARDS = 2_000

RoundNumber = Annotated[int, Span(1, MAX_ROUNDS)]
Seed = Annotated[int, SEEDS]
Positive = Annotated[int, Span(1)]


class BoutOptions(NamedTuple):
    """The rules of a bout. None stands for this year, a card's own style, or the edition's way."""

    rounds: RoundNumber = 12
    year: Year | None = None
    scoring: ScoringSystem = ScoringSystem.TEN_POINT
    referee: RefereeType = RefereeType.NORMAL
    referee_quality: RefereeQuality = RefereeQuality.GOOD
    doctor: DoctorReputation = DoctorReputation.BALANCED
    draw_referee: bool = False
    draw_doctor: bool = False
    red_corner: CornerQuality = CornerQuality.AVERAGE
    blue_corner: CornerQuality = CornerQuality.AVERAGE
    red_style: Style | None = None
    blue_style: Style | None = None
    reactions: bool = True
    control_conversion: bool = False
    referee_errors: bool = False
    three_knockdown_rule: bool = False
    ignore_fouls_in_killer_instinct: bool = False
    clinch_chart: bool | None = None
    condition_chart: bool | None = None
    red_tactic: Tactic | None = None
    blue_tactic: Tactic | None = None
    red_trainer: CornerQuality | None = None
    blue_trainer: CornerQuality | None = None

    def resolved(self, pack: Pack) -> "BoutOptions":
        def if_printed(choice: bool | None, chart: str) -> bool:
            return not pack.charts[chart].borrowed_from if choice is None else choice

        return self._replace(
            year=self.year or date.today().year,
            clinch_chart=if_printed(self.clinch_chart, kinds.CLINCH.id),
            condition_chart=if_printed(self.condition_chart, kinds.CONDITION.id),
        )


DEFAULT_OPTIONS = BoutOptions()


class RoundOrders(NamedTuple):
    round: RoundNumber
    red_style: Style | None = None
    blue_style: Style | None = None
    retires: Side | None = None
    seed: Seed | None = None
    red_tactic: Tactic | None = None
    blue_tactic: Tactic | None = None


# The orders that the options also hold, for the rounds without their own.
STANDING_ORDERS = tuple(name for name in RoundOrders._fields if name in BoutOptions._fields)

Orders = Annotated[tuple[Annotated[RoundOrders, RECURS], ...], Span(0, MAX_ROUNDS)]
TableCards = Annotated[tuple[Annotated[int, Span(1, DECK_SIZE)], ...], Span(0, MAX_TABLE_CARDS)]
ThroughRound = Annotated[int, Span(0, MAX_ROUNDS)]


class Play(NamedTuple):
    """How one bout is to be played."""

    seed: Seed | None = None
    index: Seed | None = None  # type: ignore[assignment]
    events_from_round: Annotated[int, Span(1, MAX_ROUNDS + 1)] | None = None
    through_round: ThroughRound | None = None
    orders: Orders = ()
    cards: TableCards | None = None
    event_detail: EventDetail | None = None


def seeded_by_round(orders: Orders) -> bool:
    return any(each.seed is not None for each in orders)
