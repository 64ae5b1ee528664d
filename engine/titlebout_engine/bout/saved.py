"""Saved games: a `Setup` that comes back, alone or with what is to happen next."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from titlebout_engine.bout.options import (
    MAX_ROUNDS,
    PlayOptions,
    RoundOrders,
    TableCards,
    seeded_by_round,
)
from titlebout_engine.bout.requests import BoutRequest, valid_bout
from titlebout_engine.bout.results import Setup
from titlebout_engine.charts.pack import Pack
from titlebout_engine.faults import Fault, Reason, Refusal, quoted
from titlebout_engine.ring.fighters import Style, styles_of, usual_style
from titlebout_engine.ring.tactics import Tactic
from titlebout_engine.validation.hints import validated, validated_value

FIELD = "resume"


class BoutProgress(NamedTuple):
    played: int
    # The rounds whose orders have had their effect: after a retirement, one more than were played.
    decided: int
    finished: bool
    waits_for_a_card: bool


def valid_save(setup: Setup, pack: Pack, fingerprint: str) -> Setup:
    """A bout's setup that a simulator with this pack and fingerprint can go on with."""
    try:
        if not isinstance(setup, Setup):
            raise Refusal.of(Reason.UNKNOWN_VALUE, "", f"is {quoted(setup)}; must be a Setup")
        if setup.fingerprint not in ("", fingerprint):
            what = f"the pack ({pack.id}), the deck or the flow of play"
            message = f"differs from {fingerprint}: {what} is not the saved bout's"
            raise Refusal.of(
                Reason.FINGERPRINT_MISMATCH, "fingerprint", message, fingerprint=fingerprint
            )
        if not setup.fingerprint and setup.through_round != 0 and setup.cards != ():
            message = "is missing; without it, the played rounds could come out otherwise"
            raise Refusal.of(Reason.MISSING_FIELD, "fingerprint", message)
        if setup.bouts is not None:
            message = "is set, so this is a matchup's setup; only a bout can be resumed"
            raise Refusal.of(Reason.CONFLICTING_FIELDS, "bouts", message)
        play = PlayOptions(setup.seed, None, None, setup.through_round, setup.orders, setup.cards)
        red, blue, options, play = valid_bout(
            BoutRequest(setup.red, setup.blue, setup.options, play), pack
        )
        if play.seed is None and play.cards is None and not seeded_by_round(play.orders):
            message = "is missing; a saved bout has its seed, its round seeds or its cards"
            raise Refusal.of(Reason.MISSING_FIELD, "seed", message)
        if play.seed is not None and seeded_by_round(play.orders):
            message = "is given beside round seeds; a saved bout has one or the other"
            raise Refusal.of(Reason.CONFLICTING_FIELDS, "seed", message)
    except Refusal as refusal:
        raise refusal.under(FIELD) from None
    saved = play.orders, play.cards, play.through_round
    return Setup(red, blue, pack.id, options, play.seed, fingerprint, *saved)


def continued(saved: Setup, more: PlayOptions, replay: Callable[[], BoutProgress]) -> PlayOptions:
    """The saved play, followed by more. It is replayed only if its stop does not tell enough."""
    more, before = validated(more), {orders.round: orders for orders in saved.orders}
    after = [_laid_over(before.get(orders.round), orders) for orders in more.orders]
    rounds, stop, asked = (
        [orders.round for orders in after],
        saved.through_round,
        more.through_round,
    )
    first_touched = min([*rounds, MAX_ROUNDS + 1 if asked is None else asked + 1])
    may_be_played = MAX_ROUNDS if stop is None else stop
    if first_touched <= may_be_played or more.cards or _changes_luck(saved, more):
        progress = replay()
        if faults := list(_changes(saved, more, after, progress)):
            raise Refusal(faults)
        if progress.finished:
            stop = asked = None
        elif more.cards and not progress.waits_for_a_card and max([0, *rounds]) <= may_be_played:
            stop = None  # The cards lead past it.
    if asked is None and stop is not None:
        asked = max([stop, *rounds])
    return more._replace(
        seed=saved.seed,
        through_round=asked,
        # The new ones come first, so that a fault in one is named by its place in the request.
        orders=(*after, *(orders for orders in saved.orders if orders.round not in rounds)),
        cards=saved.cards if more.cards is None else _all_cards(saved, more.cards),
    )


def with_orders(saved: Setup, orders: RoundOrders) -> Setup:
    others = {each.round: each for each in saved.orders}
    others[orders.round] = _laid_over(others.get(orders.round), orders)
    return saved._replace(orders=tuple(others.values()))


def _all_cards(saved: Setup, more: TableCards) -> TableCards:
    cards: TableCards = validated_value(TableCards, (*(saved.cards or ()), *more), "cards")
    return cards


def _laid_over(old: RoundOrders | None, new: RoundOrders) -> RoundOrders:
    if old is None:
        return new
    return RoundOrders._make(a if b is None else b for a, b in zip(old, new, strict=True))


def _changes_luck(saved: Setup, more: PlayOptions) -> bool:
    return seeded_by_round(more.orders) and not seeded_by_round(saved.orders)


def _changes(
    saved: Setup, more: PlayOptions, after: list[RoundOrders], at: BoutProgress
) -> Iterator[Fault]:
    def refused(field: str, message: str) -> Fault:
        return Fault(Reason.CONFLICTING_FIELDS, field, message)

    before = {orders.round: orders for orders in saved.orders}
    for index, orders in enumerate(after):
        was = before.get(orders.round, RoundOrders(orders.round))
        if orders.round <= at.decided and _in_force(saved, orders) != _in_force(saved, was):
            yield refused(
                f"orders[{index}]", f"would change round {orders.round}, which is decided"
            )
    if at.played and _changes_luck(saved, more):
        yield refused("orders", "have round seeds, but the saved bout was not played with them")
    if more.through_round is not None and more.through_round < at.played:
        yield refused("through_round", f"is {more.through_round}, but round {at.played} is played")


def _in_force(saved: Setup, orders: RoundOrders) -> RoundOrders:
    """So that an order which only repeats what held anyway is no change."""
    usual: dict[str, Any] = {}
    for side, fighter in (("red", saved.red), ("blue", saved.blue)):
        style, tactic = f"{side}_style", f"{side}_tactic"
        usual[tactic] = (
            getattr(orders, tactic)
            or getattr(saved.options, tactic)
            or fighter.tactic
            or Tactic.NONE
        )
        is_chosen = fighter.style is Style.EITHER and usual[tactic] is Tactic.COMPUTER
        unordered = None if is_chosen else styles_of(fighter)[-1]
        usual[style] = getattr(saved.options, style) or usual_style(fighter) or unordered
    return _laid_over(RoundOrders(orders.round, **usual), orders)
