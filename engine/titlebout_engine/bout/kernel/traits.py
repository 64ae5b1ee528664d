"""Kernel: traits and form, which are modifiers that no corner orders."""

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask
from titlebout_engine.bout.kernel.dealing import tell
from titlebout_engine.bout.kernel.ratings import add_modifier
from titlebout_engine.bout.kernel.records import BoutRecord, FighterRecord
from titlebout_engine.bout.kernel.steps import at, hot_step, step, wide
from titlebout_engine.charts.rows import MAX_SWING
from titlebout_engine.ring.bout_terms import EventKind

# An output of the first round's seed for each side, past those of the corners' rolls.
_FORM_OUTPUT = 2_004


@hot_step
def _holds(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, row: int) -> bool:
    """Whether a row of the traits chart is in force for the next round."""
    if not wide(me.card.traits) >> row & 1:
        return False
    trait, number = bout.rules.traits[at(row)], bout.round_number + 1
    return bool(
        trait.from_round <= number <= trait.to_round
        and bout.last_round - number < trait.last_rounds
        and (not trait.first_fatigued or me.spent_before == number)
        and not (trait.unless_shared and wide(foe.card.traits) >> row & 1)
    )


@step
def take_up_traits(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    """Before the corners give their orders, so that they can see what is coming."""
    before, now, row = wide(me.traits), 0, 0
    me.tactic_rating = me.foul_roll = me.form_swing = 0
    while wide(me.card.traits) >> row:
        if _holds(bout, me, foe, row):
            trait = bout.rules.traits[at(row)]
            now |= 1 << row
            add_modifier(bout, me, trait.modifier)
            me.tactic_rating += trait.tactic_rating
            me.form_swing += trait.form_swing
            me.foul_roll = max(me.foul_roll, trait.foul_roll)
            if not before >> row & 1:
                tell(bout, EventKind.TRAIT, me.side, row)
        row += 1
    me.traits = now


@step
def catch_breath(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    """The fighter's endurance has run out for the first time."""
    me.spent_before = bout.round_number + 1
    if me.spent_before <= bout.last_round:
        for row in range(len(bout.rules.traits)):
            if _holds(bout, me, foe, row):
                me.endurance += max(0, bout.rules.traits[at(row)].regained)


@step
def roll_form(bout: BoutRecord, me: FighterRecord) -> None:
    """Without the option, a trait's swing is all that there is."""
    swing = min(bout.options.form_chart + me.form_swing, MAX_SWING)
    if swing:
        bout.random_cards = _FORM_OUTPUT + me.side - 1
        me.form = ask(bout, me.side, checks.Form(swing=swing)).modifier
        add_modifier(bout, me, me.form)
