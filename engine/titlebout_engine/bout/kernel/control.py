"""Kernel: who wins control of the next exchange."""

from titlebout_engine.bout.kernel.dealing import tell, turn
from titlebout_engine.bout.kernel.intrinsics import lowest_bit, wide, word_at
from titlebout_engine.bout.kernel.jit import hot_step
from titlebout_engine.bout.kernel.records import BoutRecord, FighterRecord
from titlebout_engine.ring.bout_terms import EventKind
from titlebout_engine.ring.cards import D20

# A word holds a card's control number in each of its bytes.
LOOK_AHEAD = 8
_BYTE = 8
_EVERY_BYTE = 0x0101_0101_0101_0101
_EVERY_OTHER_BYTE = 0x0001_0001_0001_0001
_HIGHEST_CARD = D20.faces[-1]
# A bit above any card. Added to a control, it survives taking away a card that is no higher.
_WON = 1 << _HIGHEST_CARD.bit_length()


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

    All are compared at once. Singly, each is a branch that no processor can predict.
    """
    controls = me.spread_control + (foe.spread_control << _BYTE)
    wins = (controls - word_at(bout.controls, bout.clock)) & _WON * _EVERY_BYTE
    return lowest_bit(wins) // _BYTE


@hot_step
def set_control(me: FighterRecord, control: int) -> None:
    me.control = control
    me.spread_control = (_WON + wide(min(control, _HIGHEST_CARD))) * _EVERY_OTHER_BYTE
