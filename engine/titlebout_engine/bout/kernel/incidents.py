"""Kernel: the injury card, the special-action card, and injuries between rounds."""

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask
from titlebout_engine.bout.kernel.fouls import deduct
from titlebout_engine.bout.kernel.judging import finish
from titlebout_engine.bout.kernel.punches import score_extra
from titlebout_engine.bout.kernel.ratings import add_modifier, size_up, update_ratings
from titlebout_engine.bout.kernel.records import (
    INJURY_BITS,
    INJURY_COLUMN,
    SPECIAL_COLUMN,
    BoutRecord,
    FighterRecord,
)
from titlebout_engine.bout.kernel.steps import at, step, wide
from titlebout_engine.ring.bout_terms import Method, Side
from titlebout_engine.ring.calls import FoulCall, SpecialActionKind
from titlebout_engine.ring.fighters import Style


@step
def _suffer(bout: BoutRecord, me: FighterRecord, kind: int, is_new: bool) -> None:
    """One injury's effects, until the bell."""
    hurt = bout.rules.injuries[at(kind)]
    if hurt.must_slug:
        if me.card.style == Style.SLUGGER:
            return
        me.must_slug, me.style = True, Style.SLUGGER.value
    add_modifier(bout, me, hurt.modifier if is_new else hurt.later)
    me.all_punches += hurt.all_punches
    me.two_point_punches += hurt.two_point_punches
    me.three_point_punches += hurt.three_point_punches


@step
def injury(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    bout.column = INJURY_COLUMN
    hurt = ask(bout, me.side, checks.Injury(carried=0))  # type: ignore[arg-type]
    if hurt.kind:
        victim, bit = foe if hurt.to_opponent else me, 1 << wide(hurt.kind)
        if not victim.injured & bit:
            _suffer(bout, victim, hurt.kind, True)
            red, blue = (me, foe) if me.side == Side.RED else (foe, me)
            size_up(bout, red, blue)
        victim.injured |= bit
        victim.newly_injured |= bit
        score_extra(bout, me, foe, hurt.points)
        score_extra(bout, foe, me, hurt.opponent_points)


@step
def rest_injured(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    """Before each round, injuries may stop the bout, and else take effect again."""
    rolled = wide(me.newly_injured & bout.rules.next_bell | bout.rules.each_bell)
    me.newly_injured = me.all_punches = me.two_point_punches = me.three_point_punches = 0
    for kind in range(INJURY_BITS):
        if me.injured >> kind & 1:
            _suffer(bout, me, kind, False)
            is_due = rolled >> kind & 1 != 0 and bout.round_number > 0 and bout.method == 0
            if is_due and ask(bout, me.side, checks.Injury(carried=kind)).stopped:  # type: ignore[arg-type]
                finish(bout, Method.TKO_INJURY, foe.side)


@step
def special_action(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    check = checks.SpecialAction(
        killer_instinct=me.instinct_until | foe.instinct_until != 0,
        angry=me.card.angry,
        foul=me.now.foul,
        higher_kp=me.now.kp > foe.now.kp,
        lower_kp=me.now.kp < foe.now.kp,
        earlier_hits=me.hits_on_break,
        cards_left=max(0, bout.bell - bout.clock - 1),
    )
    bout.column = SPECIAL_COLUMN
    what = ask(bout, me.side, check)
    if not what.kind:
        return
    add_modifier(bout, me, what.modifier)
    update_ratings(me, foe)
    me.hits_on_break += what.kind == SpecialActionKind.HIT_ON_BREAK
    me.warnings += what.call == FoulCall.WARNING
    if what.call == FoulCall.DEDUCTION:
        deduct(me)
    if what.ends_killer_instinct:
        me.instinct_until = foe.instinct_until = 0
    if what.kind == SpecialActionKind.EARLY_BELL:
        bout.bell = bout.clock
    score_extra(bout, me, foe, what.points)
    score_extra(bout, foe, me, what.opponent_points)
