"""Champions, contenders and prospects."""

from dataclasses import replace
from typing import NamedTuple

from titlebout_engine.charts.loader import load_pack
from titlebout_engine.charts.numbers import numbers_of
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job
from titlebout_engine.validation.terms import Term
from titlebout_engine.world.careers import Careers
from titlebout_engine.world.matchmaking import RANK
from titlebout_engine.world.state import WORLD_EDITION, World, WorldFighter, valid_copy

_CONTENDERS, _PROSPECTS = 10, 3


class WorldRole(Term):
    CHAMPION = 1
    CONTENDER = 2
    PROSPECT = 3


class RankedFighter(NamedTuple):
    # With the card that fights this month.
    fighter: WorldFighter
    # In his division, from 1. The champion's is 0.
    place: int
    age: int
    role: WorldRole | None


def ranks(world: World, *, pack: Pack | None = None, job: Job | None = None) -> list[RankedFighter]:
    """Everyone, by division and then by place. Raises `Refusal`."""
    pack, job = pack or load_pack(WORLD_EDITION), job or Job()
    world, found = valid_copy(world, job), []
    careers, oldest = Careers(world.seed, pack), numbers_of(pack).world.oldest_prospect
    for title in world.divisions:
        members = [each for each in world.fighters if each.card.division == title.division]
        members.sort(key=lambda each: (each.id == title.champion, RANK(each)), reverse=True)
        prospects = 0
        for place, each in enumerate(members, 0 if title.champion else 1):
            job.advance()
            age, role = (world.month - each.born) // 12, None
            if place <= _CONTENDERS:
                role = WorldRole.CONTENDER if place else WorldRole.CHAMPION
            elif age <= oldest and each.wins >= each.losses and prospects < _PROSPECTS:
                role, prospects = WorldRole.PROSPECT, prospects + 1
            card = careers.card_at(each, careers.stage(each, world.month))
            found.append(RankedFighter(replace(each, card=card), place, age, role))
    return found
