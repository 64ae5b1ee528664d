"""What a bout and a matchup come to. The fields are those of the API's messages."""

from typing import Any, NamedTuple

from titlebout_engine.bout.options import (
    BoutOptions,
    Orders,
    Positive,
    Seed,
    TableCards,
    ThroughRound,
)
from titlebout_engine.checks.cuts import CutOutcome
from titlebout_engine.ring.bout_terms import EventKind, Method, Punch, Side
from titlebout_engine.ring.calls import BodyInjury, RefereeError, Verdict, Winner
from titlebout_engine.ring.cards import Card
from titlebout_engine.ring.deck import RingPosition
from titlebout_engine.ring.fighters import Fighter, Ratings, Style
from titlebout_engine.ring.tactics import Tactic


class Setup(NamedTuple):
    """All that decided a result. A bout's is a saved game; only a matchup's has `bouts`."""

    red: Fighter
    blue: Fighter
    edition: str
    options: BoutOptions
    seed: Seed | None
    fingerprint: str
    orders: Orders = ()
    cards: TableCards | None = None
    through_round: ThroughRound | None = None
    bouts: Positive | None = None


class Event(NamedTuple):
    kind: EventKind
    round: int
    elapsed_seconds: int
    clock: int
    fighter: Side | None
    cards: tuple[int, ...]
    chart: str
    rolls: tuple[int, ...]
    commentary: str = ""
    points: int = 0
    punch: Punch | None = None
    counter: bool = False
    count: int = 0  # type: ignore[assignment]
    position: RingPosition | None = None
    duration: int = 0
    judge: int = 0
    mistake: RefereeError | None = None
    # The table check behind the event, the cards that it read, and the outcome that the bout used.
    check: Any = None
    check_cards: tuple[Card, ...] = ()
    outcome: Any = None
    tactic: Tactic | None = None
    carried_out: bool = False
    trait: str = ""


class JudgedRound(NamedTuple):
    red: int
    blue: int


class JudgeCard(NamedTuple):
    rounds: tuple[JudgedRound, ...]
    red: int
    blue: int


class RoundSummary(NamedTuple):
    red_points: int
    blue_points: int
    red_times_down: int
    blue_times_down: int
    red_deductions: int
    blue_deductions: int


class PunchStatistics(NamedTuple):
    points: int
    thrown: int
    landed: int
    jabs: int
    hooks: int
    crosses: int
    combinations: int
    uppercuts: int
    heavy: int
    blocked: int
    counters: int


class LegalOrders(NamedTuple):
    round: int
    tactics: tuple[Tactic, ...]
    styles: tuple[Style, ...]
    may_retire: bool


class FighterState(NamedTuple):
    ratings: Ratings
    control: int
    style: Style
    endurance: int
    fatigued: bool
    injuries: tuple[CutOutcome, ...]
    cut_points: int
    warnings: int
    deductions: int
    times_down: int
    kd2_added: bool
    carry_over: bool
    punches: PunchStatistics
    injury_descriptions: tuple[str, ...] = ()
    legal_orders: LegalOrders | None = None
    active_traits: tuple[str, ...] = ()
    body_injuries: tuple[BodyInjury, ...] = ()


class NextCard(NamedTuple):
    purpose: EventKind
    fighter: Side | None
    chart: str
    on_the_clock: bool
    sentence: str


class Bout(NamedTuple):
    finished: bool
    winner: Winner | None
    method: Method | None
    verdict: Verdict | None
    round: int
    elapsed_seconds: int
    sentence: str
    scorecards: tuple[JudgeCard, ...]
    rounds: tuple[RoundSummary, ...]
    red: FighterState
    blue: FighterState
    events: tuple[Event, ...]
    next_card: NextCard | None
    cards_used: int
    setup: Setup
    last_round: int = 0
    notes: tuple[str, ...] = ()
    language: str = ""


class Share(NamedTuple):
    """A count, its fraction of all, and that fraction's 95% interval."""

    count: int  # type: ignore[assignment]
    fraction: float
    low: float
    high: float


class MethodShare(NamedTuple):
    method: Method
    all: Share
    red_wins: Share
    blue_wins: Share


class RoundShare(NamedTuple):
    round: int
    all: Share
    red_wins: Share
    blue_wins: Share


class Matchup(NamedTuple):
    bouts: int
    red_wins: Share
    blue_wins: Share
    draws: Share
    no_contests: Share
    methods: tuple[MethodShare, ...]
    rounds: tuple[RoundShare, ...]
    distance: Share
    mean_rounds: float
    mean_knockdowns: float
    setup: Setup
    notes: tuple[str, ...] = ()


class OrderOdds(NamedTuple):
    tactic: Tactic
    style: Style | None
    wins: Share
    losses: Share
    draws: Share


class Advice(NamedTuple):
    """A corner's chances with each order for one round, best first."""

    round: int
    orders: tuple[OrderOdds, ...]
    bouts: int
    seed: int
