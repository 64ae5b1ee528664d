"""What a tournament reports. The fields are those of the API's messages."""

from typing import Any, NamedTuple

from titlebout_engine.bout.results import Share
from titlebout_engine.ring.bout_terms import Method
from titlebout_engine.tournament.plan import Bracket


class Stage(NamedTuple):
    name: str
    bracket: Bracket | None = None


class TournamentBouts(NamedTuple):
    """The next bouts, as NumPy arrays with one entry for each. `scorecards` is bouts x 3 x 2."""

    number: Any
    seed: Any
    repeat: Any
    stage: Any
    red: Any
    blue: Any
    winner: Any
    method: Any
    round: Any
    scorecards: Any
    scheduled_rounds: Any = None


class Match(NamedTuple):
    stage: int
    position: int
    first: int
    second: int | None = None
    first_wins: int = 0
    second_wins: int = 0
    bouts: int = 0
    winner: int | None = None
    decided_by_seeding: bool = False


class Standing(NamedTuple):
    place: int
    entrant: int
    name: str
    nickname: str
    seeded: int
    wins: int
    losses: int
    draws: int
    no_contests: int
    stoppages: int
    byes: int
    points: float
    opponents_points: float
    titles: Share | None
    reached: tuple[Share, ...]
    group: int = 0
    group_place: int = 0
    group_points: float = 0


class TournamentResult(NamedTuple):
    standings: tuple[Standing, ...]
    bouts: int
    methods: dict[Method, int]


Update = TournamentBouts | Match | TournamentResult
