"""Kernel: the ratings in force."""

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask
from titlebout_engine.bout.kernel.dealing import NOBODY
from titlebout_engine.bout.kernel.records import (
    AnyRecord,
    BoutRecord,
    FighterRecord,
    ModifierRecord,
)
from titlebout_engine.bout.kernel.steps import hot_step, step
from titlebout_engine.ring.cards import RN
from titlebout_engine.ring.fighters import Style

POWER_LOST_BY_BOXING = 2
_MOST_POWER = len(RN.faces)


@hot_step
def on_card(fighter: FighterRecord) -> AnyRecord:
    return fighter.card.tired if fighter.fatigued else fighter.card.fresh


@hot_step
def update_control(me: FighterRecord, foe: FighterRecord) -> None:
    change = me.hurt.cf + foe.hurt.opponent_cf + me.condition_cf + me.cf_bonus + me.pin_bonus
    me.control = max(1, me.card_control + change + me.modifier.control)


@hot_step
def add_modifier(bout: BoutRecord, me: FighterRecord, more: ModifierRecord) -> None:
    """It holds until the bell."""
    bout.modified = me.outdated = True
    total = me.modifier
    total.control += more.control
    total.defense += more.defense
    total.punches_landed += more.punches_landed
    total.kp += more.kp
    total.counterpunch += more.counterpunch
    total.endurance += more.endurance
    total.opponent_punches_landed += more.opponent_punches_landed
    total.opponent_kp += more.opponent_kp
    total.opponent_endurance += more.opponent_endurance


@hot_step
def _update_own(me: FighterRecord, foe: FighterRecord) -> None:
    me.now = on_card(me)
    now, mine, theirs = me.now, me.modifier, foe.modifier
    now.defense += me.hurt.defense + me.condition_defense + me.lasting_defense + mine.defense
    now.punches_landed += (
        me.hurt.punches_landed + mine.punches_landed + theirs.opponent_punches_landed
    )
    now.counterpunch += mine.counterpunch
    now.cut += me.hurt.cut_rating
    if me.style != me.card.style and me.style == Style.BOXER:
        now.kp = max(0, now.kp - POWER_LOST_BY_BOXING)
    now.kp = min(max(0, now.kp + mine.kp + theirs.opponent_kp), _MOST_POWER)


@hot_step
def _update_tops(me: FighterRecord, foe: FighterRecord) -> None:
    """The highest action of each band. A band that those before it cover is left empty."""
    tops, now = me.tops, me.now
    tops.heavy = now.kp
    tops.landed = landed = max(now.kp, now.punches_landed + foe.now.defense)
    tops.missed = missed = max(landed, now.punches_missed)
    tops.safe_miss = max(landed, min(missed, now.open_to_counter - 1))
    tops.clinch = max(missed, now.clinch)


@step
def update_ratings(me: FighterRecord, foe: FighterRecord) -> None:
    """Both fighters', since each depends on the other's."""
    _update_own(me, foe)
    _update_own(foe, me)
    update_control(me, foe)
    update_control(foe, me)
    _update_tops(me, foe)
    _update_tops(foe, me)


@hot_step
def take_style(fighter: FighterRecord, ordered: int) -> None:
    boxes = fighter.card.style == Style.BOXER or ordered == Style.BOXER
    style = Style.BOXER.value if boxes and not fighter.must_slug else Style.SLUGGER.value
    fighter.outdated |= style != fighter.style
    fighter.style = style


@hot_step
def _control_against(me: FighterRecord, foe: FighterRecord) -> int:
    ratings = on_card(me)
    return ratings.control_vs_boxers if foe.style == Style.BOXER else ratings.control_vs_sluggers  # type: ignore[no-any-return]


@hot_step
def size_up_again(bout: BoutRecord, red: FighterRecord, blue: FighterRecord) -> None:
    """Between rounds, usually nothing changes but control. This saves 4% of a bout."""
    if red.outdated | blue.outdated:
        size_up(bout, red, blue)
    else:
        update_control(red, blue)
        update_control(blue, red)


@step
def size_up(bout: BoutRecord, red: FighterRecord, blue: FighterRecord) -> None:
    """Work out both fighters' ratings afresh."""
    red.outdated = blue.outdated = False
    red_control, blue_control = _control_against(red, blue), _control_against(blue, red)
    if not bout.options.control_conversion:
        red.card_control, blue.card_control = red_control, blue_control
    elif red_control != bout.converted_red or blue_control != bout.converted_blue:
        bout.converted_red, bout.converted_blue = red_control, blue_control
        converted = ask(bout, NOBODY, checks.ControlFactors(red=red_control, blue=blue_control))
        red.card_control, blue.card_control = converted.red, converted.blue
    update_ratings(red, blue)
