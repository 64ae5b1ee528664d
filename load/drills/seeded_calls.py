"""Seeded SDK calls of every kind, with their answers worked out in this process."""

import hashlib
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from google.protobuf.message import Message

from load.bench.measuring.fields import field
from load.harness.workload import Workload
from titlebout.toolkit import BlockingMethods, Updates
from titlebout_cli.backends.in_process import InProcess

_SEEDS = range(4)
_FIELD = field(16)
_RED, _BLUE = _FIELD[:2]


class SeededCall(NamedTuple):
    make: Callable[[BlockingMethods], Iterable[Message]]
    answer: bytes


class SeededCalls:
    def __init__(self) -> None:
        local, workload = InProcess(bouts=True), Workload(seed=6)

        def worked_out(make: Callable[..., Any], inputs: Iterable[Any]) -> list[SeededCall]:
            calls = [partial(make, given) for given in inputs]
            return [SeededCall(call, digest(call(local))) for call in calls]

        self.by_method = {
            "Resolve": worked_out(_check, workload.checks(46)),
            "ResolveBatch": worked_out(_batch, [workload.batch().checks for _ in range(2)]),
            "SimulateBout": worked_out(_bout, _SEEDS),
            "SimulateMatchup": worked_out(_matchup, _SEEDS),
            "RunTournament": worked_out(_tournament, _SEEDS),
        }
        self.long_stream_answer = digest(contents(long_stream(local)))


def digest(messages: Iterable[Message]) -> bytes:
    whole = hashlib.sha256()
    for message in messages:
        whole.update(message.SerializeToString(deterministic=True))
    return whole.digest()


def long_stream(client: BlockingMethods) -> Updates:
    """About 12 MB of results, which is far more than a client and a proxy read ahead."""
    return client.tournament_updates(
        field(70), format="round robin", bouts_per_pairing=99, rounds=1, bouts=True, seed=0
    )


def contents(updates: Iterable[Any]) -> Iterable[Message]:
    """A stream's updates, without those that depend on the clock.

    Encoded lists join into one, so that it does not matter where the updates split them.
    """
    for update in updates:
        if (kind := update.WhichOneof("update")) != "progress":
            yield getattr(update, kind)


def _check(check: Any, client: BlockingMethods) -> Iterable[Message]:
    return [client.resolve(check)]


def _batch(checks: Any, client: BlockingMethods) -> Iterable[Message]:
    return client.resolve_batch(checks)


def _bout(seed: int, client: BlockingMethods) -> Iterable[Message]:
    return [client.bout(_RED, _BLUE, seed=seed)]


def _matchup(seed: int, client: BlockingMethods) -> Iterable[Message]:
    return [client.matchup(_RED, _BLUE, 2_000, seed=seed)]


def _tournament(seed: int, client: BlockingMethods) -> Iterable[Message]:
    return contents(
        client.tournament_updates(
            _FIELD, format="swiss", bouts_per_pairing=9, bouts=True, seed=seed
        )
    )
