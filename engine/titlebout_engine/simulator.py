"""The engine's front door for bouts. NumPy is imported only when a bout is fought."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from titlebout_engine.bout.commentary.languages import SHIPPED_LANGUAGES, Languages
from titlebout_engine.bout.loader import KERNEL
from titlebout_engine.bout.options import (
    UNSET,
    BoutOptions,
    PlayOptions,
    RoundOrders,
    seeded_by_round,
)
from titlebout_engine.bout.requests import (
    BoutRequest,
    MatchupRequest,
    OddsRequest,
    consistent,
    valid_bout,
    valid_matchup,
)
from titlebout_engine.bout.results import Advice, Bout, Matchup, Setup
from titlebout_engine.bout.saved import continued, valid_save
from titlebout_engine.charts.loader import DEFAULT_EDITION, load_pack
from titlebout_engine.charts.pack import Pack, digest
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Reason, Refusal
from titlebout_engine.ring.bout_terms import EventDetail, Side
from titlebout_engine.ring.deck import USUAL_FIELDS, ActionCard, validated_deck
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.generator import new_seed, output
from titlebout_engine.validation.hints import validated

if TYPE_CHECKING:
    from titlebout_engine.bout.arena import Arena
    from titlebout_engine.bout.events import EventLog
    from titlebout_engine.bout.odds import SavedPosition

# Raise this whenever code changes the bout or the tournament that some seed gives: the flow of
# play, a default option, seeding, pairing or a tie-break.
FLOW_VERSION = 1
WHAT_DECIDES_A_BOUT = "the pack, the deck or the flow of play"
# The bouts that advice fights for each order, unless told otherwise.
ADVICE_BOUTS = 10_000
_FAULT_SHOWN = 1_000


def load_kernel(job: Job | None = None) -> None:
    """Compile the kernel, or read it from the cache, ahead of many bouts."""
    KERNEL.load(job.on_compile if job else None)


def bout_fingerprint(pack: Pack, deck: Sequence[ActionCard]) -> str:
    # Whether a chart is on by default does not follow from its numbers.
    usual = UNSET.resolved(pack)
    off = [name for name in ("clinch_chart", "condition_chart") if not getattr(usual, name)]
    return digest([FLOW_VERSION, pack.fingerprint, [card[:USUAL_FIELDS] for card in deck], *off])


def with_columns(fingerprint: str, deck: Sequence[ActionCard]) -> str:
    """The fingerprint of a bout with injuries or special actions, which reads the whole cards."""
    columns = [card[USUAL_FIELDS:] for card in deck]
    is_plain = all(each is None for card in columns for each in card)
    return fingerprint if is_plain else digest([fingerprint, columns])


class Simulator:
    """Fights bouts under one edition, with one deck. Safe to share between threads."""

    fingerprint: str

    def __init__(
        self,
        edition: str | Pack = DEFAULT_EDITION,
        deck: Sequence[ActionCard] | None = None,
        languages: Languages = SHIPPED_LANGUAGES,
    ) -> None:
        from titlebout_engine.rosters import house_deck

        self.pack = edition if isinstance(edition, Pack) else load_pack(edition)
        self.deck = house_deck() if deck is None else validated_deck(deck)
        self.languages = languages
        self.fingerprint = bout_fingerprint(self.pack, self.deck)
        self._fault = next((card.fault[:_FAULT_SHOWN] for card in self.deck if card.fault), "")

    @cached_property
    def whole_deck_fingerprint(self) -> str:
        return with_columns(self.fingerprint, self.deck)

    def fingerprint_for(self, options: BoutOptions) -> str:
        """That of a bout with these options. Raises `Refusal` if they read a faulty column."""
        for name in ("injuries", "special_actions"):
            asked = getattr(options, name, None)
            if self.pack.options.get(name) if asked is None else asked:
                if self._fault:
                    raise Refusal.of(Reason.INVALID_FILE, "deck", self._fault)
                return self.whole_deck_fingerprint
        return self.fingerprint

    def options(self, **changes: Any) -> BoutOptions:
        """The options that a bout with these changes has. Raises `Refusal`."""
        return validated(BoutOptions(**changes)).resolved(self.pack)

    def bout(
        self,
        red: Fighter,
        blue: Fighter,
        options: BoutOptions | None = None,
        *,
        seed: int | None = None,
        index: int | None = None,
        events: bool = False,
        events_from_round: int | None = None,
        through_round: int | None = None,
        orders: Sequence[RoundOrders] = (),
        cards: Sequence[int] | None = None,
        event_detail: EventDetail | None = None,
        language: str = "",
        job: Job | None = None,
    ) -> Bout:
        """Fight one bout from a seed, from round seeds, or from the `cards` of a real table.

        With `index`, it is that bout of the matchup that had `seed`. Raises `Refusal`.
        """
        play: Any = seed, index, events_from_round, through_round, orders, cards, event_detail
        request = BoutRequest(
            red, blue, UNSET if options is None else options, PlayOptions._make((*play, language))
        )
        return self._fight(valid_bout(request, self.pack), events, job or Job())

    def resume(
        self,
        saved: Setup,
        *,
        events: bool = False,
        events_from_round: int | None = None,
        through_round: int | None = None,
        orders: Sequence[RoundOrders] = (),
        cards: Sequence[int] | None = None,
        event_detail: EventDetail | None = None,
        language: str = "",
        job: Job | None = None,
    ) -> Bout:
        """The bout that had this `setup`, and on from there with more orders, cards or rounds."""
        saved, job = self._saved(saved), job or Job()
        more: Any = None, None, events_from_round, through_round, orders, cards, event_detail
        play = continued(
            saved, PlayOptions._make((*more, language)), lambda: self._replayed(saved, job).progress
        )
        request = consistent(BoutRequest(saved.red, saved.blue, saved.options, play))
        return self._fight(request, events, job)

    def matchup(
        self,
        red: Fighter,
        blue: Fighter,
        bouts: int,
        options: BoutOptions | None = None,
        *,
        seed: int | None = None,
        threads: int | None = None,
        job: Job | None = None,
    ) -> Matchup:
        """Fight one pair many times, on all cores unless told otherwise. Raises `Refusal`."""
        options = UNSET if options is None else options
        request = valid_matchup(MatchupRequest(red, blue, options, bouts, seed, threads), self.pack)
        job = job or Job()
        job.advance()
        setup = self._setup(request, _or_new(request.seed))._replace(bouts=request.bouts)
        load_kernel(job)
        from titlebout_engine.bout.arena import Arena
        from titlebout_engine.bout.matchup import fight_many

        return fight_many(Arena(self.pack, self.deck, setup.options), setup, request.threads, job)

    def odds(
        self,
        saved: Setup,
        bouts: int,
        *,
        seed: int | None = None,
        threads: int | None = None,
        job: Job | None = None,
    ) -> Matchup:
        """Fight the rest of a saved bout many times, with fresh luck from `seed`."""
        asked, job = validated(OddsRequest(bouts, _or_new(seed), threads)), job or Job()
        return self._position(saved, job).odds(asked, job)

    def advice(
        self,
        saved: Setup,
        side: Side,
        bouts: int = ADVICE_BOUTS,
        *,
        seed: int | None = None,
        threads: int | None = None,
        job: Job | None = None,
    ) -> Advice:
        """A corner's chances with each order for the next round, all with the same luck."""
        asked, job = validated(OddsRequest(bouts, _or_new(seed), threads, side)), job or Job()
        return self._position(saved, job).advice(asked, job)

    def _fight(self, request: BoutRequest, events: bool, job: Job) -> Bout:
        play, seed = request.play, request.play.seed
        catalogue = self.languages.catalogue(play.language, job)
        job.advance()
        if (events or play.event_detail) and play.events_from_round is None:
            play = play._replace(events_from_round=1)
        if play.cards is not None or seeded_by_round(play.orders):
            seed = None
        elif seed is None:
            seed = new_seed()
        elif play.index is not None:
            seed = output(seed, play.index)
        from titlebout_engine.bout.single import report

        setup = self._setup(
            request, seed, tuple(sorted(play.orders)), play.cards, play.through_round
        )
        bout, log = report(
            self._replayed(setup, job, play.events_from_round is not None), setup, play, catalogue
        )
        job.advance(1)
        return bout._replace(events=self.events_of(log))

    def events_of(self, log: "EventLog") -> Any:
        """What a bout has as its `events`. A subclass may keep them in another form."""
        return log.events()

    def _setup(self, request: BoutRequest | MatchupRequest, seed: int | None, *play: Any) -> Setup:
        red, blue, options = request.red, request.blue, request.options
        return Setup(red, blue, self.pack.id, options, seed, self.fingerprint_for(options), *play)

    def _saved(self, setup: Setup) -> Setup:
        return valid_save(setup, self.pack, self.fingerprint_for(getattr(setup, "options", UNSET)))

    def _replayed(self, setup: Setup, job: Job, recording: bool = False) -> "Arena":
        from titlebout_engine.bout.arena import ReusedArena

        if KERNEL.compiled is None:
            job.expect_delay()
        arena = ReusedArena(self.pack, self.deck, setup.options, job)
        arena.replay(setup, KERNEL.without_waiting(job.on_compile), recording)
        return arena

    def _position(self, setup: Setup, job: Job) -> "SavedPosition":
        saved = self._saved(setup)
        job.advance()
        load_kernel(job)
        from titlebout_engine.bout.odds import SavedPosition

        return SavedPosition(self.pack, self.deck, saved)


def _or_new(seed: int | None) -> int:
    return new_seed() if seed is None else seed
