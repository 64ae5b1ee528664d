"""All that is kept of one game."""

from dataclasses import dataclass, field
from time import time
from typing import Any

from titlebout.v1 import game_service_pb2 as pb
from titlebout.v1.bouts_pb2 import RoundOrders, Setup

# As they begin the names of fields.
SIDES = RED, BLUE = "red", "blue"


@dataclass(kw_only=True)
class Record:
    """Each field is a column. Enums are the API's, and times are seconds since 1970."""

    id: str
    # The database counts the games, in the order of their making.
    number: int | None = None
    version: int = 1
    request_hash: bytes | None = None
    invitation: str | None = None
    red_player: str | None
    blue_player: str | None = None
    # Unspecified between two people.
    level: Any = pb.LEVEL_UNSPECIFIED
    blue_is_fixed: bool = False
    state: Any = pb.GAME_STATE_WAITING
    winner: Any = 0
    ending: Any = pb.GAME_ENDING_UNSPECIFIED
    # The played rounds, without the deck. Until blue has joined, its options are as they were sent.
    setup: Setup
    # For the coming round. A corner that has given its order has a tactic here.
    orders: RoundOrders = field(default_factory=RoundOrders)
    red_misses: int = 0
    blue_misses: int = 0
    turn_seconds: float
    created: float
    # When it must go on without whoever it waits for.
    due: float | None = None
    ended: float | None = None
    # Among the finished games, in the order of their ends.
    place: int | None = None

    def __post_init__(self) -> None:
        # The columns as the database has them.
        self.stored: dict[str, Any] = {}

    @property
    def played(self) -> int:
        return sum(not orders.retires for orders in self.setup.orders)

    @property
    def has_deadline(self) -> bool:
        return self.state == pb.GAME_STATE_PLAYING and not self.level

    @property
    def is_overdue(self) -> bool:
        return self.due is not None and self.due <= time()

    def side_of(self, player: str) -> str | None:
        return RED if player == self.red_player else BLUE if player == self.blue_player else None

    def has_ordered(self, side: str) -> bool:
        return bool(getattr(self.orders, f"{side}_tactic"))
