"""What a caller chooses about a bout."""

from collections.abc import Sequence
from datetime import date
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from titlebout_engine.charts import kinds
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.traits import ruled_trait
from titlebout_engine.checks.amounts import Times, Year
from titlebout_engine.ring.bout_terms import MAX_ROUNDS as MAX_ROUNDS
from titlebout_engine.ring.bout_terms import EventDetail, ScoringSystem, Side
from titlebout_engine.ring.bout_terms import RoundNumber as RoundNumber
from titlebout_engine.ring.calls import BodyInjury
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
from titlebout_engine.ring.wording import listed
from titlebout_engine.validation.hints import RECURS
from titlebout_engine.validation.terms import Span

MAX_TABLE_CARDS = 2_000

Seed = Annotated[int, SEEDS]
Positive = Annotated[int, Span(1)]
BodyInjuries = Annotated[tuple[BodyInjury, ...], Span(0, len(BodyInjury))]


class BoutOptions(NamedTuple):
    """The rules of a bout. None leaves one to the fighter's card, the pack or our default."""

    rounds: RoundNumber | None = None
    year: Year | None = None
    scoring: ScoringSystem | None = None
    referee: RefereeType | None = None
    referee_quality: RefereeQuality | None = None
    doctor: DoctorReputation | None = None
    draw_referee: bool | None = None
    draw_doctor: bool | None = None
    red_corner: CornerQuality | None = None
    blue_corner: CornerQuality | None = None
    red_style: Style | None = None
    blue_style: Style | None = None
    reactions: bool | None = None
    control_conversion: bool | None = None
    referee_errors: bool | None = None
    three_knockdown_rule: bool | None = None
    ignore_fouls_in_killer_instinct: bool | None = None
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
    injuries: bool | None = None
    special_actions: bool | None = None
    red_cut_points: Times | None = None
    blue_cut_points: Times | None = None
    red_injuries: BodyInjuries | None = None
    blue_injuries: BodyInjuries | None = None

    def resolved(self, pack: Pack, fighters: Sequence[Fighter] = ()) -> "BoutOptions":
        """These valid options over the pack's, over the built-in ones. Every bout has such.

        What is still None is the fighter's own, or else average, normal or none.
        """
        plain_corners = bool(fighters) and not any(each.corner for each in fighters)
        return _layered(self, pack, plain_corners, date.today().year)


UNSET = BoutOptions()
SWITCHES = tuple(name for name, hint in BoutOptions.__annotations__.items() if hint == bool | None)
# The switches for the rules that the sheets do not print.
OUR_SWITCHES = (*kinds.SWITCHED.values(), "traits")
# A pack may set a default for any option but those of one corner.
PACK_OPTIONS = tuple(name for name in BoutOptions._fields if not name.startswith(("red_", "blue_")))


@lru_cache(maxsize=256)
def _layered(asked: BoutOptions, pack: Pack, plain_corners: bool, this_year: int) -> BoutOptions:
    corner = CornerQuality.AVERAGE if plain_corners else None
    built_in: dict[str, Any] = dict.fromkeys(SWITCHES, False) | {
        "rounds": 12,
        "year": this_year,
        "scoring": ScoringSystem.TEN_POINT,
        "referee": RefereeType.NORMAL,
        "referee_quality": RefereeQuality.GOOD,
        "doctor": DoctorReputation.BALANCED,
        "red_corner": corner,
        "blue_corner": corner,
        "reactions": True,
        "clinch_chart": not pack[kinds.CLINCH].borrowed_from,
        "condition_chart": not pack[kinds.CONDITION].borrowed_from,
    }
    given = {name: value for name, value in asked._asdict().items() if value is not None}
    # To name an official is not to draw one.
    named = {f"draw_{official}": False for official in ("referee", "doctor") if official in given}
    layered: dict[str, Any] = built_in | pack.options | named | given
    return BoutOptions(**layered)


def named_defaults(pack: Pack) -> dict[str, int | bool | str]:
    """The options of a bout that sets none, as a pack's file would give them."""
    options: Any = UNSET.resolved(pack)._asdict().items()
    return {name: getattr(value, "word", value) for name, value in options if value is not None}


def notes_on(options: BoutOptions, pack: Pack, fighters: Sequence[Fighter]) -> tuple[str, ...]:
    """What people may not expect of these resolved options."""
    traits = () if options.traits else dict.fromkeys(t for each in fighters for t in each.traits)
    idle = dict.fromkeys(filter(None, (ruled_trait(pack, each) for each in traits)))
    if not idle:
        return ()
    return (f"Traits are switched off. The traits option gives {listed(list(idle))} an effect.",)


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


class PlayOptions(NamedTuple):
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
