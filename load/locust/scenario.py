"""What passes between the load test and its Locust process."""

from dataclasses import dataclass, field

from google.protobuf.message import Message


@dataclass(frozen=True)
class Scenario:
    method: str
    users: int
    exchanges: list[tuple[Message, Message]]
    """Each request with the reply that it must get."""
    units_a_call: int
    unit_counter: str


@dataclass
class Tally:
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    # Locust's own percentiles are rounded to whole milliseconds.
    milliseconds: list[float] = field(default_factory=list)
    failures: dict[str, int] = field(default_factory=dict)
