"""Kernel: from the first try for control to the bell."""

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask
from titlebout_engine.bout.kernel.dealing import note, tell, turn
from titlebout_engine.bout.kernel.fouls import foul
from titlebout_engine.bout.kernel.incidents import injury, special_action
from titlebout_engine.bout.kernel.punches import heavy_punch, punch, slip
from titlebout_engine.bout.kernel.ratings import update_control
from titlebout_engine.bout.kernel.records import BoutRecord, FighterRecord
from titlebout_engine.bout.kernel.steps import at, hot_step, step
from titlebout_engine.ring.bout_terms import EventKind
from titlebout_engine.ring.deck import RingPosition, SpecialAction
from titlebout_engine.ring.fighters import Style

LOOK_AHEAD = 6
CONTROL_OVER_PINNED_BOXER = 1
CONTROL_OVER_PINNED_SLUGGER = 2
COUNTER_THAT_ENDS_INSTINCT = 5


@step
def fight_to_the_bell(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    """`me` tries for control first."""
    while bout.clock < bout.bell:
        if must_try_singly(bout, me, foe):
            if not try_for_control(bout, me):
                me, foe = foe, me
                continue
        else:
            lost = lost_tries(bout, me, foe)
            if lost % 2:
                me, foe = foe, me
            if lost == LOOK_AHEAD:
                bout.clock = min(bout.clock + lost, bout.bell)
                continue
            bout.clock += lost + 1
        # Control that is won with the last card, or would be with a later one, comes too late.
        if bout.clock >= bout.bell:
            bout.clock = bout.bell
        elif _act(bout, me, foe):
            me, foe = foe, me


@hot_step
def _act(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> bool:
    """One exchange. True if a counter has turned it round."""
    card = turn(bout, EventKind.ACTION, me.side)
    action, tops = card.action, me.tops
    # The commonest comes last. Each test before it usually fails, and so is well predicted.
    # A special card's action is 0.
    if action > tops.clinch:
        _move(bout, me, foe)
    elif action > tops.missed:
        _clinch(bout, me)
    elif action > tops.safe_miss:
        _miss(bout, me)
        return _counter(bout, foe, me)
    elif action > tops.landed:
        _miss(bout, me)
    elif card.special:
        _special(bout, me, foe, card.special)
    elif action <= tops.heavy:
        heavy_punch(bout, me, foe, counter=False)
    else:
        punch(bout, me, foe, counter=False)
    return False


@hot_step
def _miss(bout: BoutRecord, me: FighterRecord) -> None:
    me.missed += 1
    tell(bout, EventKind.MISS, me.side)


@hot_step
def _special(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, special: int) -> None:
    if special == SpecialAction.FOUL:
        foul(bout, me, foe)
    elif special == SpecialAction.SLIP:
        slip(bout, me, foe)
    elif special == EventKind.INJURY:
        injury(bout, me, foe)
    elif special == EventKind.SPECIAL_ACTION:
        special_action(bout, me, foe)
    else:
        tell(bout, EventKind.LULL, me.side)


@hot_step
def _counter(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> bool:
    rn = turn(bout, EventKind.COUNTER, me.side).rn
    if rn <= me.now.kp:
        points = heavy_punch(bout, me, foe, counter=True)
    elif rn <= me.now.punches_landed + me.now.counterpunch:
        points = punch(bout, me, foe, counter=True)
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
        bout.clock += ask(bout, me.side, checks.Clinch(referee=bout.referee)).cards_removed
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

    Tried singly, each is a branch that no processor can predict, and a bout is over 12% slower.
    """
    lost = LOOK_AHEAD
    for ahead in range(LOOK_AHEAD - 1, -1, -1):
        trying = foe if ahead % 2 else me
        lost = ahead if bout.pile[at(bout.clock + ahead)].control <= trying.control else lost
    return lost
