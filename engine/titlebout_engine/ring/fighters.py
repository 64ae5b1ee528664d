"""What a fighter card holds."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from titlebout_engine.ring.officials import CornerQuality
from titlebout_engine.ring.tactics import Tactic
from titlebout_engine.validation.terms import Span, Term

GRID_COLUMNS = Span(0, 10)
MAX_TRAITS = 50

GridRating = Annotated[int, GRID_COLUMNS]
ActionBand = Annotated[int, Span(0, 80)]
Control = Annotated[int, Span(1, 20)]
Knack = Annotated[int, Span(0, 20)]
# For the ratings whose range no chart sets.
Unruled = Annotated[int, Span(-999, 999)]


class Style(Term):
    BOXER = 1
    SLUGGER = 2
    EITHER = 3


class FoulRating(Term):
    A = 1
    B = 2
    C = 3
    D = 4
    E = 5


class Division(Term):
    FLYWEIGHT = 1
    BANTAMWEIGHT = 2
    FEATHERWEIGHT = 3
    LIGHTWEIGHT = 4
    WELTERWEIGHT = 5
    MIDDLEWEIGHT = 6
    LIGHT_HEAVYWEIGHT = 7
    HEAVYWEIGHT = 8


class CareerStage(Term):
    BEGINNING = 1
    PRE_PRIME = 2
    PRIME = 3
    POST_PRIME = 4
    END = 5


class Ratings(NamedTuple):
    control_vs_boxers: Control
    control_vs_sluggers: Control
    defense: Annotated[int, Span(-20, 20)]
    aggression: Knack
    kd1: GridRating
    kd2: GridRating
    ko: GridRating
    killer_instinct: Knack
    cut: Knack
    foul: FoulRating
    counterpunch: Knack
    kp: ActionBand
    punches_landed: ActionBand
    punches_missed: ActionBand
    open_to_counter: ActionBand
    clinch: ActionBand


# The ratings that divide an action number's range between them, lowest first.
ACTION_BANDS = ("kp", "punches_landed", "punches_missed", "clinch")


class HittingBands(NamedTuple):
    """The top of each band of a card's result. One that is below an earlier top is empty."""

    jab3: ActionBand
    jab2: ActionBand
    hook3: ActionBand
    hook2: ActionBand
    cross3: ActionBand
    cross2: ActionBand
    combination3: ActionBand
    combination2: ActionBand
    uppercut3: ActionBand


class Strategy(NamedTuple):
    """How often the fighter carries out each tactic. One below 0 counts as 0."""

    fi: Unruled | None = None
    fo: Unruled | None = None
    cu: Unruled | None = None
    ko: Unruled | None = None


class Fighter(NamedTuple):
    """A whole card. Without `fatigued_ratings`, the fresh ones apply throughout."""

    name: str
    style: Style
    endurance: Annotated[int, Span(0, 999)]
    ratings: Ratings
    hitting: HittingBands
    fatigued_ratings: Ratings | None = None
    nickname: str = ""
    overall: Unruled | None = None
    traits: Annotated[tuple[str, ...], Span(0, MAX_TRAITS)] = ()
    strategy: Strategy | None = None
    # These hold where a bout's options are silent.
    corner: CornerQuality | None = None
    trainer: CornerQuality | None = None
    usual_style: Style | None = None
    tactic: Tactic | None = None
    # What the commentary calls the fighter after the opening bell.
    short_name: str = ""
    # No rule of a bout reads it.
    division: Division | None = None


def has_anger(traits: Iterable[str]) -> bool:
    return "anger" in [trait.lstrip()[:5].lower() for trait in traits]


def styles_of(fighter: Fighter) -> tuple[Style, ...]:
    return (Style.BOXER, Style.SLUGGER) if fighter.style == Style.EITHER else (fighter.style,)


def usual_style(fighter: Fighter) -> Style | None:
    """One that the card does not allow is no choice."""
    return fighter.usual_style if fighter.usual_style in styles_of(fighter) else None
