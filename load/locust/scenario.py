"""What passes between the load test and its Locust process."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from google.protobuf.message import Message


class Exchange(NamedTuple):
    """A request, the reply that it must get, and the units that the server must count."""

    method: str
    request: Message
    reply: Message
    units: int


@dataclass(frozen=True)
class Scenario:
    name: str
    users: int
    visits: list[list[Exchange]]
    """A user picks one, and makes its calls in order."""
    unit_counter: str
    locustfile: str = "locustfile.py"
    # Those that it calls, if its visits do not say.
    methods: tuple[str, ...] = ()


@dataclass
class Tally:
    seconds: float = 0.0
    cpu_seconds: float = 0.0
    units: int = 0
    # Locust's own percentiles are rounded to whole milliseconds.
    milliseconds: list[float] = field(default_factory=list)
    failures: Counter[str] = field(default_factory=Counter)
