"""Kernel: from the first try for control to the bell."""

from titlebout_engine.bout.dealing import ask, note, tell, turn
from titlebout_engine.bout.fouls import foul
from titlebout_engine.bout.jit import hot_step, step
from titlebout_engine.bout.punches import heavy_punch, punch, slip
from titlebout_engine.bout.ratings import update_control
from titlebout_engine.bout.records import (
    BoutRecord,
    FighterRecord,
)
from titlebout_engine.ring.bout_terms import EventKind
from titlebout_engine.ring.deck import RingPosition, SpecialAction
from titlebout_engine.ring.fighters import Style

CONTROL_OVER_PINNED_BOXER = 1
CONTROL_OVER_PINNED_SLUGGER = 2
COUNTER_THAT_ENDS_INSTINCT = 5


@step
def fight_to_the_bell(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    """`me` tries for control first."""
    while bout.clock < bout.bell and not bout.method:
        # Like the round itself, killer instinct runs to the end of an exchange that began in it.
        if bout.clock >= me.instinct_until:
            me.instinct_until = 0
        if me.keeps_control or me.instinct_until:
            me.keeps_control = False
        elif turn(bout, EventKind.CONTROL, me.side).control <= me.control:
            tell(bout, EventKind.CONTROL, me.side)
            if bout.clock >= bout.bell:
                return
        else:
            tell(bout, EventKind.NO_CONTROL, me.side)
            me, foe = foe, me
            continue
        if _act(bout, me, foe):
            me, foe = foe, me


@hot_step
def _act(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> bool:
    """One exchange. True if a counter has turned it round."""
    card = turn(bout, EventKind.ACTION, me.side)
    action, now = card.action, me.now
    if card.special:
        _special(bout, me, foe, card.special)
    elif action <= now.kp:
        heavy_punch(bout, me, foe, False)
    elif action <= now.punches_landed + foe.now.defense:
        punch(bout, me, foe, False)
    elif action <= now.punches_missed:
        me.missed += 1
        tell(bout, EventKind.MISS, me.side)
        if action >= now.open_to_counter:
            return _counter(bout, foe, me)
    elif action <= now.clinch:
        _clinch(bout, me)
    else:
        _move(bout, me, foe)
    return False


@step
def _special(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, special: int) -> None:
    if special == SpecialAction.FOUL:
        foul(bout, me, foe)
    elif special == SpecialAction.SLIP:
        slip(bout, me, foe)
    else:
        tell(bout, EventKind.LULL, me.side)


@step
def _counter(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> bool:
    rn = turn(bout, EventKind.COUNTER, me.side).rn
    if rn <= me.now.kp:
        points = heavy_punch(bout, me, foe, True)
    elif rn <= me.now.punches_landed + me.now.counterpunch:
        points = punch(bout, me, foe, True)
    else:
        me.missed += 1
        if bout.recording:
            note(bout, EventKind.MISS, me.side).counter = True
        return False
    me.counters += 1
    if foe.keeps_control or (foe.instinct_until and points < COUNTER_THAT_ENDS_INSTINCT):
        return False
    foe.instinct_until = 0
    return True


@hot_step
def _clinch(bout: BoutRecord, me: FighterRecord) -> None:
    if bout.options.clinch_chart:
        found = ask(bout, EventKind.CLINCH, me.side, bout.referee)
        bout.clock += bout.rules.clinches[found].cards_removed
    else:
        tell(bout, EventKind.CLINCH, me.side)


@hot_step
def _move(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    if foe.pin_bonus:
        foe.pin_bonus = 0
        update_control(foe, me)
        tell(bout, EventKind.ESCAPE, me.side)
        return
    position = turn(bout, EventKind.MOVEMENT, me.side).position
    bonus = CONTROL_OVER_PINNED_BOXER if foe.style == Style.BOXER else CONTROL_OVER_PINNED_SLUGGER
    me.pin_bonus = 0 if position == RingPosition.CENTRE else bonus
    update_control(me, foe)
    tell(bout, EventKind.MOVEMENT, me.side, position)
