"""Kernel: a whole bout, round by round."""

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask
from titlebout_engine.bout.kernel.corners import chosen_style, follow_tactics
from titlebout_engine.bout.kernel.dealing import NOBODY, any_card, output, shuffle, tell
from titlebout_engine.bout.kernel.exchanges import fight_to_the_bell
from titlebout_engine.bout.kernel.incidents import rest_injured
from titlebout_engine.bout.kernel.judging import decide, finish, score_round
from titlebout_engine.bout.kernel.ratings import on_card, size_up_again, take_style
from titlebout_engine.bout.kernel.records import (
    BoutRecord,
    CardRecord,
    FighterRecord,
    OrdersRecord,
    SeedBits,
)
from titlebout_engine.bout.kernel.steps import at, hot_step, step, wide
from titlebout_engine.bout.kernel.traits import catch_breath, roll_form, take_up_traits
from titlebout_engine.checks import cuts
from titlebout_engine.ring.bout_terms import EventKind, Method, Side
from titlebout_engine.ring.cards import JUDGES
from titlebout_engine.ring.officials import RefereePurpose
from titlebout_engine.ring.tactics import Tactic

# Officials are drawn with the first round's seed, from outputs that the round never reaches.
_OFFICIALS_OUTPUT = 1_000

treated = hot_step(cuts.treated)


@step
def fight(
    bout: BoutRecord, red_card: CardRecord, blue_card: CardRecord, seed: SeedBits, rounds: int
) -> None:
    """Play until the bout ends or must wait. Options, orders, rules and deck are in place."""
    _enter_ring(bout, red_card, blue_card)
    bout.last_round = rounds if rounds else bout.options.rounds
    red, blue = bout.fighters[0], bout.fighters[1]
    _take_up_traits(bout, red, blue)
    _rest_injured(bout, red, blue)
    while not bout.method and bout.round_number < bout.through_round:
        orders = bout.orders[at(bout.round_number + 1)]
        if orders.retires:
            finish(bout, Method.RETIREMENT, blue.side if orders.retires == red.side else red.side)
        elif bout.seeded_by_round and not orders.has_seed:
            break
        else:
            bout.round_seed = (
                orders.seed if orders.has_seed else output(seed, bout.round_number + 1)
            )
            if bout.round_number == 0:
                _draw_officials(bout)
                if bout.options.form_chart | bout.has_traits:
                    roll_form(bout, red)
                    roll_form(bout, blue)
            _play_round(bout, red, blue, orders)


@step
def _enter_ring(bout: BoutRecord, red_card: CardRecord, blue_card: CardRecord) -> None:
    options, orders = bout.options, bout.orders[1]
    bout.method = bout.winner = bout.verdict = bout.round_number = bout.rounds_scored = 0
    bout.clock = bout.in_round = bout.converted_red = bout.modified = bout.cards_used = 0
    bout.at_table |= bout.deals_on
    bout.has_traits = options.traits != 0 and red_card.traits | blue_card.traits != 0
    bout.referee, bout.doctor = options.referee, options.doctor
    for judge in range(JUDGES):
        bout.totals[judge, 0] = bout.totals[judge, 1] = 0
    for index in range(2):
        bout.fighters[index] = bout.blank[index]
        fighter = bout.fighters[index]
        fighter.card = blue_card if index else red_card
        fighter.side = Side.BLUE.value if index else Side.RED.value
        corner = options.blue_corner if index else options.red_corner
        fighter.corner = corner if corner else fighter.card.corner
        trainer = options.blue_trainer if index else options.red_trainer
        fighter.trainer = trainer if trainer else fighter.card.trainer
        fighter.endurance = fighter.card.endurance
        fighter.fatigued = fighter.endurance == 0
        style = orders.blue_style if index else orders.red_style
        take_style(fighter, style if style else fighter.card.usual_style)


@step
def _draw_officials(bout: BoutRecord) -> None:
    bout.random_cards = _OFFICIALS_OUTPUT
    if bout.options.draw_referee:
        bout.referee = ask(bout, NOBODY, checks.SelectReferee(purpose=RefereePurpose.FOULS)).type
    if bout.options.draw_doctor:
        bout.doctor = ask(bout, NOBODY, checks.SelectDoctor()).reputation


@hot_step
def _play_round(
    bout: BoutRecord, red: FighterRecord, blue: FighterRecord, orders: OrdersRecord
) -> None:
    reds = wide(orders.red_tactic if orders.red_tactic else red.card.tactic)
    blues = wide(orders.blue_tactic if orders.blue_tactic else blue.card.tactic)
    _come_out(red, bout.round_number, chosen_style(orders.red_style, reds, red, blue))
    _come_out(blue, bout.round_number, chosen_style(orders.blue_style, blues, blue, red))
    bout.round_number += 1
    bout.clock = bout.random_cards = 0
    bout.cards_before_round = bout.cards_used
    if max(reds, blues) > Tactic.NONE:
        follow_tactics(bout, red, blue, reds, blues)
    size_up_again(bout, red, blue)
    bout.mistake = bout.no_mistake
    if bout.options.referee_errors:
        bout.mistake = ask(bout, NOBODY, checks.RefereeError(quality=bout.options.referee_quality))
    bout.bell = bout.rules.clock + bout.mistake.round_cards
    first, second = (red, blue) if _red_starts(bout, red, blue) else (blue, red)
    shuffle(bout)
    tell(bout, EventKind.ROUND_START, NOBODY)
    bout.in_round = True
    fight_to_the_bell(bout, first, second)
    bout.in_round = False
    if not bout.method:
        _after_the_bell(bout, red, blue)


@hot_step
def _come_out(me: FighterRecord, last_round: int, style: int) -> None:
    me.history[at(last_round)] = me.this_round
    me.earlier_points, me.previous_points = me.previous_points, me.this_round.points
    me.this_round.points = me.this_round.times_down = me.this_round.deductions = me.counts = 0
    take_style(me, style)


@hot_step
def _red_starts(bout: BoutRecord, red: FighterRecord, blue: FighterRecord) -> bool:
    if red.now.aggression != blue.now.aggression:
        return bool(red.now.aggression > blue.now.aggression)
    # A card of its own: red would otherwise try with the odd numbers, which run lower.
    is_odd = any_card(bout, EventKind.INITIATIVE, NOBODY).control % 2 == 1
    tell(bout, EventKind.INITIATIVE, red.side if is_odd else blue.side)
    return bool(is_odd)


@hot_step
def _after_the_bell(bout: BoutRecord, red: FighterRecord, blue: FighterRecord) -> None:
    tell(bout, EventKind.BELL, NOBODY)
    score_round(bout)
    _sit_down(bout, red, blue)
    _sit_down(bout, blue, red)
    if bout.modified:
        red.modifier, blue.modifier = red.form, blue.form
        bout.modified, red.outdated = False, True
    if bout.round_number >= bout.last_round:
        decide(bout)
        return
    _rest_injured(bout, red, blue)
    if not (bout.method or _retires(bout, red, blue) or _retires(bout, blue, red)):
        _rest(bout, red, blue)
        _rest(bout, blue, red)
        _take_up_traits(bout, red, blue)


@hot_step
def _take_up_traits(bout: BoutRecord, red: FighterRecord, blue: FighterRecord) -> None:
    if bout.has_traits:
        take_up_traits(bout, red, blue)
        take_up_traits(bout, blue, red)


@hot_step
def _rest_injured(bout: BoutRecord, red: FighterRecord, blue: FighterRecord) -> None:
    if red.injured:
        rest_injured(bout, red, blue)
    if blue.injured and not bout.method:
        rest_injured(bout, blue, red)


@hot_step
def _retires(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> bool:
    if not (bout.options.retirement_chart and me.fatigued):
        return False
    lost_by = wide(foe.this_round.points - me.this_round.points)
    if lost_by < bout.rules.retiring_margin:
        return False
    if ask(bout, me.side, checks.Retirement(lost_by=lost_by)).retires:
        finish(bout, Method.RETIREMENT, foe.side)
    return bool(bout.method)


@hot_step
def _sit_down(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    me.pin_bonus = me.cf_bonus = me.keeps_control = me.instinct_until = 0
    me.outdated |= me.condition_defense != 0
    me.kd2_added = me.carry_over = me.condition_cf = me.condition_defense = 0
    left = wide(me.endurance - foe.this_round.points + me.hurt.endurance_per_round)
    # A rest gives back no more than the fighter has spent.
    spent = max(0, me.card.endurance - left)
    me.endurance = max(
        0, left + min(me.modifier.endurance + foe.modifier.opponent_endurance, spent)
    )
    if me.endurance == 0 and not me.fatigued:
        if bout.has_traits and not me.spent_before:
            catch_breath(bout, me, foe)
        if me.endurance == 0:
            me.fatigued = me.outdated = True
            tell(bout, EventKind.FATIGUE, me.side)


@hot_step
def _rest(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    if foe.this_round.points >= bout.rules.punishing_points and bout.options.condition_chart:
        condition = ask(bout, me.side, checks.Condition(ko=on_card(me).ko))
        me.condition_cf, me.outdated = condition.cf, True
        if condition.lasting:
            me.lasting_defense += condition.defense
        else:
            me.condition_defense = condition.defense
    if me.cut_points:
        work = ask(bout, me.side, checks.Corner(quality=me.corner, cut_points=me.cut_points))
        me.cut_points = treated(wide(me.cut_points), wide(work.change))
    if me.counts:
        me.carry_over = ask(bout, me.side, checks.Recovery(counts=me.counts)).carry_over
