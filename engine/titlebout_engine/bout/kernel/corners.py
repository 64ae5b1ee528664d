"""Kernel: the corners' tactics, and the computer's choice of one."""

from titlebout_engine import checks
from titlebout_engine.bout.kernel.asking import ask
from titlebout_engine.bout.kernel.ratings import add_modifier, on_card
from titlebout_engine.bout.kernel.records import UNRATED, BoutRecord, FighterRecord
from titlebout_engine.bout.kernel.steps import at, hot_step, step, wide
from titlebout_engine.ring.bout_terms import Side
from titlebout_engine.ring.cards import JUDGES
from titlebout_engine.ring.fighters import Style
from titlebout_engine.ring.tactics import Situation, Tactic

# Each of these rolls has an output of the round's seed to itself, by side. So no order moves any
# other card, and advice can try each order with the same luck.
_PLAN_OUTPUT = 2_000
_TACTIC_OUTPUT = 2_002


@hot_step
def chosen_style(style: int, tactic: int, me: FighterRecord, foe: FighterRecord) -> int:
    """Without an order, the computer boxes if the opponent does worse against boxers."""
    style = style if style else wide(me.card.usual_style)
    if style or tactic != Tactic.COMPUTER or me.card.style != Style.EITHER:
        return style
    ratings = on_card(foe)
    boxes = ratings.control_vs_boxers < ratings.control_vs_sluggers
    return Style.BOXER.value if boxes else Style.SLUGGER.value


@step
def follow_tactics(
    bout: BoutRecord, red: FighterRecord, blue: FighterRecord, reds: int, blues: int
) -> None:
    reds = _chosen_tactic(bout, red, blue, reds)
    blues = _chosen_tactic(bout, blue, red, blues)
    _try_tactic(bout, red, reds, blues)
    _try_tactic(bout, blue, blues, reds)
    bout.random_cards = 0


@hot_step
def _chosen_tactic(bout: BoutRecord, me: FighterRecord, foe: FighterRecord, ordered: int) -> int:
    if ordered != Tactic.COMPUTER:
        return ordered
    bout.random_cards = _PLAN_OUTPUT + me.side - 1
    return wide(ask(bout, me.side, checks.ComputerPlan(situation=_situation(bout, me, foe))).tactic)


@hot_step
def _try_tactic(bout: BoutRecord, me: FighterRecord, mine: int, theirs: int) -> None:
    if mine == Tactic.NONE:
        return
    rating = me.card.strategy[at(mine - Tactic.INSIDE.value)]
    check = checks.Tactic(
        tactic=mine,  # type: ignore[arg-type]
        rating=max(0, (bout.rules.unrated if rating == UNRATED else rating) + me.tactic_rating),
        trainer=me.trainer,
        opponent_tactic=theirs,  # type: ignore[arg-type]
    )
    bout.random_cards = _TACTIC_OUTPUT + me.side - 1
    add_modifier(bout, me, ask(bout, me.side, check).modifier)


@hot_step
def _situation(bout: BoutRecord, me: FighterRecord, foe: FighterRecord) -> Situation:
    plan, lead = bout.rules.plan, wide(0)
    for judge in range(JUDGES):
        lead += bout.totals[judge, 0] - bout.totals[judge, 1]
    lead *= 100 if me.side == Side.RED else -100
    rounds_left = bout.last_round - bout.round_number + 1
    if abs(lead) >= JUDGES * (100 * wide(plan.safe_lead) + plan.safe_lead_percent * rounds_left):
        return Situation.SAFE if lead > 0 else Situation.BEATEN
    if me.carry_over or foe.previous_points >= plan.hurt_points:
        return Situation.HURT
    if foe.carry_over or me.previous_points >= plan.hurt_points:
        return Situation.OPPONENT_HURT
    if me.endurance <= plan.tiring_endurance:
        return Situation.TIRING
    if foe.endurance <= plan.tiring_endurance:
        return Situation.OPPONENT_TIRING
    return Situation.LEVEL
