"""Makes a new world."""

from collections import Counter
from collections.abc import Sequence
from statistics import median_low
from typing import Annotated

from titlebout_engine.bout.options import Seed
from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.numbers import numbers_of
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Refusal
from titlebout_engine.ring.fighters import CareerStage, Division, Fighter
from titlebout_engine.ring.generator import output
from titlebout_engine.validation.hints import validated_value
from titlebout_engine.validation.terms import Span
from titlebout_engine.world.advancing import with_title_bouts
from titlebout_engine.world.careers import Careers
from titlebout_engine.world.matchmaking import finder
from titlebout_engine.world.state import (
    WORLD_EDITION,
    Luck,
    World,
    WorldDivision,
    WorldFighter,
    check_size,
    name_faults,
)

USUAL_FIGHTERS = 1_000
# A small world has fewer divisions, so that each has about this many fighters or more.
_SMALLEST_DIVISION = 12
# A roster's fighters are in their prime, so they have been professionals for so long.
_YEARS_BEHIND = 4


def new_world(
    fighters: int | None = None,
    roster: Sequence[Fighter] = (),
    managed: Sequence[str] = (),
    *,
    seed: int,
    pack: Pack | None = None,
    job: Job | None = None,
) -> World:
    """The roster's cards in their prime, and invented ones up to `fighters`. Raises `Refusal`.

    `managed` names those whose owner finds their bouts.
    """
    pack, job = pack or load_pack(WORLD_EDITION), job or Job()
    seed, numbers = validated_value(Seed, seed, "seed"), numbers_of(pack)
    check_size(len(roster), "roster")
    prime = 12 * numbers.fighters.stages[CareerStage.PRIME].from_age
    everyone = []
    for at, card in enumerate(roster):
        job.advance()
        card = validated_value(Fighter, card, f"roster[{at}]")
        card = card._replace(division=card.division or Division.HEAVYWEIGHT)
        born = -prime - Luck.PEOPLE.of(seed, at + 1) % 36
        everyone.append(
            WorldFighter(at + 1, card, born, -_YEARS_BEHIND * 12, numbers.world.first_points)
        )
    if faults := list(name_faults([each.card for each in everyone], "roster")):
        raise Refusal(faults)

    sizes = Counter(Division(each.card.division or 0) for each in everyone)
    if fighters is None:
        fighters = sum(max(size, _SMALLEST_DIVISION) for size in sizes.values()) or USUAL_FIGHTERS
    count = validated_value(Annotated[int, Span(max(2, len(roster)))], fighters, "fighters")
    check_size(count, "fighters")
    for division in reversed(Division):
        needed = sum(max(size, _SMALLEST_DIVISION) for size in sizes.values())
        if not sizes or needed + _SMALLEST_DIVISION <= count:
            sizes[division] += 0
    divisions = {division: WorldDivision(division) for division in sorted(sizes)}

    careers, names = Careers(seed, pack), {each.card.name for each in everyone}
    for fighter_id in range(len(everyone) + 1, count + 1):
        job.advance()
        sizes[smallest := min(divisions, key=sizes.__getitem__)] += 1
        # They are at every point of a career, so that they do not all retire together.
        debut = -(output(Luck.PEOPLE.of(seed, fighter_id), 3) % numbers.world.founders_months)
        everyone.append(careers.newcomer(fighter_id, divisions[smallest], debut, names))
        names.add(everyone[-1].card.name)
    find = finder(everyone)
    for at, name in enumerate(managed):
        job.advance()
        find(name, f"managed[{at}]").managed = True
    usual = median_low(numbers.world.overalls)
    for each in everyone:
        if not each.managed:
            # Nobody has a record yet, so the cards set the first ranks.
            each.points += numbers.world.points_for_a_win * ((each.card.overall or usual) - usual)
            each.rests_until = Luck.MATCHMAKING.of(seed, -each.id) % (numbers.world.extra_rest + 1)
    world = World(seed, last_id=count, fighters=tuple(everyone), divisions=(*divisions.values(),))
    return with_title_bouts(world, pack, job)
