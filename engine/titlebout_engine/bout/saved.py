"""Saved games: a `Setup` that comes back, alone or with what is to happen next."""

from collections.abc import Callable, Iterator
from typing import Any

from titlebout_engine.bout.options import MAX_ROUNDS, Play, RoundOrders, seeded_by_round
from titlebout_engine.bout.requests import BoutRequest, valid_bout
from titlebout_engine.bout.results import Setup
from titlebout_engine.faults import Fault, Reason, Refusal, quoted
from titlebout_engine.ring.tactics import Tactic
from titlebout_engine.validation.hints import validated

FIELD = "resume"


def valid_save(setup: Setup, edition: str, fingerprint: str) -> Setup:
    """A bout's setup that a simulator with this edition and fingerprint can go on with."""
    try:
        if not isinstance(setup, Setup):
            raise Refusal.of(Reason.UNKNOWN_VALUE, "", f"is {quoted(setup)}; must be a Setup")
        if setup.fingerprint not in ("", fingerprint):
            what = f"the pack ({edition}), the deck or the flow of play"
            message = f"differs from {fingerprint}: {what} is not the saved bout's"
            raise Refusal.of(
                Reason.FINGERPRINT_MISMATCH, "fingerprint", message, fingerprint=fingerprint
            )
        if setup.bouts is not None:
            message = "is set, so this is a matchup's setup; only a bout can be resumed"
            raise Refusal.of(Reason.CONFLICTING_FIELDS, "bouts", message)
        play = Play(setup.seed, None, None, setup.through_round, setup.orders, setup.cards)
        red, blue, options, play = valid_bout(
            BoutRequest(setup.red, setup.blue, setup.options, play)
        )
        if play.seed is None and play.cards is None and not seeded_by_round(play.orders):
            message = "is missing; a saved bout has its seed, its round seeds or its cards"
            raise Refusal.of(Reason.MISSING_FIELD, "seed", message)
    except Refusal as refusal:
        raise refusal.under(FIELD) from None
    saved = play.orders, play.cards, play.through_round
    return Setup(red, blue, edition, options, play.seed, fingerprint, *saved)


def continued(saved: Setup, more: Play, rounds_played: Callable[[], int]) -> Play:
    """The saved play, followed by more. It costs a bout to count the played rounds."""
    more, before = validated(more), {orders.round: orders for orders in saved.orders}
    after = [_laid_over(before.get(orders.round), orders) for orders in more.orders]
    rounds = [orders.round for orders in after]
    first = min([*rounds, MAX_ROUNDS + 1 if more.through_round is None else more.through_round + 1])
    may_change = first <= _or_all(saved.through_round) or _changes_luck(saved, more)
    if may_change and (faults := list(_changes(saved, more, after, rounds_played()))):
        raise Refusal(faults)
    through_round = more.through_round
    if through_round is None and saved.through_round is not None and not more.cards:
        through_round = max([saved.through_round, *rounds])
    return more._replace(
        seed=saved.seed,
        through_round=through_round,
        # The new ones come first, so that a fault in one is named by its place in the request.
        orders=(*after, *(orders for orders in saved.orders if orders.round not in rounds)),
        cards=saved.cards if more.cards is None else (*(saved.cards or ()), *more.cards),
    )


def with_orders(saved: Setup, orders: RoundOrders) -> Setup:
    others = {each.round: each for each in saved.orders}
    others[orders.round] = _laid_over(others.get(orders.round), orders)
    return saved._replace(orders=tuple(others.values()))


def _or_all(through_round: int | None) -> int:
    return MAX_ROUNDS if through_round is None else through_round


def _laid_over(old: RoundOrders | None, new: RoundOrders) -> RoundOrders:
    return RoundOrders._make(a if b is None else b for a, b in zip(old or new, new, strict=True))


def _changes_luck(saved: Setup, more: Play) -> bool:
    return seeded_by_round(more.orders) and not seeded_by_round(saved.orders)


def _changes(saved: Setup, more: Play, after: list[RoundOrders], played: int) -> Iterator[Fault]:
    def refused(field: str, message: str) -> Fault:
        return Fault(Reason.CONFLICTING_FIELDS, field, message)

    before = {orders.round: orders for orders in saved.orders}
    for index, orders in enumerate(after):
        was = before.get(orders.round, RoundOrders(orders.round))
        if orders.round <= played and _in_force(saved, orders) != _in_force(saved, was):
            yield refused(f"orders[{index}]", f"would change round {orders.round}, which is played")
    if played and _changes_luck(saved, more):
        yield refused("orders", "have round seeds, but the saved bout was not played with them")
    if more.through_round is not None and more.through_round < played:
        yield refused("through_round", f"is {more.through_round}, but round {played} is played")


def _in_force(saved: Setup, orders: RoundOrders) -> RoundOrders:
    """So that an order which only repeats what held anyway is no change."""
    standing: dict[str, Any] = {}
    for side, fighter in (("red", saved.red), ("blue", saved.blue)):
        standing[f"{side}_style"] = getattr(saved.options, f"{side}_style") or fighter.style
        standing[f"{side}_tactic"] = getattr(saved.options, f"{side}_tactic") or Tactic.NONE
    return _laid_over(RoundOrders(orders.round, **standing), orders)
