"""Measures cards against a reference field. NumPy is imported only when bouts are fought."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from titlebout_engine.bout.options import Positive, Seed
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job, in_parallel
from titlebout_engine.faults import past_limit
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.simulator import load_kernel
from titlebout_engine.validation.hints import validated
from titlebout_engine.validation.terms import Span

MAX_RATED = 10_000
USUAL_MARGIN = 15


class Strength(NamedTuple):
    """On Elo's scale, with its 95% interval and the bouts that measured it."""

    strength: int
    low: int
    high: int
    bouts: int


class _Request(NamedTuple):
    fighters: Annotated[tuple[Fighter, ...], Span(1)]
    margin: Annotated[int, Span(5, 200)]
    seed: Seed
    threads: Positive | None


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
        return Strength(*field.measure(fighter, asked.margin, asked.seed, job))

    return list(in_parallel(measure, asked.fighters, asked.threads))
