"""The engine's front door for bouts. NumPy is imported only when a bout is fought."""

import hashlib
import json
from collections.abc import Sequence

from titlebout_engine.bout.loader import KERNEL
from titlebout_engine.bout.options import DEFAULT_OPTIONS, BoutOptions, Play, RoundOrders
from titlebout_engine.bout.requests import BoutRequest, MatchupRequest, valid_bout, valid_matchup
from titlebout_engine.bout.results import Bout, Matchup, Setup
from titlebout_engine.charts.loader import DEFAULT_EDITION, load_pack
from titlebout_engine.charts.pack import Pack
from titlebout_engine.execution.jobs import Job
from titlebout_engine.ring.deck import ActionCard, validated_deck
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.generator import new_seed, output

# Raise this whenever code changes the bout or the tournament that some seed gives: the flow of
# play, a default option, seeding, pairing or a tie-break.
FLOW_VERSION = 1


def load_kernel(job: Job | None = None) -> None:
    """Compile the kernel, or read it from the cache, ahead of many bouts."""
    KERNEL.load(job.on_compile if job else None)


class Simulator:
    """Fights bouts under one edition, with one deck. Safe to share between threads."""

    fingerprint: str

    def __init__(
        self, edition: str | Pack = DEFAULT_EDITION, deck: Sequence[ActionCard] | None = None
    ) -> None:
        from titlebout_engine.rosters import house_deck

        self.pack = edition if isinstance(edition, Pack) else load_pack(edition)
        self.deck = house_deck() if deck is None else validated_deck(deck)
        # Whether a chart is on by default does not follow from its numbers.
        usual = DEFAULT_OPTIONS.resolved(self.pack)
        off = [name for name in ("clinch_chart", "condition_chart") if not getattr(usual, name)]
        rules = json.dumps([FLOW_VERSION, self.pack.fingerprint, self.deck, *off])
        self.fingerprint = hashlib.sha256(rules.encode()).hexdigest()[:16]

    def bout(
        self,
        red: Fighter,
        blue: Fighter,
        options: BoutOptions = DEFAULT_OPTIONS,
        *,
        seed: int | None = None,
        index: int | None = None,
        events: bool = False,
        events_from_round: int | None = None,
        through_round: int | None = None,
        orders: Sequence[RoundOrders] = (),
        cards: Sequence[int] | None = None,
        job: Job | None = None,
    ) -> Bout:
        """Fight one bout from a seed, from round seeds, or from the `cards` of a real table.

        With `index`, it is that bout of the matchup that had `seed`. Raises `Refusal`.
        """
        if events and events_from_round is None:
            events_from_round = 1
        play = Play(seed, index, events_from_round, through_round, orders, cards)  # type: ignore[arg-type]
        request = valid_bout(BoutRequest(red, blue, options, play))
        play, seed, job = request.play, request.play.seed, job or Job()
        job.advance()
        if play.cards is not None or play.seeded_by_round:
            seed = None
        elif seed is None:
            seed = new_seed()
        elif play.index is not None:
            seed = output(seed, play.index)
        from titlebout_engine.bout.single import fight_one

        kernel = KERNEL.without_waiting(job.on_compile)
        bout = fight_one(self.pack, self.deck, self._setup(request, seed), play, kernel)
        job.advance(1)
        return bout

    def matchup(
        self,
        red: Fighter,
        blue: Fighter,
        bouts: int,
        options: BoutOptions = DEFAULT_OPTIONS,
        *,
        seed: int | None = None,
        threads: int | None = None,
        job: Job | None = None,
    ) -> Matchup:
        """Fight one pair many times, on all cores unless told otherwise. Raises `Refusal`."""
        request = valid_matchup(MatchupRequest(red, blue, options, bouts, seed, threads))
        job = job or Job()
        job.advance()
        setup = self._setup(request, new_seed() if request.seed is None else request.seed)
        load_kernel(job)
        from titlebout_engine.bout.matchup import fight_many

        return fight_many(self.pack, self.deck, setup, request.bouts, request.threads, job)

    def _setup(self, request: BoutRequest | MatchupRequest, seed: int | None) -> Setup:
        options = request.options.resolved(self.pack)
        return Setup(request.red, request.blue, self.pack.id, options, seed, self.fingerprint)
