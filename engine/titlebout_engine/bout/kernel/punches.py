"""Kernel: punches that land, knockdowns and stoppages on points."""

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask, inputs_of, note_check
from titlebout_engine.bout.kernel.dealing import last_event, note, tell, turn
from titlebout_engine.bout.kernel.fouls import miscall
from titlebout_engine.bout.kernel.injuries import check_cut
from titlebout_engine.bout.kernel.judging import finish
from titlebout_engine.bout.kernel.ratings import update_control
from titlebout_engine.bout.kernel.records import (
    KD2_COLUMN,
    NO_CUT,
    BlowRecord,
    BoutRecord,
    FighterRecord,
)
from titlebout_engine.bout.kernel.steps import hot_step, step, wide
from titlebout_engine.checks import stoppages
from titlebout_engine.ring.bout_terms import EventKind, Method
from titlebout_engine.ring.calls import RefereeError

FLASH_COUNT = 1
KNOCKDOWNS_THAT_STOP = 3

stopping_run = hot_step(stoppages.stopping_run)


@step
def _stop_on_points(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, rounds: int) -> None:
    if bout.recording:
        # This check takes a list, of which `events` keeps the rounds that have been fought.
        rating = bout.options.referee_stoppage
        inputs = inputs_of((me.earlier_points, me.previous_points, me.this_round.points, rating))
        event = note_check(bout, EventKind.TECHNICAL_KNOCKOUT, foe.side, inputs, rounds)
        event.detail = bout.round_number
    finish(bout, Method.TKO, me.side)


@hot_step
def _after_score(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, cut_number: int) -> None:
    most = bout.stoppage_limits
    limits = most[0], most[1], most[2]
    rounds = stopping_run(me.this_round.points, me.previous_points, me.earlier_points, limits)
    if rounds:
        _stop_on_points(bout, me, foe, rounds)
    elif cut_number <= foe.now.cut:
        check_cut(bout, foe, me, butt=False, on_purpose=False)


@step
def score_extra(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, points: int) -> None:
    if points and not bout.method:
        me.this_round.points += points
        tell(bout, EventKind.EXTRA_POINTS, me.side, 0, points)
        _after_score(bout, me, foe, NO_CUT)


@hot_step
def punch(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, counter: bool) -> int:
    """An ordinary punch lands. Gives its points."""
    card = turn(bout, EventKind.PUNCH, me.side)
    kind, points = me.card.punch[card.result], wide(me.card.punch_points[card.result])
    if me.injured:
        by_points = me.two_point_punches * (points == 2) + me.three_point_punches * (points == 3)
        points = max(0, points + me.all_punches + by_points)
    me.punches[kind] += 1
    me.this_round.points += points
    if bout.recording:
        event = note(bout, EventKind.PUNCH, me.side)
        event.detail, event.points, event.counter = kind, points, counter
    _after_score(bout, me, foe, card.cut)
    return points


@step
def heavy_punch(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, counter: bool) -> int:
    """A punch goes to the knockdown grid. Gives its points."""
    check = checks.Knockdown(
        kd1=foe.now.kd1,
        kd2=foe.now.kd2,
        kd2_added=foe.kd2_added,
        carry_over=foe.carry_over,
        kp=me.now.kp,
    )
    if bout.reads_kd2 and foe.this_round.times_down | foe.carry_over:
        bout.column = KD2_COLUMN
    blow = ask(bout, me.side, check)
    cut_number = bout.cut_number
    points = max(0, wide(blow.points) + me.all_punches)
    me.heavy += 1
    me.this_round.points += points
    if bout.recording:
        event = last_event(bout)
        event.points, event.counter = points, counter
    foe.kd2_added |= blow.adds_kd2
    if blow.knocked_down and not _knockdown_stands(bout, me, foe, blow):
        me.this_round.points -= points
        miscall(bout, me.side, -points)
        (foe if counter else me).keeps_control = True
        _after_score(bout, me, foe, cut_number)
        return 0
    if bout.options.distress_chart and blow.killer_instinct and not bout.method:
        _look_for_distress(bout, foe, me)
    if not bout.method:
        _gain(bout, me, foe, blow)
        _after_score(bout, me, foe, cut_number)
    return points


@step
def _look_for_distress(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    check = checks.Distress(
        earlier_punches=me.times_hurt,
        times_down=me.this_round.times_down,
        fatigued=me.fatigued,
        killer_instinct=foe.instinct_until != 0,
    )
    me.times_hurt += 1
    if ask(bout, me.side, check).stopped:
        finish(bout, Method.TKO, foe.side)


@hot_step
def _gain(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, blow: BlowRecord) -> None:
    me.keeps_control = blow.keeps_control
    me.cf_bonus += blow.cf_bonus
    update_control(me, foe)
    cards = max(me.now.killer_instinct, blow.min_killer_instinct_cards)
    if blow.killer_instinct and cards and not me.instinct_until:
        me.instinct_until = bout.clock + cards
        tell(bout, EventKind.KILLER_INSTINCT, me.side, cards)


@step
def _knockdown_stands(
    bout: BoutRecord, me: FighterRecord, foe: FighterRecord, blow: BlowRecord
) -> bool:
    """The fighter falls. False if the referee takes it for a slip."""
    _fall(bout, foe, me)
    if blow.knockout_check:
        check = checks.Knockout(ko=foe.now.ko, kp=me.now.kp)
        if ask(bout, foe.side, check).knocked_out:
            finish(bout, Method.KO, me.side)
            return True
    count = wide(turn(bout, EventKind.COUNT, foe.side).count)
    tell(bout, EventKind.COUNT, foe.side, count)
    foe.kd2_added = True
    if count == FLASH_COUNT and bout.mistake.error == RefereeError.MISSES_FLASH_KNOCKDOWN:
        foe.times_down -= 1
        foe.this_round.times_down -= 1
        return False
    foe.counts += count
    _apply_three_knockdown_rule(bout, foe, me)
    return True


@step
def _fall(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    me.times_down += 1
    me.this_round.times_down += 1
    me.pin_bonus = foe.pin_bonus = 0
    update_control(me, foe)
    update_control(foe, me)
    tell(bout, EventKind.KNOCKDOWN, me.side)


@step
def _apply_three_knockdown_rule(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    if bout.options.three_knockdown_rule and me.this_round.times_down >= KNOCKDOWNS_THAT_STOP:
        finish(bout, Method.TKO, foe.side)


@step
def slip(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    tell(bout, EventKind.SLIP, me.side)
    if bout.mistake.error == RefereeError.CALLS_SLIP_KNOCKDOWN:
        foe.this_round.points += bout.mistake.points
        miscall(bout, foe.side, bout.mistake.points)
        _fall(bout, me, foe)
        _apply_three_knockdown_rule(bout, me, foe)
        if not bout.method:
            _after_score(bout, foe, me, NO_CUT)
