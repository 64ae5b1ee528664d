"""Kernel: who wins control of the next exchange."""

from titlebout_engine.bout.kernel.dealing import tell, turn
from titlebout_engine.bout.kernel.records import BoutRecord, FighterRecord
from titlebout_engine.bout.kernel.steps import at, hot_step
from titlebout_engine.ring.bout_terms import EventKind

LOOK_AHEAD = 4


@hot_step
def try_for_control(bout: BoutRecord, me: FighterRecord) -> bool:
    # Like the round itself, killer instinct runs to the end of an exchange that began in it.
    if bout.clock >= me.instinct_until:
        me.instinct_until = 0
    if me.keeps_control or me.instinct_until:
        me.keeps_control = False
        return True
    won = turn(bout, EventKind.CONTROL, me.side).control <= me.control
    tell(bout, EventKind.CONTROL if won else EventKind.NO_CONTROL, me.side)
    return bool(won)


@hot_step
def must_try_singly(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> bool:
    """True if cards must be seen one by one, or a fighter may need none."""
    unopposed = me.keeps_control | me.instinct_until | foe.keeps_control | foe.instinct_until
    return bool((bout.ready < bout.bell) | (unopposed != 0))


@hot_step
def lost_tries(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> int:
    """How many tries in a row the two would lose, `me` first, up to `LOOK_AHEAD`.

    Tried singly, each is a branch that no processor can predict, and a bout is 12% slower.
    """
    lost, losing = 0, True
    for ahead in range(LOOK_AHEAD):
        trying = foe if ahead % 2 else me
        losing &= bout.pile[at(bout.clock + ahead)].control > trying.control
        lost += losing
    return lost
