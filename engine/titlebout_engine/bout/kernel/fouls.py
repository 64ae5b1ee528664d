"""Kernel: a foul card."""

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask
from titlebout_engine.bout.kernel.dealing import tell
from titlebout_engine.bout.kernel.injuries import check_cut
from titlebout_engine.bout.kernel.judging import finish
from titlebout_engine.bout.kernel.records import BoutRecord, FighterRecord
from titlebout_engine.bout.kernel.steps import hot_step, step, wide
from titlebout_engine.ring.bout_terms import EventKind, Method
from titlebout_engine.ring.calls import FoulCall, FoulKind, RefereeError


@hot_step
def miscall(bout: BoutRecord, side: int, points: int = 0) -> None:
    """The referee's mistake for this round takes effect."""
    tell(bout, EventKind.MISCALL, side, bout.mistake.error, points)
    if bout.mistake.once:
        bout.mistake = bout.no_mistake


@step
def foul(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    if me.instinct_until and bout.options.ignore_fouls_in_killer_instinct:
        tell(bout, EventKind.LULL, me.side)
        return
    mistake = bout.mistake
    referee = mistake.acts_as if mistake.acts_as else bout.referee
    check = checks.Foul(
        rating=me.now.foul,
        referee=referee,
        year=bout.options.year,
        warnings=me.warnings,
        angry=me.card.angry,
        deductions=None,
        trait_modifier=me.foul_roll,
    )
    ruling = ask(bout, me.side, check)
    call, kind = wide(ruling.call), ruling.kind
    if call != FoulCall.WARNING and call != FoulCall.DEDUCTION:
        return
    if not kind:
        kind = ask(bout, me.side, checks.FoulType(style=me.style)).kind
    if mistake.error == RefereeError.IGNORES_LOW_BLOWS and kind == FoulKind.LOW_BLOW:
        miscall(bout, me.side)
        return
    favoured = mistake.error == RefereeError.FAVORS_NAMED_FIGHTER
    if call == FoulCall.DEDUCTION and favoured and me.card.overall > foe.card.overall:
        miscall(bout, me.side)
        bout.mistake, call = bout.no_mistake, FoulCall.WARNING.value
    if call == FoulCall.WARNING:
        _warn(bout, me, foe)
    elif _deduction_disqualifies(bout, me, referee):
        finish(bout, Method.DISQUALIFICATION, foe.side)
        return
    if kind == FoulKind.HEAD_BUTT:
        check_cut(bout, foe, me, butt=True, on_purpose=call == FoulCall.DEDUCTION)


@step
def _warn(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> None:
    me.warnings += 1
    if bout.mistake.error == RefereeError.LOVES_SPOTLIGHT:
        me.endurance += bout.mistake.endurance
        foe.endurance += bout.mistake.endurance
        if me.instinct_until:
            me.instinct_until += bout.mistake.killer_instinct_cards
        miscall(bout, me.side)


@hot_step
def deduct(me: FighterRecord) -> None:
    me.deductions += 1
    me.this_round.deductions += 1


@step
def _deduction_disqualifies(bout: BoutRecord, me: FighterRecord, referee: int) -> bool:
    deduct(me)
    check = checks.Disqualification(referee=referee, deduction=me.deductions)  # type: ignore[arg-type]
    if ask(bout, me.side, check).disqualified:
        return True
    if not bout.options.reactions:
        return False
    reaction = ask(bout, me.side, checks.Reaction(deduction=me.deductions))
    if reaction.extra_deduction:
        deduct(me)
    return bool(reaction.disqualified)
