"""Kernel: a whole bout, round by round."""

from titlebout_engine.bout.kernel.dealing import (
    NOBODY,
    any_card,
    ask,
    ask_often,
    draw_ahead,
    output,
    shuffle,
    tell,
)
from titlebout_engine.bout.kernel.exchanges import fight_to_the_bell
from titlebout_engine.bout.kernel.intrinsics import at, rarely, wide
from titlebout_engine.bout.kernel.jit import hot_step, step
from titlebout_engine.bout.kernel.judging import decide, finish, score_round
from titlebout_engine.bout.kernel.ratings import on_card, size_up_again, take_style
from titlebout_engine.bout.kernel.records import (
    BoutRecord,
    CardRecord,
    FighterRecord,
    OrdersRecord,
    Seed,
)
from titlebout_engine.checks import cuts
from titlebout_engine.ring.bout_terms import EventKind, Method, Side
from titlebout_engine.ring.cards import JUDGES

POINTS_THAT_TEST_CONDITION = 25
# Officials are drawn with the first round's seed, from outputs that the round never reaches.
_OFFICIALS_OUTPUT = 1_000

treated = hot_step(cuts.treated)


@step
def fight(bout: BoutRecord, red_card: CardRecord, blue_card: CardRecord, seed: Seed) -> None:
    """Play until the bout ends or must wait. Options, orders, rules and deck are in place."""
    _enter_ring(bout, red_card, blue_card)
    red, blue = bout.fighters[0], bout.fighters[1]
    while not bout.method and bout.round_number < bout.through_round:
        orders = bout.orders[at(bout.round_number + 1)]
        if rarely(orders.retires):
            finish(bout, Method.RETIREMENT, blue.side if orders.retires == red.side else red.side)
        elif bout.seeded_by_round and not orders.has_seed:
            break
        else:
            bout.round_seed = (
                orders.seed if orders.has_seed else output(seed, bout.round_number + 1)
            )
            if bout.round_number == 0:
                _draw_officials(bout)
            _play_round(bout, red, blue, orders)


@step
def _enter_ring(bout: BoutRecord, red_card: CardRecord, blue_card: CardRecord) -> None:
    options = bout.options
    bout.method = bout.winner = bout.verdict = bout.round_number = bout.rounds_scored = (
        bout.clock
    ) = 0
    bout.in_round = bout.converted_red = 0
    bout.last_round, bout.referee, bout.doctor = options.rounds, options.referee, options.doctor
    for judge in range(JUDGES):
        bout.totals[judge, 0] = bout.totals[judge, 1] = 0
    for index in range(2):
        bout.fighters[index] = bout.blank
        fighter = bout.fighters[index]
        fighter.card = blue_card if index else red_card
        fighter.side = Side.BLUE.value if index else Side.RED.value
        fighter.corner = options.blue_corner if index else options.red_corner
        fighter.endurance = fighter.card.endurance
        fighter.fatigued = fighter.endurance == 0
        take_style(fighter, bout.orders[1].styles[index])


@step
def _draw_officials(bout: BoutRecord) -> None:
    draw_ahead(bout, _OFFICIALS_OUTPUT)
    if bout.options.draw_referee:
        bout.referee = bout.rules.referees[ask(bout, EventKind.REFEREE_DRAWN, NOBODY)].type
    if bout.options.draw_doctor:
        bout.doctor = bout.rules.doctors[ask(bout, EventKind.DOCTOR_DRAWN, NOBODY)].reputation


@hot_step
def _play_round(
    bout: BoutRecord, red: FighterRecord, blue: FighterRecord, orders: OrdersRecord
) -> None:
    _come_out(red, bout.round_number, orders.styles[0])
    _come_out(blue, bout.round_number, orders.styles[1])
    bout.round_number += 1
    bout.clock = 0
    draw_ahead(bout, 0)
    size_up_again(bout, red, blue)
    bout.mistake = bout.no_mistake
    if rarely(bout.options.referee_errors):
        found = ask(bout, EventKind.REFEREE_ERROR, NOBODY, bout.options.referee_quality)
        bout.mistake = bout.rules.mistakes[found]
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
    if bout.round_number >= bout.last_round:
        decide(bout)
    else:
        _rest(bout, red, blue)
        _rest(bout, blue, red)


@hot_step
def _sit_down(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    me.pin_bonus = me.cf_bonus = me.keeps_control = me.instinct_until = 0
    me.outdated |= me.condition_defense != 0
    me.kd2_added = me.carry_over = me.condition_cf = me.condition_defense = 0
    me.endurance = max(0, me.endurance - foe.this_round.points + me.hurt.endurance_per_round)
    if rarely((me.endurance == 0) & (me.fatigued == 0)):
        me.fatigued = me.outdated = True
        tell(bout, EventKind.FATIGUE, me.side)


@hot_step
def _rest(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    rules = bout.rules
    if rarely(foe.this_round.points >= POINTS_THAT_TEST_CONDITION) and bout.options.condition_chart:
        condition = rules.conditions[ask(bout, EventKind.CONDITION, me.side, on_card(me).ko)]
        me.condition_cf, me.outdated = condition.cf, True
        if condition.lasting:
            me.lasting_defense += condition.defense
        else:
            me.condition_defense = condition.defense
    if me.cut_points:
        found = ask_often(bout, EventKind.CORNER_WORK, me.side, me.corner, me.cut_points)
        me.cut_points = treated(wide(me.cut_points), wide(rules.treatments[found].change))
    if rarely(me.counts):
        found = ask(bout, EventKind.RECOVERY, me.side, me.counts)
        me.carry_over = rules.recoveries[found].carry_over
