"""Times a bulk method on requests whose replies are known beforehand."""

from collections.abc import Sequence

from google.protobuf.message import Message

from load.bench.measuring import h2load
from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Side
from load.harness.proof import counting, require
from load.harness.wire import call, path_of

STREAMS = 4


def bulk_side(
    bench: Bench,
    method: str,
    exchanges: Sequence[tuple[Message, Message]],
    *,
    calls: int,
    unit: str,
    units_a_call: int,
    unit_counter: str,
    streams: int = STREAMS,
) -> Side:
    """h2load repeats one request, so each run takes the next of the (request, reply) pairs."""
    path = path_of(method)

    def run(turn: int) -> float:
        request, expected = exchanges[turn % len(exchanges)]
        body = request.SerializeToString()
        with counting(bench.server, method, unit_counter, calls, calls * units_a_call):
            timed = h2load.drive(bench.server.address, path, body, calls, streams)
        reply = call(bench.channel, path, body)
        require(type(expected).FromString(reply) == expected, f"{method} gave a wrong reply")
        require(timed.mean_reply_bytes == len(reply), f"{method} gave replies of the wrong size")
        return timed.calls_a_second * units_a_call

    return Side(method, unit, run)
