"""The plans of `AdjudicationService`."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import wraps
from typing import Any

from titlebout._calls.plans import Call, CallPlan, ClientMethod, P
from titlebout._calls.splitting import in_batches, in_pieces
from titlebout._errors import Fault, TitleBoutError
from titlebout._requests.defaults import new_seed
from titlebout._requests.fields import filled, listed, misfit
from titlebout.v1 import adjudication_pb2 as wire
from titlebout.v1.charts_pb2 import Chart, Edition

# The server's default limit. A server with a lower one says so, and the pieces shrink.
_LOOK_UP_ROLLS = 1_000_000


def resolve(check: wire.Check, *, timeout: float | None = None) -> CallPlan[wire.Ruling]:
    """Resolves one check."""
    request = filled(wire.ResolveRequest(), check=check)
    _fix_seed(request.check)
    reply: wire.ResolveResponse = yield Call("Resolve", request, timeout)
    return reply.ruling


def resolving(build: Callable[P, wire.Check]) -> ClientMethod[P, wire.Ruling]:
    """The clients' method for the check that `build` makes."""

    @wraps(build)
    def plan(*args: P.args, **kwargs: P.kwargs) -> CallPlan[wire.Ruling]:
        return (yield from resolve(build(*args, **kwargs)))

    return ClientMethod(plan)


def resolve_batch(
    checks: Iterable[wire.Check], *, timeout: float | None = None
) -> CallPlan[list[wire.CheckResult]]:
    """Resolves any number of checks, in order. Each result holds a `ruling` or an `error`."""
    copies = filled(wire.ResolveBatchRequest(), checks=checks).checks
    for check in copies:
        _fix_seed(check)

    def call(piece: slice) -> Call:
        return Call("ResolveBatch", wire.ResolveBatchRequest(checks=copies[piece]), timeout)

    return (yield from in_batches(len(copies), call, wire.CheckResult))


def odds(check: wire.Check, *, timeout: float | None = None) -> CallPlan[wire.GetOddsResponse]:
    """Gives each outcome of a check with its exact probability, the likeliest first."""
    request = filled(wire.GetOddsRequest(), check=check)
    reply: wire.GetOddsResponse = yield Call("GetOdds", request, timeout)
    return reply


def look_up(
    chart: str,
    rolls: Iterable[int],
    *,
    columns: int | Iterable[int] | None = None,
    edition: str | None = None,
    timeout: float | None = None,
) -> CallPlan[bytes]:
    """Reads a chart for any number of rolls, and gives a row index for each.

    `columns` is one column index for all the rolls, or one for each.
    """
    columns = b"" if columns is None else columns
    header = filled(wire.LookUpRequest(), chart=chart, edition=edition)
    all_rolls, all_columns = _as_bytes(rolls, "rolls"), _as_bytes(columns, "columns")
    if not isinstance(columns, Iterable):
        all_columns *= len(all_rolls)
    if len(all_columns) not in (0, len(all_rolls)):
        message = f"must have one index for each of {len(all_rolls)} rolls, not {len(all_columns)}"
        raise TitleBoutError._at("columns", message, "WRONG_LENGTH")

    def request(piece: slice) -> wire.LookUpRequest:
        part = wire.LookUpRequest(rolls=all_rolls[piece], columns=all_columns[piece])
        part.MergeFrom(header)
        return part

    def send(piece: slice) -> CallPlan[bytes]:
        try:
            reply: wire.LookUpResponse = yield Call("LookUp", request(piece), timeout)
        except TitleBoutError as error:
            _shift_indexes(error, piece.start)
            raise
        return reply.rows

    # With no rolls there is still one call, so that an unknown chart is refused.
    pieces = yield from in_pieces(
        len(all_rolls) or 1, _LOOK_UP_ROLLS, lambda piece: request(piece).ByteSize(), send
    )
    return b"".join(pieces)


def editions(
    *, edition: str | None = None, timeout: float | None = None
) -> CallPlan[list[Edition]]:
    """Lists the editions and their charts, the default first; or one, with its `source`."""
    request = filled(wire.ListEditionsRequest(), edition=edition)
    reply: wire.ListEditionsResponse = yield Call("ListEditions", request, timeout)
    return list(reply.editions)


def chart(
    chart: str, *, edition: str | None = None, timeout: float | None = None
) -> CallPlan[Chart]:
    """Gives one chart as data, with its errata."""
    request = filled(wire.GetChartRequest(), chart=chart, edition=edition)
    reply: wire.GetChartResponse = yield Call("GetChart", request, timeout)
    return reply.chart


def _fix_seed(check: wire.Check) -> None:
    """Picks the seed that the server would, so that a retry cannot change the ruling."""
    if not (check.cards or check.manual or check.HasField("seed")):
        check.seed = new_seed()


def _as_bytes(values: Any, where: str) -> bytes:
    # The buffer of an array with wider items, such as NumPy's default, is not its values.
    with suppress(TypeError), memoryview(values) as view:
        if view.format == "B":
            return view.tobytes()
    items = listed(values)
    with suppress(TypeError, ValueError):
        return bytes(items)
    index = next(i for i, item in enumerate(items) if not _is_byte(item))
    raise misfit(f"{where}[{index}]", "a whole number from 0 to 255", items[index])


def _is_byte(value: Any) -> bool:
    with suppress(TypeError, ValueError):
        return bool(bytes([value]))
    return False


def _shift_indexes(error: TitleBoutError, start: int) -> None:
    """Makes an error count rolls from the start of the caller's list, not of one piece."""

    def shifted(text: str) -> str:
        return re.sub(r"\b(rolls|columns)\[(\d+)", lambda m: f"{m[1]}[{int(m[2]) + start}", text)

    error.args = (shifted(str(error)),)
    error.faults = tuple(Fault(shifted(f.field), f.message, f.reason) for f in error.faults)
