"""The plans of `BoutService`."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Unpack

from titlebout._calls.plans import Call, CallPlan
from titlebout._calls.splitting import in_batches
from titlebout._errors import TitleBoutError
from titlebout._requests import defaults
from titlebout._requests.bouts import (
    BoutKeywords,
    Contender,
    SetupKeywords,
    bout_request,
    paired,
    set_up,
)
from titlebout._requests.builders import refuse_unknown
from titlebout._requests.fields import filled, listed, misfit
from titlebout.v1 import bout_service_pb2 as wire
from titlebout.v1.bouts_pb2 import Bout, Setup, Side
from titlebout.v1.ring_pb2 import Tactic
from titlebout.v1.rosters_pb2 import Officials, RosterEntry

# Above the server's limit, which then speaks for itself; this only ends an endless read.
_MOST_FILE_BYTES = 64 * 1024 * 1024
# Each tactic but the unspecified one, in both styles.
_MOST_ORDERS = 2 * (len(Tactic.keys()) - 1)


def bout(
    red: Contender | None = None,
    blue: Contender | None = None,
    *,
    timeout: float | None = None,
    **play: Unpack[BoutKeywords],
) -> CallPlan[Bout]:
    """Fights one bout. A fighter is a `Fighter`, a `RosterEntry` or a name on the server.

    With `resume`, an earlier bout's `setup`, it takes no fighters and goes on with that bout.
    """
    request = bout_request(red, blue, **play)
    _fix_seed(request)
    reply: wire.SimulateBoutResponse = yield Call(
        "SimulateBout", request, timeout, defaults.COMPILE_SECONDS
    )
    return reply.bout


def bouts(
    requests: Iterable[wire.SimulateBoutRequest], *, timeout: float | None = None
) -> CallPlan[list[wire.BoutResult]]:
    """Fights any number of bouts, in order. Each result holds a `bout` or an `error`.

    For the results of a long fight card, `tournament(format="pairings")` is far quicker.
    """
    copies = filled(wire.SimulateBoutsRequest(), bouts=requests).bouts
    for request in copies:
        _fix_seed(request)

    def call(piece: slice) -> Call:
        batch = wire.SimulateBoutsRequest(bouts=copies[piece])
        allowance = defaults.COMPILE_SECONDS + len(batch.bouts) * defaults.SECONDS_PER_BATCHED_BOUT
        return Call("SimulateBouts", batch, timeout, allowance)

    return (yield from in_batches(len(copies), call, wire.BoutResult))


def matchup(
    red: Contender | None = None,
    blue: Contender | None = None,
    bouts: int | None = None,
    *,
    resume: Setup | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    **setup: Unpack[SetupKeywords],
) -> CallPlan[wire.Matchup]:
    """Fights one pair many times, and gives the odds: from the start, or from a saved game."""
    refuse_unknown(setup, ["resume", "threads", *SetupKeywords.__annotations__], "a matchup")
    request = filled(wire.SimulateMatchupRequest(), bouts=bouts, threads=threads, resume=resume)
    set_up(paired(request, red, blue, resume is not None), setup)
    reply: wire.SimulateMatchupResponse = yield _many("SimulateMatchup", request, timeout)
    return reply.matchup


def advice(
    resume: Setup,
    side: str | Side.ValueType,
    bouts: int | None = None,
    *,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.Advice]:
    """Gives a corner its chances with each order for a saved game's next round, best first."""
    request = filled(
        wire.AdviseRequest(), resume=resume, side=side, bouts=bouts, seed=seed, threads=threads
    )
    reply: wire.AdviseResponse = yield _many("Advise", request, timeout, _MOST_ORDERS)
    return reply.advice


def fighters(*, timeout: float | None = None) -> CallPlan[list[RosterEntry]]:
    """Lists the server's roster."""
    reply = yield from all_pages(Call("ListFighters", wire.ListFightersRequest(), timeout))
    return list(reply.fighters)


def officials(*, timeout: float | None = None) -> CallPlan[Officials]:
    """Lists the server's referees, corner men and trainers."""
    reply: wire.ListOfficialsResponse = yield Call(
        "ListOfficials", wire.ListOfficialsRequest(), timeout
    )
    return reply.officials


def parse_roster(
    file: bytes | str | os.PathLike[str],
    *,
    sheet: str | Sequence[str] | None = None,
    encoding: str | None = None,
    timeout: float | None = None,
) -> CallPlan[wire.ParseRosterResponse]:
    """Has the server read a roster, given as its bytes or its path. Faults are in the reply.

    `sheet` is one name or several. `encoding` is for a text file that is not Unicode.
    """
    first, *more = listed(sheet) or [None]
    request = wire.ParseRosterRequest(content=_content(file))
    filled(request, sheet=first, more_sheets=more, encoding=encoding)
    reply: wire.ParseRosterResponse = yield from all_pages(
        Call("ParseRoster", request, timeout, defaults.PARSE_SECONDS)
    )
    return reply


def _many(name: str, request: Any, timeout: float | None, runs: int = 1) -> Call:
    if not request.HasField("seed"):
        request.seed = defaults.new_seed()
    seconds = runs * max(request.bouts, 0) * defaults.SECONDS_PER_COUNTED_BOUT
    return Call(name, request, timeout, defaults.COMPILE_SECONDS + seconds)


def _fix_seed(request: wire.SimulateBoutRequest) -> None:
    """Picks the seed that the server would, so that a retry cannot change the bout."""
    seeded = request.HasField("seed") or any(order.HasField("seed") for order in request.orders)
    seeded |= request.HasField("resume")
    # An index names a bout of an earlier matchup, so a new seed would hide a mistake.
    if not (seeded or request.cards or request.manual or request.HasField("index")):
        request.seed = defaults.new_seed()


def all_pages(call: Call) -> CallPlan[Any]:
    """The first reply, with the fighters of all the later ones."""
    request: Any = call.request
    whole = yield call
    while whole.next_offset:
        request.offset = whole.next_offset
        page = yield call
        whole.fighters.extend(page.fighters)
        whole.next_offset = page.next_offset
    return whole


def _content(file: object) -> bytes:
    if isinstance(file, bytes | bytearray | memoryview):
        return bytes(file)
    if not isinstance(file, str | os.PathLike):
        raise misfit("file", "bytes or a path", file)
    try:
        with Path(file).open("rb") as opened:
            content = opened.read(_MOST_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise misfit("file", f"the path of a readable file ({cause})", os.fspath(file)) from error
    if len(content) > _MOST_FILE_BYTES:
        raise TitleBoutError._at("file", "is far too large for a roster", "INVALID_VALUE")
    return content
