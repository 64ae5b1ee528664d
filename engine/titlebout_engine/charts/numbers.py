"""A pack's numbers that decide no bout, and so stay out of its fingerprint.

Each field of `Numbers` is a table of packs/numbers.toml, which every edition shares. A house pack
changes any part of one under `[numbers]`.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import Field, ValidationError, model_validator

from titlebout_engine.charts.loader import overlay, shipped_document
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.problems import PackProblem, type_problems, under
from titlebout_engine.charts.schema import Entry, Id, within
from titlebout_engine.ring.bout_terms import MAX_ROUNDS, Method
from titlebout_engine.ring.fighters import (
    CareerStage,
    Division,
    Fighter,
    HittingBands,
    Ratings,
    Strategy,
    Style,
)
from titlebout_engine.validation.hints import rules_of

# Every number of a card, in the order of drawing, with what a card allows there.
CARD_NUMBERS = {
    **{name: rules_of(Fighter)[name] for name in ("overall", "endurance")},
    **rules_of(Ratings),
    **rules_of(HittingBands),
    **{f"strategy_{name}": rule for name, rule in rules_of(Strategy).items()},
}
# Within each series, no band may end below the one before it.
BAND_SERIES = (
    ("kp", "punches_landed", "open_to_counter", "punches_missed", "clinch"),
    HittingBands._fields,
)
_RatingName: TypeAlias = Literal[tuple(CARD_NUMBERS)]  # type: ignore[valid-type]
_Amount = Annotated[float, within(-999, 999)]
_Share = Annotated[float, within(0, 1)]
_ONE_A_STYLE = Field(min_length=len(Style), max_length=len(Style))
_Words = Annotated[list[Id], Field(min_length=1)]


class RatingNumbers(Entry):
    mean: Annotated[list[_Amount], _ONE_A_STYLE]
    spread: Annotated[list[Annotated[float, within(0, 99)]], _ONE_A_STYLE]
    low: int
    high: int
    follows: dict[_RatingName, Annotated[float, within(-1, 1)]] = Field({})
    worth: _Amount = 0
    fatigue: _Amount = 0


class StageNumbers(Entry):
    from_age: Annotated[int, within(0, 99)]
    changes: dict[_RatingName, Annotated[int, within(-999, 999)]] = Field({})


class NameList(Entry):
    weight: Annotated[int, within(0, 100)]
    given: _Words
    stems: _Words
    endings: list[Id] = Field([])


class FighterNumbers(Entry):
    styles: Annotated[list[Annotated[int, within(0, 100)]], _ONE_A_STYLE]
    trait_share: _Share
    traits: _Words
    kp_without_stoppages: Annotated[float, within(0, 20)]
    kp_with_only_stoppages: Annotated[float, within(0, 20)]
    ratings: dict[_RatingName, RatingNumbers]
    divisions: dict[Division, dict[_RatingName, _Amount]]
    stages: dict[CareerStage, StageNumbers]
    names: dict[Id, NameList]

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        faults: list[Any] = []
        for place, (name, rule) in enumerate(CARD_NUMBERS.items()):
            rating = self.ratings[name]
            ends = [rule.apply(end, name, faults) for end in (rating.low, rating.high)]
            if None in ends or rating.low > rating.high:
                raise ValueError(f"ratings.{name}: low and high must be {rule.allowed}, in order")
            if late := rating.follows.keys() - list(CARD_NUMBERS)[:place]:
                raise ValueError(f"ratings.{name}: cannot follow {min(late)}, which is drawn later")
        ages = [self.stages[stage].from_age for stage in CareerStage]
        if ages != sorted(ages):
            raise ValueError("stages: no from_age may be below that of the stage before")
        if not (any(self.styles) and any(each.weight for each in self.names.values())):
            raise ValueError("one of the styles and one of the names must have a weight above 0")
        return self


_Months = Annotated[int, within(0, 120)]
_Age = Annotated[int, within(15, 70)]
_Percent = Annotated[int, within(0, 100)]
_Positive = Annotated[int, within(1, 10_000)]
_Rounds = Annotated[int, within(1, MAX_ROUNDS)]
_SOME = Field(min_length=1, max_length=1_000)


class EndingNumbers(Entry):
    winner_rest: _Months
    loser_rest: _Months
    wear: _Months = 0


class WorldNumbers(Entry):
    overalls: Annotated[list[Annotated[int, within(1, 12)]], _SOME]
    softer_percent: _Percent
    first_ages: Annotated[list[_Age], _SOME]
    founders_months: Annotated[int, within(1, 240)]
    schooling_a_win: _Months
    oldest_prospect: _Age
    first_points: _Positive
    points_for_a_win: _Positive
    lead_that_halves: _Positive
    reach: _Positive
    challengers: _Positive
    youngest_challenger: _Age
    veteran_percent: _Percent
    mandatory_months: _Months
    rounds: Annotated[list[_Rounds], _SOME]
    title_rounds: _Rounds
    title_rest: _Months
    title_wear: _Months
    extra_rest: _Months
    usual_ending: EndingNumbers
    endings: dict[Method, EndingNumbers]
    retire_percent_a_loss: _Percent
    retire_from_age: _Age
    retire_percent_a_year: _Percent
    last_age: _Age


class Numbers(Entry):
    fighters: FighterNumbers
    world: WorldNumbers


@lru_cache(maxsize=16)
def numbers_of(pack: Pack) -> Numbers:
    return _read(pack.number_changes)


def number_problems(changes: Mapping[str, Any]) -> list[PackProblem]:
    try:
        if changes:
            _read(changes)
    except ValidationError as error:
        found = type_problems(Numbers, error)
        return under("numbers", ((at.removesuffix(".'[key]'"), what) for at, what in found))
    return []


def _read(changes: Mapping[str, Any]) -> Numbers:
    return Numbers.model_validate(overlay(shipped_document("numbers")["numbers"], changes))
