"""Who meets whom."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from titlebout_engine.charts.numbers import WorldNumbers
from titlebout_engine.rosters import FighterIndex, RosterEntry
from titlebout_engine.world.state import WorldFighter

Pair = tuple[WorldFighter, WorldFighter]
# The best is the greatest. No two are level, so an order never depends on an earlier one.
RANK = attrgetter("points", "id")


def finder(fighters: Sequence[WorldFighter]) -> Callable[[str, str], WorldFighter]:
    """It takes a name as someone would type it, and the field that gave it."""
    by_id = {each.id: each for each in fighters}
    index = FighterIndex([RosterEntry(row=each.id, fighter=each.card) for each in fighters])
    return lambda name, field: by_id[index.find(name, field).row]


def pairs(
    free: list[WorldFighter], champion: int, month: int, luck: Iterator[int], numbers: WorldNumbers
) -> Iterator[Pair]:
    """From those of a division who can fight, the best first. It takes at most a draw for each."""
    if holder := next((each for each in free if each.id == champion), None):
        free.remove(holder)
        if choices := [each for each in free if each.id != holder.last_opponent]:
            latest = month - 12 * numbers.youngest_challenger
            del choices[numbers.challengers :]
            choices = [each for each in choices if each.born <= latest] or choices
            place, percentile = divmod(next(luck), 100)
            challenger = choices[place % len(choices)]
            # A champion likes a known name who is past his best.
            if percentile < numbers.veteran_percent:
                challenger = min(choices, key=lambda each: each.born - each.wear)
            free.remove(challenger)
            yield holder, challenger
    # Each moves down some places by chance, and then neighbours meet.
    places = [place + next(luck) % numbers.reach for place in range(len(free))]
    waiting: list[WorldFighter] = []
    for place in sorted(range(len(free)), key=places.__getitem__):
        fighter = free[place]
        for other in waiting:
            if other.last_opponent != fighter.id and fighter.last_opponent != other.id:
                waiting.remove(other)
                yield other, fighter
                break
        else:
            waiting.append(fighter)
