"""Measures cards against a reference field. NumPy is imported only when bouts are fought."""

from collections.abc import Sequence
from math import ceil, sqrt
from typing import Annotated, Any, NamedTuple

from titlebout_engine.bout.options import Positive, Seed
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job, in_parallel
from titlebout_engine.faults import past_limit
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.simulator import load_kernel
from titlebout_engine.validation.hints import validated, validated_value
from titlebout_engine.validation.terms import Span

MAX_RATED = 10_000
USUAL_MARGIN = 15
Margin = Annotated[int, Span(5, 200)]
# Bouts between equals give a margin of this many points, over the square root of their number.
_ONE_BOUT_MARGIN = 681
# A card far outside the field stops at this many times the bouts that equals would need.
_MOST_EFFORT = 10


class Strength(NamedTuple):
    """On Elo's scale, with its 95% interval and the bouts that measured it."""

    strength: int
    low: int
    high: int
    bouts: int
    # A card has a control rating for each style of opponent, so these predict one pair better.
    against_boxers: int
    against_sluggers: int


class _Request(NamedTuple):
    fighters: Annotated[tuple[Fighter, ...], Span(1)]
    margin: Margin
    seed: Seed
    threads: Positive | None


def most_bouts(margin: int) -> int:
    """The most that one card fights. Raises `Refusal`."""
    valid: int = validated_value(Margin, margin, "margin")
    return _MOST_EFFORT * _ONE_BOUT_MARGIN**2 // valid**2


def rate(
    fighters: Sequence[Fighter],
    *,
    pack: Pack | None = None,
    margin: int = USUAL_MARGIN,
    seed: int = 0,
    threads: int | None = None,
    job: Job | None = None,
) -> list[Strength]:
    """Each card's strength, to within `margin`. It does not depend on the other cards."""
    if len(fighters) > MAX_RATED:
        raise past_limit("max_rated", MAX_RATED, "fighters", f"a roster of {len(fighters)}")
    asked, job = validated(_Request(tuple(fighters), margin, seed, threads)), job or Job()
    job.advance()
    load_kernel(job)
    from titlebout_engine.fighters.reference import reference_field

    field = reference_field(pack or load_pack(), job)

    def measure(fighter: Fighter) -> Strength:
        won: Any = 0
        bouts, most = 0, most_bouts(asked.margin)
        needed = most // _MOST_EFFORT
        while more := field.whole_cycles(needed - bouts, most - bouts):
            won += field.score(fighter, asked.seed, bouts, more, job)
            bouts += more
            strength, information = field.strength(won, bouts)
            needed = ceil(_ONE_BOUT_MARGIN**2 / (asked.margin**2 * information))
        half = round(_ONE_BOUT_MARGIN / sqrt(information * bouts))
        by_style = field.strengths_by_style(fighter, won, bouts)
        return Strength(strength, strength - half, strength + half, bouts, *by_style)

    return list(in_parallel(measure, asked.fighters, asked.threads))
