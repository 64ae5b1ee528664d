"""What a caller chooses about a bout."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import Year
from titlebout_engine.ring.bout_terms import EventDetail, ScoringSystem, Side
from titlebout_engine.ring.deck import DECK_SIZE
from titlebout_engine.ring.fighters import Fighter, Style
from titlebout_engine.ring.generator import SEEDS
from titlebout_engine.ring.officials import (
    CornerQuality,
    DoctorReputation,
    RefereeQuality,
    RefereeStoppage,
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
    """The rules of a bout. None stands for this year, a card's own choice, or the pack's way."""

    rounds: RoundNumber = 12
    year: Year | None = None
    scoring: ScoringSystem = ScoringSystem.TEN_POINT
    referee: RefereeType = RefereeType.NORMAL
    referee_quality: RefereeQuality = RefereeQuality.GOOD
    doctor: DoctorReputation = DoctorReputation.BALANCED
    draw_referee: bool = False
    draw_doctor: bool = False
    red_corner: CornerQuality | None = None
    blue_corner: CornerQuality | None = None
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
    referee_stoppage: RefereeStoppage | None = None
    distress_chart: bool | None = None
    retirement_chart: bool | None = None
    form_chart: bool | None = None
    traits: bool | None = None

    def resolved(self, pack: Pack, fighters: Iterable[Fighter] = ()) -> "BoutOptions":
        """The corners stay open if any of these fighters has his own."""
        options = _with_the_packs_way(self, pack, any(each.corner for each in fighters))
        return options if options.year else options._replace(year=date.today().year)


DEFAULT_OPTIONS = BoutOptions()
# The switches that are off unless a pack or a caller turns them on.
OUR_SWITCHES = (*kinds.SWITCHED.values(), "traits")
# A pack may set a default for any option but those of one corner.
PACK_OPTIONS = tuple(name for name in BoutOptions._fields if not name.startswith(("red_", "blue_")))


@lru_cache(maxsize=256)
def _with_the_packs_way(options: BoutOptions, pack: Pack, own_corners: bool) -> BoutOptions:
    usual: dict[str, Any] = {
        "clinch_chart": not pack[kinds.CLINCH].borrowed_from,
        "condition_chart": not pack[kinds.CONDITION].borrowed_from,
        **dict.fromkeys(OUR_SWITCHES, False),
        **dict.fromkeys(
            () if own_corners else ("red_corner", "blue_corner"), CornerQuality.AVERAGE
        ),
        **pack.options,
    }
    return options._replace(**{n: each for n, each in usual.items() if getattr(options, n) is None})


def pack_options(pack: Pack, **changes: Any) -> BoutOptions:
    """The pack's defaults, with these changes. To name an official is not to draw one."""
    named = {f"draw_{official}": False for official in ("referee", "doctor") if official in changes}
    return BoutOptions(**{**pack.options, **named, **changes})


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
    language: str = ""


def seeded_by_round(orders: Orders) -> bool:
    return any(each.seed is not None for each in orders)
