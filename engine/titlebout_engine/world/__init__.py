"""A boxing world that runs itself: matchmaking, titles, ageing, retirements and newcomers."""

from titlebout_engine.world.advancing import MAX_MONTHS, Month, book, enter_result, run
from titlebout_engine.world.founding import new_world
from titlebout_engine.world.ranks import RankedFighter, WorldRole, ranks
from titlebout_engine.world.state import (
    MAX_FIGHTERS,
    RULES_YEAR,
    WORLD_EDITION,
    Booking,
    World,
    WorldBout,
    WorldDivision,
    WorldFighter,
    bout_seed,
    date_of,
)

__all__ = [
    "MAX_FIGHTERS",
    "MAX_MONTHS",
    "RULES_YEAR",
    "WORLD_EDITION",
    "Booking",
    "Month",
    "RankedFighter",
    "World",
    "WorldBout",
    "WorldDivision",
    "WorldFighter",
    "WorldRole",
    "book",
    "bout_seed",
    "date_of",
    "enter_result",
    "new_world",
    "ranks",
    "run",
]
