"""The odds from where a saved bout stands, and a corner's best order there."""

from itertools import product

from titlebout_engine.bout.arena import Arena
from titlebout_engine.bout.loader import KERNEL
from titlebout_engine.bout.matchup import fight_many, share
from titlebout_engine.bout.options import RoundOrders
from titlebout_engine.bout.requests import OddsRequest
from titlebout_engine.bout.results import Advice, Matchup, OrderOdds, Setup
from titlebout_engine.bout.saved import FIELD, with_orders
from titlebout_engine.bout.single import legal_orders, next_round
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Reason, Refusal
from titlebout_engine.ring.bout_terms import Side
from titlebout_engine.ring.deck import Deck


class SavedPosition:
    """A saved bout, from which others go on. It needs the compiled kernel."""

    def __init__(self, pack: Pack, deck: Deck, saved: Setup) -> None:
        self._pack, self._deck = pack, deck
        self._now = Arena(pack, deck, saved.options)
        self._now.replay(saved, KERNEL.load())
        # Cards that were not yet turned must tell the bouts nothing.
        self._saved = saved._replace(
            cards=saved.cards and saved.cards[: self._now.bout["cards_used"]]
        )

    def odds(self, asked: OddsRequest, job: Job, orders: RoundOrders | None = None) -> Matchup:
        saved = with_orders(self._saved, orders) if orders else self._saved
        arena = Arena(self._pack, self._deck, saved.options)
        arena.leave_open(saved, self._now.progress.played)
        # Odds are shown to players, so their setup has nothing of the saved bout's luck.
        shown = saved._replace(seed=asked.seed, bouts=asked.bouts, orders=(), cards=None)
        return fight_many(arena, shown, asked.threads, job)

    def advice(self, asked: OddsRequest, job: Job) -> Advice:
        side, other = asked.side.word, Side(sum(Side) - asked.side).word
        must_slug = self._now.bout["fighters"][asked.side - 1]["must_slug"]
        legal = legal_orders(next_round(self._now), getattr(self._saved, side), must_slug)
        if legal is None:
            raise Refusal.of(
                Reason.CONFLICTING_FIELDS, FIELD, "has no round left to give orders for"
            )
        found = []
        for tactic, style in product(legal.tactics, legal.styles or [None]):
            order = {f"{side}_tactic": tactic, f"{side}_style": style}
            odds = self.odds(asked, job, RoundOrders(legal.round, **order))  # type: ignore[arg-type]
            rest = share(odds.draws.count + odds.no_contests.count, odds.bouts)
            wins, losses = getattr(odds, f"{side}_wins"), getattr(odds, f"{other}_wins")
            found.append(OrderOdds(tactic, style, wins, losses, rest))
        found.sort(key=lambda each: each.losses.count - each.wins.count)
        return Advice(legal.round, tuple(found), asked.bouts, asked.seed or 0)
