"""Makes a roster from a seed. NumPy is imported only when cards are drawn."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import combinations, islice
from typing import Annotated, Any, NamedTuple, cast

from titlebout_engine.bout.options import Positive, Seed
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.numbers import BAND_SERIES, CARD_NUMBERS, numbers_of
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.problems import unknown
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Fault, Reason, Refusal, past_limit, quoted
from titlebout_engine.fighters.names import new_names
from titlebout_engine.ring.fighters import Division, Fighter, Style
from titlebout_engine.ring.generator import output
from titlebout_engine.validation.hints import validated
from titlebout_engine.validation.terms import Span

MAX_GENERATED = 100_000
MAX_OVERALLS = 1_000
_CHUNK_CARDS = 1_024


class Recipe(NamedTuple):
    """What the cards must be like. Whatever is left out varies as on real cards."""

    # Each card takes one of these at random, so a number that stands twice is twice as common.
    overall: Sequence[int] = ()
    style: Style | None = None
    division: Division | None = None
    # The share of a fighter's bouts that are won by stoppage, from 0 to 1. It sets KP.
    stoppage_share: float | None = None
    # By the names of `CARD_NUMBERS`, such as "kp", "endurance", "jab3" and "strategy_ko".
    fixed: Mapping[str, int] = {}


class _Request(NamedTuple):
    count: Positive  # type: ignore[assignment]
    offset: Annotated[int, Span(0)]
    seed: Seed
    overall: Annotated[tuple[Annotated[int, Span(1, 12)], ...], Span(0, MAX_OVERALLS)]
    style: Style | None
    division: Division | None


def generate(
    count: int,
    recipe: Recipe | None = None,
    *,
    seed: int,
    pack: Pack | None = None,
    taken: Container[str] = (),
    offset: int = 0,
    at_most: int = MAX_GENERATED,
    job: Job | None = None,
) -> list[Fighter]:
    """A roster of `count` cards, with no name that is `taken`. Raises `Refusal`.

    For one page of it, give the `offset` of its first card, and how many it has `at_most`.
    """
    from titlebout_engine.fighters.drawing import card_model

    recipe, pack, job = recipe or Recipe(), pack or load_pack(), job or Job()
    count, offset, seed, overall, style, division = validated(
        _Request(count, offset, seed, cast(Any, recipe.overall), recipe.style, recipe.division)
    )
    if count > MAX_GENERATED:
        raise past_limit("max_generated", MAX_GENERATED, "count", f"a roster of {count}")
    if offset >= count:
        raise Refusal.of(Reason.OUT_OF_RANGE, "offset", f"is {offset}; must be below the count")
    numbers = numbers_of(pack).fighters
    fixed, faults = _fixed(recipe, numbers.kp_without_stoppages, numbers.kp_with_only_stoppages)
    if faults := [*faults, *_band_faults(fixed)]:
        raise Refusal(faults)
    model, cards = card_model(pack), list[Fighter]()
    names, end = new_names(numbers, output(seed, 0), taken), min(count, offset + at_most)
    for _ in islice(names, offset):
        job.advance()
    for first in range(offset, end, _CHUNK_CARDS):
        job.advance()
        chunk = list(islice(names, min(_CHUNK_CARDS, end - first)))
        cards += model.cards(chunk, output(seed, 1), first, overall, style, division, fixed)
    return cards


def _fixed(recipe: Recipe, least_kp: float, most_kp: float) -> tuple[dict[str, int], list[Fault]]:
    fixed, faults = {}, list[Fault]()
    for name, value in recipe.fixed.items():
        if name not in CARD_NUMBERS or name == "overall":
            known = list(CARD_NUMBERS)[1:]
            faults.append(Fault(Reason.UNKNOWN_FIELD, "fixed", unknown(name, known)))
        elif (valid := CARD_NUMBERS[name].apply(value, f"fixed.{name}", faults)) is not None:
            fixed[name] = valid
    if (share := recipe.stoppage_share) is None:
        return fixed, faults
    if not (isinstance(share, int | float) and 0 <= share <= 1):
        message = f"is {quoted(share)}; must be from 0 to 1, such as 0.6"
        faults.append(Fault(Reason.OUT_OF_RANGE, "stoppage_share", message))
    elif "kp" in fixed:
        message = "sets KP, which is also fixed; give one or the other"
        faults.append(Fault(Reason.CONFLICTING_FIELDS, "stoppage_share", message))
    else:
        fixed["kp"] = int(least_kp + (most_kp - least_kp) * share + 0.5)
    return fixed, faults


def _band_faults(fixed: Mapping[str, int]) -> Iterator[Fault]:
    for series in BAND_SERIES:
        for earlier, later in combinations([name for name in series if name in fixed], 2):
            if fixed[later] < fixed[earlier]:
                message = f"is {fixed[later]}, below the {fixed[earlier]} of {earlier}"
                yield Fault(Reason.CONFLICTING_FIELDS, f"fixed.{later}", message)
