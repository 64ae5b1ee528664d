"""The RPCs of BoutService. Each takes its request and its job, and gives its encoded reply."""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256
from typing import Any, TypeVar

from titlebout.v1 import bout_service_pb2 as pb
from titlebout.v1.bouts_pb2 import SIDE_RED
from titlebout_engine import Job, Reason, Refusal, Tactic
from titlebout_engine.files import MAX_FILE_BYTES, MAX_SHEETS
from titlebout_engine.ring.fighters import styles_of
from titlebout_engine.rosters import Roster, RosterEntry, parse_roster
from titlebout_engine.simulator import ADVICE_BOUTS
from titlebout_server.codec.bouts import matchup_message
from titlebout_server.codec.cards import entry_message, officials_message, read_play
from titlebout_server.codec.fields import fields_of, optional
from titlebout_server.errors import item_error
from titlebout_server.handlers.bout_setup import BoutSetup, Defaults
from titlebout_server.limits import enforce, enforce_reply_size, too_long
from titlebout_server.scheduling.lanes import Lane, rpc
from titlebout_server.settings import MAX_REPLY_BYTES, Limits
from titlebout_server.speedups.bouts import encoded_bout
from titlebout_server.speedups.wire import embed
from titlebout_server.telemetry.metrics import WorkCounts

T = TypeVar("T")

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

    @rpc(Lane.QUICK, usually_brief=True)
    def SimulateBout(self, request: pb.SimulateBoutRequest, job: Job) -> bytes:
        return embed(pb.SimulateBoutResponse.BOUT_FIELD_NUMBER, self._bout(request, job))

    @rpc(Lane.LONG)
    def SimulateBouts(self, request: pb.SimulateBoutsRequest, job: Job) -> bytes:
        enforce("max_batch", self._limits.max_batch, len(request.bouts), "bouts", "bouts")
        enforce("max_bouts", self._limits.max_bouts, len(request.bouts), "bouts", "bouts")
        reply, language = bytearray(), self._defaults.language(request.language)
        for each in request.bouts:
            job.advance()
            try:
                result = embed(pb.BoutResult.BOUT_FIELD_NUMBER, self._bout(each, job, language))
            except Refusal as refusal:
                result = pb.BoutResult(error=item_error(refusal)).SerializeToString()
            reply += embed(pb.SimulateBoutsResponse.RESULTS_FIELD_NUMBER, result)
            enforce_reply_size(len(reply))
        return bytes(reply)

    @rpc(Lane.LONG, needs_kernel=True)
    def SimulateMatchup(self, request: pb.SimulateMatchupRequest, job: Job) -> bytes:
        enforce("max_bouts", self._limits.max_bouts, request.bouts, "bouts", "bouts")
        setup, bouts = BoutSetup(self._defaults, request), optional(request, "bouts")
        if setup.resumes:
            fight = partial(setup.simulator.odds, setup.saved(), bouts)
        else:
            red, blue = setup.fighter("red"), setup.fighter("blue")
            fight = partial(setup.simulator.matchup, red, blue, bouts, setup.options())
        matchup = matchup_message(self._many(setup, fight, request, job), setup.deck)
        return pb.SimulateMatchupResponse(matchup=matchup).SerializeToString()

    @rpc(Lane.LONG, needs_kernel=True)
    def Advise(self, request: pb.AdviseRequest, job: Job) -> bytes:
        if not request.HasField("resume"):
            raise Refusal.of(Reason.MISSING_FIELD, "resume", "is missing; give a bout's `setup`")
        each = request.bouts if request.HasField("bouts") else ADVICE_BOUTS
        setup = BoutSetup(self._defaults, pb.SimulateMatchupRequest(resume=request.resume))
        saved = setup.saved()
        fighter = saved.red if request.side == SIDE_RED else saved.blue
        bouts = each * len(Tactic) * len(styles_of(fighter))
        enforce("max_bouts", self._limits.max_bouts, bouts, "bouts", "bouts for all the orders")
        fight = partial(setup.simulator.advice, saved, request.side, each)  # type: ignore[arg-type]
        advice = self._many(setup, fight, request, job)
        return pb.AdviseResponse(advice=fields_of(advice)).SerializeToString()

    @rpc(Lane.QUICK)
    def ListFighters(self, request: pb.ListFightersRequest, job: Job) -> bytes:
        return _page(pb.ListFightersResponse(), self._defaults.roster, request.offset)

    @rpc(Lane.QUICK)
    def ListOfficials(self, request: pb.ListOfficialsRequest, job: Job) -> bytes:
        reply = pb.ListOfficialsResponse(officials=officials_message(self._defaults.officials))
        enforce_reply_size(reply.ByteSize())
        return reply.SerializeToString()

    @rpc(Lane.READING, least_message_bytes=MAX_FILE_BYTES + _ROOM_AROUND_A_FILE)
    def ParseRoster(self, request: pb.ParseRosterRequest, job: Job) -> bytes:
        max_text = self._limits.max_text
        texts = {"sheet": request.sheet, "encoding": request.encoding}
        # One more than are read is enough for the reader to refuse them.
        more = request.more_sheets[: MAX_SHEETS + 1]
        texts |= {f"more_sheets[{index}]": name for index, name in enumerate(more)}
        for field, text in texts.items():
            if len(text) > max_text:
                raise Refusal([too_long(field, text, max_text)])
        content, sheets = request.content, [request.sheet, *more]
        key, (kept_key, roster) = (sha256(content).digest(), texts), self._paged
        if roster is None or key != kept_key:
            roster = parse_roster(content, sheets, max_text, job=job, encoding=request.encoding)
        entries, warnings, faults, offered = roster
        reply = pb.ParseRosterResponse(
            warnings=fields_of(warnings[:_PROBLEMS_LISTED]),
            faults=fields_of(faults[:_PROBLEMS_LISTED]),
            warning_count=len(warnings),
            fault_count=len(faults),
            sheets=offered,
        )
        page = _page(reply, entries, request.offset)
        self._paged = (key, roster) if reply.next_offset else (None, None)
        return page

    def _bout(self, request: pb.SimulateBoutRequest, job: Job, language: str = "") -> bytes:
        setup = BoutSetup(self._defaults, request)
        play: dict[str, Any] = read_play(request) | {
            "events": request.events,
            "events_from_round": optional(request, "events_from_round"),
            "event_detail": request.event_detail,
            "language": self._defaults.language(request.language or language),
        }
        if setup.resumes:
            fight = partial(setup.simulator.resume, setup.saved("seed", "index"), **play)
        else:
            play |= {"seed": optional(request, "seed"), "index": optional(request, "index")}
            red, blue = setup.fighter("red"), setup.fighter("blue")
            fight = partial(setup.simulator.bout, red, blue, setup.options(), **play)
        self._counts.count_bouts_of(job, setup.simulator.pack.id)
        return encoded_bout(setup.run(fight, job), setup.deck)

    def _many(self, setup: BoutSetup, fight: Callable[..., T], request: Any, job: Job) -> T:
        threads = self._limits.threads_for(optional(request, "threads"))
        self._counts.count_bouts_of(job, setup.simulator.pack.id)
        return setup.run(partial(fight, seed=optional(request, "seed"), threads=threads), job)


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
