"""A card is its fighter's prime. This gives the card of another stage of the career."""

from itertools import accumulate
from typing import Annotated, Any

from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.numbers import numbers_of
from titlebout_engine.charts.pack import Pack
from titlebout_engine.ring.fighters import ACTION_BANDS, CareerStage, Fighter, Ratings
from titlebout_engine.validation.hints import validated, validated_value
from titlebout_engine.validation.terms import Span

Age = Annotated[int, Span(15, 70)]


def stage_at(age: int, pack: Pack | None = None) -> CareerStage:
    """The stage of a fighter who is this many years old."""
    age, stages = validated_value(Age, age, "age"), numbers_of(pack or load_pack()).fighters.stages
    reached = (stage for stage in CareerStage if stages[stage].from_age <= age)
    return max(reached, default=CareerStage.BEGINNING)


def aged(prime: Fighter, stage: CareerStage, pack: Pack | None = None) -> Fighter:
    """The card that fights at this stage. Raises `Refusal`."""
    return valid_card_at(validated(prime), validated_value(CareerStage, stage, "stage"), pack)


def valid_card_at(prime: Fighter, stage: CareerStage, pack: Pack | None) -> Fighter:
    """`aged` for a card that has been validated, which takes longer than ageing it."""
    numbers = numbers_of(pack or load_pack()).fighters
    if not (changes := numbers.stages[stage].changes):
        return prime

    def changed(record: Any, prefix: str = "") -> Any:
        values = {}
        for name, old in record._asdict().items() if record else ():
            if old is not None and prefix + name in changes:
                # A rating that is already past the generator's bounds goes no further.
                bounds = numbers.ratings[prefix + name]
                span = Span(min(bounds.low, old), max(bounds.high, old))
                values[name] = type(old)(span.clamp(old + changes[prefix + name]))
        return record._replace(**values) if values else record

    def in_order(ratings: Ratings | None) -> Any:
        if ratings is None or (new := changed(ratings)) == ratings:
            return ratings
        tops = accumulate((getattr(new, name) for name in ACTION_BANDS), max)
        return new._replace(**dict(zip(ACTION_BANDS, tops, strict=True)))

    card: Fighter = changed(prime)
    return card._replace(
        ratings=in_order(prime.ratings),
        fatigued_ratings=in_order(prime.fatigued_ratings),
        hitting=changed(prime.hitting),
        strategy=changed(prime.strategy, "strategy_"),
    )
