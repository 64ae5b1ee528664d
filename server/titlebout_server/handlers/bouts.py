"""The RPCs of BoutService. Each takes its request and its job, and gives its encoded reply."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from typing import Any

from titlebout.v1 import bout_service_pb2 as pb
from titlebout.v1.bouts_pb2 import Bout
from titlebout_engine import Job, Reason, Refusal
from titlebout_engine.bout.options import MAX_ROUNDS, MAX_TABLE_CARDS
from titlebout_engine.rosters import Roster, RosterEntry, parse_roster
from titlebout_engine.rosters.limits import MAX_FILE_BYTES
from titlebout_server.codec.cards import entry_message, read_options, read_orders
from titlebout_server.codec.replies import bout_message, matchup_message
from titlebout_server.codec.wire import bounded, embed, fields_of, optional
from titlebout_server.errors import item_error
from titlebout_server.handlers.bout_setup import BoutSetup, Defaults
from titlebout_server.limits import enforce, enforce_reply_size, too_long
from titlebout_server.scheduling.lanes import Lane, rpc
from titlebout_server.settings import MAX_REPLY_BYTES, Limits
from titlebout_server.telemetry.metrics import WorkCounts

_PROBLEMS_LISTED = 1_000
_PAGE_BYTES = MAX_REPLY_BYTES // 2
_ROOM_AROUND_A_FILE = 4_096


class BoutService:
    DESCRIPTOR = pb.DESCRIPTOR.services_by_name["BoutService"]

    def __init__(self, defaults: Defaults, limits: Limits, counts: WorkCounts) -> None:
        self._defaults = defaults
        self._limits = limits
        self._counts = counts
        # The last file with pages still to come, so that each page need not parse it again.
        self._paged: tuple[object, Roster | None] = (None, None)

    @rpc(Lane.QUICK)
    def SimulateBout(self, request: pb.SimulateBoutRequest, job: Job) -> bytes:
        return pb.SimulateBoutResponse(bout=self._bout(request, job)).SerializeToString()

    @rpc(Lane.LONG)
    def SimulateBouts(self, request: pb.SimulateBoutsRequest, job: Job) -> bytes:
        enforce("max_batch", self._limits.max_batch, len(request.bouts), "bouts", "bouts")
        enforce("max_bouts", self._limits.max_bouts, len(request.bouts), "bouts", "bouts")
        reply = bytearray()
        for each in request.bouts:
            job.advance()
            try:
                result = pb.BoutResult(bout=self._bout(each, job))
            except Refusal as refusal:
                result = pb.BoutResult(error=item_error(refusal))
            reply += embed(
                pb.SimulateBoutsResponse.RESULTS_FIELD_NUMBER, result.SerializeToString()
            )
            enforce_reply_size(len(reply))
        return bytes(reply)

    @rpc(Lane.LONG, needs_kernel=True)
    def SimulateMatchup(self, request: pb.SimulateMatchupRequest, job: Job) -> bytes:
        enforce("max_bouts", self._limits.max_bouts, request.bouts, "bouts", "bouts")
        setup = BoutSetup(self._defaults, request)
        fight = partial(
            setup.simulator.matchup,
            setup.fighter("red"),
            setup.fighter("blue"),
            optional(request, "bouts"),
            read_options(request.options),
            seed=optional(request, "seed"),
            threads=self._limits.threads_for(optional(request, "threads")),
        )
        self._counts.count_bouts_of(job, setup.simulator.pack.id)
        matchup = setup.run(fight, job)
        return pb.SimulateMatchupResponse(matchup=matchup_message(matchup)).SerializeToString()

    @rpc(Lane.QUICK)
    def ListFighters(self, request: pb.ListFightersRequest, job: Job) -> bytes:
        return _page(pb.ListFightersResponse(), self._defaults.roster, request.offset)

    @rpc(Lane.LONG, least_message_bytes=MAX_FILE_BYTES + _ROOM_AROUND_A_FILE)
    def ParseRoster(self, request: pb.ParseRosterRequest, job: Job) -> bytes:
        max_text = self._limits.max_text
        if len(request.sheet) > max_text:
            raise Refusal([too_long("sheet", request.sheet, max_text)])
        content = request.content
        key, (kept_key, roster) = (sha256(content).digest(), request.sheet), self._paged
        if roster is None or key != kept_key:
            roster = parse_roster(content, request.sheet, max_text, job=job)
        entries, warnings, faults = roster
        reply = pb.ParseRosterResponse(
            warnings=fields_of(warnings[:_PROBLEMS_LISTED]),
            faults=fields_of(faults[:_PROBLEMS_LISTED]),
            warning_count=len(warnings),
            fault_count=len(faults),
        )
        page = _page(reply, entries, request.offset)
        self._paged = (key, roster) if reply.next_offset else (None, None)
        return page

    def _bout(self, request: pb.SimulateBoutRequest, job: Job) -> Bout:
        setup = BoutSetup(self._defaults, request)
        at_table = request.cards or request.manual
        fight = partial(
            setup.simulator.bout,
            setup.fighter("red"),
            setup.fighter("blue"),
            read_options(request.options),
            seed=optional(request, "seed"),
            index=optional(request, "index"),
            events=request.events,
            events_from_round=optional(request, "events_from_round"),
            through_round=optional(request, "through_round"),
            orders=bounded(request.orders, MAX_ROUNDS, read_orders),
            cards=bounded(request.cards, MAX_TABLE_CARDS) if at_table else None,
        )
        self._counts.count_bouts_of(job, setup.simulator.pack.id)
        return bout_message(setup.run(fight, job))


def _page(reply: Any, entries: Sequence[RosterEntry], offset: int) -> bytes:
    """The reply, with as many fighters from `offset` on as fit."""
    if not 0 <= offset <= len(entries):
        raise Refusal.of(Reason.OUT_OF_RANGE, "offset", f"is {offset}; must be 0-{len(entries)}")
    size = 0
    for position in range(offset, len(entries)):
        if size >= _PAGE_BYTES:
            reply.next_offset = position
            break
        message = entry_message(entries[position])
        reply.fighters.append(message)
        size += message.ByteSize()
    return bytes(reply.SerializeToString())
