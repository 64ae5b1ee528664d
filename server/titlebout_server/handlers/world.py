"""The RPCs of WorldService."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Any

from titlebout.v1 import world_service_pb2 as pb
from titlebout.v1.ring_pb2 import Fighter as FighterMessage
from titlebout_engine import Division, Fighter, Job, Reason, Refusal, world
from titlebout_engine.charts.pack import Pack
from titlebout_engine.ring.generator import new_seed
from titlebout_engine.world.state import check_size
from titlebout_server.codec.cards import fighter_message, read_fighter
from titlebout_server.codec.fields import fields_of, optional
from titlebout_server.handlers.packs import Packs
from titlebout_server.limits import enforce, enforce_reply_size, text_faults, too_long
from titlebout_server.scheduling.lanes import Lane, rpc
from titlebout_server.settings import Limits
from titlebout_server.telemetry.metrics import WorkCounts

_PAGE_BOUTS = 200
_FIGHTER_FIELDS = [field.name for field in fields(world.WorldFighter)]
_DIVISION_FIELDS = [field.name for field in fields(world.WorldDivision)]


class WorldService:
    DESCRIPTOR = pb.DESCRIPTOR.services_by_name["WorldService"]

    def __init__(self, packs: Packs, limits: Limits, counts: WorkCounts) -> None:
        self._packs = packs
        self._limits = limits
        self._counts = counts

    @rpc(Lane.LONG)
    def NewWorld(self, request: pb.NewWorldRequest, job: Job) -> bytes:
        pack = self._packs.pack(request.edition or world.WORLD_EDITION)
        check_size(len(request.roster), "roster")
        check_size(len(request.managed), "managed")
        made = world.new_world(
            optional(request, "fighters"),
            [self._card(card, f"roster[{at}]", job) for at, card in enumerate(request.roster)],
            [self._text(name, f"managed[{at}]") for at, name in enumerate(request.managed)],
            seed=request.seed if request.HasField("seed") else new_seed(),
            pack=pack,
            job=job,
        )
        return pb.NewWorldResponse(world=_message(made, pack, job)).SerializeToString()

    @rpc(Lane.LONG, needs_kernel=True)
    def RunWorld(self, request: pb.RunWorldRequest, job: Job) -> Iterator[bytes]:
        size = len(request.world.fighters)
        most = size // 2 * min(request.months, world.MAX_MONTHS)
        enforce("max_bouts", self._limits.max_bouts, most, "months", "possible bouts")
        before, pack = self._world(request, job)
        self._counts.count_bouts_of(job, pack.id)
        message_of = lru_cache(2 * size)(fighter_message)
        months = world.run(before, optional(request, "months"), pack=pack, job=job)
        for done, (bouts, after) in enumerate(months, 1):
            for first in range(0, len(bouts), _PAGE_BOUTS):
                job.advance()
                page = pb.RunWorldResponse(months=done)
                for bout in bouts[first : first + _PAGE_BOUTS]:
                    page.bouts.add(**_bout_fields(bout, message_of))
                yield _small(page)
            if after:
                yield _small(pb.RunWorldResponse(months=done, world=_message(after, pack, job)))

    @rpc(Lane.LONG)
    def BookBout(self, request: pb.BookBoutRequest, job: Job) -> bytes:
        before, pack = self._world(request, job)
        rounds = optional(request, "rounds")
        after = world.book(before, *self._names(request), rounds, pack=pack, job=job)
        return pb.BookBoutResponse(world=_message(after, pack, job)).SerializeToString()

    @rpc(Lane.LONG)
    def EnterResult(self, request: pb.EnterResultRequest, job: Job) -> bytes:
        before, pack = self._world(request, job)
        result: tuple[Any, Any, Any] = request.winner, request.method, optional(request, "round")
        after, bout = world.enter_result(before, *self._names(request), *result, pack=pack, job=job)
        listed = pb.WorldBout(**_bout_fields(bout, fighter_message))
        reply = pb.EnterResultResponse(world=_message(after, pack, job), bout=listed)
        return reply.SerializeToString()

    @rpc(Lane.LONG)
    def RankWorld(self, request: pb.RankWorldRequest, job: Job) -> bytes:
        given, pack = self._world(request, job)
        reply = pb.RankWorldResponse()
        for each in world.ranks(given, pack=pack, job=job):
            reply.fighters.add(**each._asdict() | {"fighter": _fighter_fields(each.fighter, job)})
        return reply.SerializeToString()

    def _world(self, request: Any, job: Job) -> tuple[world.World, Pack]:
        """The engine validates it."""
        if not request.HasField("world"):
            raise Refusal.of(Reason.MISSING_FIELD, "world", "is missing; NewWorld makes one")
        given: pb.World = request.world
        for field in ("fighters", "bookings"):
            check_size(len(getattr(given, field)), f"world.{field}")
        enforce("max_divisions", len(Division), len(given.divisions), "world.divisions", "items")
        try:
            pack = self._packs.pack(given.edition or world.WORLD_EDITION)
        except Refusal as refusal:
            raise refusal.under("world") from None
        fighters = tuple(world.WorldFighter(**_values(f, _FIGHTER_FIELDS)) for f in given.fighters)
        for at, each in enumerate(given.fighters):
            fighters[at].card = self._card(each.card, f"world.fighters[{at}].card", job)
        divisions = (world.WorldDivision(**_values(d, _DIVISION_FIELDS)) for d in given.divisions)
        bookings = (world.Booking(**_values(b, world.Booking._fields)) for b in given.bookings)
        counts = given.seed, given.month, given.bouts, given.last_id
        return world.World(*counts, fighters, tuple(divisions), tuple(bookings)), pack

    def _card(self, message: FighterMessage, path: str, job: Job) -> Fighter:
        job.advance()
        if faults := list(text_faults(message, path, self._limits.max_text)):
            raise Refusal(faults)
        return read_fighter(message)

    def _text(self, text: str, field: str) -> str:
        if len(text) > self._limits.max_text:
            raise Refusal([too_long(field, text, self._limits.max_text)])
        return text

    def _names(self, request: Any) -> tuple[str, str]:
        return self._text(request.red, "red"), self._text(request.blue, "blue")


def _values(record: Any, names: Sequence[str]) -> dict[str, Any]:
    return {name: getattr(record, name) for name in names}


def _fighter_fields(fighter: world.WorldFighter, job: Job) -> dict[str, Any]:
    job.advance()
    return _values(fighter, _FIGHTER_FIELDS) | {"card": fighter_message(fighter.card)}


def _bout_fields(bout: world.WorldBout, message_of: Any) -> dict[str, Any]:
    values = bout._asdict()
    values["red"], values["blue"] = message_of(bout.red), message_of(bout.blue)
    return values


def _message(given: world.World, pack: Pack, job: Job) -> pb.World:
    parts: dict[str, Any] = {
        "fighters": [_fighter_fields(each, job) for each in given.fighters],
        "divisions": [_values(each, _DIVISION_FIELDS) for each in given.divisions],
        "bookings": fields_of(given.bookings),
    }
    return pb.World(edition=pack.id, **given._asdict() | parts)


def _small(message: pb.RunWorldResponse) -> bytes:
    enforce_reply_size(len(encoded := message.SerializeToString()))
    return encoded
