"""The RPCs of FighterService."""

from collections.abc import Sequence

from titlebout.v1 import fighter_service_pb2 as pb
from titlebout.v1.ring_pb2 import Fighter as FighterMessage
from titlebout_engine import CareerStage, Fighter, Job, Reason, Refusal, fighters
from titlebout_engine.charts.numbers import CARD_NUMBERS
from titlebout_engine.fighters.generating import MAX_OVERALLS
from titlebout_engine.fighters.strength import USUAL_MARGIN, most_bouts
from titlebout_engine.ring.generator import new_seed
from titlebout_engine.validation.hints import validated_value
from titlebout_server.codec.cards import fighter_message, read_fighter
from titlebout_server.codec.fields import bounded, optional
from titlebout_server.handlers.packs import Packs
from titlebout_server.limits import enforce, text_faults
from titlebout_server.scheduling.lanes import Lane, rpc
from titlebout_server.settings import Limits
from titlebout_server.telemetry.metrics import WorkCounts

# Under 4 MiB even as JSON.
_PAGE_CARDS = 2_000


class FighterService:
    DESCRIPTOR = pb.DESCRIPTOR.services_by_name["FighterService"]

    def __init__(self, packs: Packs, limits: Limits, counts: WorkCounts) -> None:
        self._packs = packs
        self._limits = limits
        self._counts = counts

    @rpc(Lane.LONG)
    def GenerateFighters(self, request: pb.GenerateFightersRequest, job: Job) -> bytes:
        fixed = {each.name: optional(each, "value") for each in request.fixed[: len(CARD_NUMBERS)]}
        if len(fixed) < len(request.fixed):
            raise Refusal.of(Reason.CONFLICTING_FIELDS, "fixed", "must name each rating only once")
        recipe = fighters.Recipe(
            bounded(request.overall, MAX_OVERALLS),
            request.style,  # type: ignore[arg-type]
            request.division,  # type: ignore[arg-type]
            optional(request, "stoppage_share"),
            fixed,
        )
        seed = request.seed if request.HasField("seed") else new_seed()
        page = fighters.generate(
            optional(request, "count"),
            recipe,
            seed=seed,
            pack=self._packs.pack(request.edition),
            offset=request.offset,
            at_most=_PAGE_CARDS,
            job=job,
        )
        end = request.offset + len(page)
        reply = pb.GenerateFightersResponse(seed=seed, next_offset=end * (end < request.count))
        for card in page:
            job.advance()
            reply.fighters.append(fighter_message(card))
        return reply.SerializeToString()

    @rpc(Lane.LONG, needs_kernel=True)
    def RateFighters(self, request: pb.RateFightersRequest, job: Job) -> bytes:
        pack, count = self._packs.pack(request.edition), len(request.fighters)
        margin = request.margin if request.HasField("margin") else USUAL_MARGIN
        enforce("max_rated", fighters.MAX_RATED, count, "fighters", "fighters")
        bouts = count * most_bouts(margin)
        enforce("max_bouts", self._limits.max_bouts, bouts, "fighters", "possible bouts")
        cards = self._cards(request.fighters, job)
        threads = self._limits.threads_for(optional(request, "threads"))
        self._counts.count_bouts_of(job, pack.id)
        found = fighters.rate(
            cards, pack=pack, margin=margin, seed=request.seed, threads=threads, job=job
        )
        rated = (
            pb.RatedFighter(
                name=card.name, nickname=card.nickname, overall=card.overall, **each._asdict()
            )
            for card, each in zip(cards, found, strict=True)
        )
        return pb.RateFightersResponse(fighters=rated).SerializeToString()

    @rpc(Lane.LONG)
    def AgeFighters(self, request: pb.AgeFightersRequest, job: Job) -> bytes:
        pack = self._packs.pack(request.edition)
        enforce("max_batch", self._limits.max_batch, len(request.fighters), "fighters", "fighters")
        if request.HasField("age") == bool(request.stage):
            reason = Reason.CONFLICTING_FIELDS if request.stage else Reason.MISSING_FIELD
            raise Refusal.of(reason, "age", "give either an age or a stage")
        stage = validated_value(
            CareerStage, request.stage or fighters.stage_at(request.age, pack), "stage"
        )
        reply = pb.AgeFightersResponse(stage=stage)
        for card in self._cards(request.fighters, job):
            job.advance()
            reply.fighters.append(fighter_message(fighters.aged(card, stage, pack)))
        return reply.SerializeToString()

    def _cards(self, messages: Sequence[FighterMessage], job: Job) -> list[Fighter]:
        cards = []
        for index, message in enumerate(messages):
            job.advance()
            path = f"fighters[{index}]"
            if faults := list(text_faults(message, path, self._limits.max_text)):
                raise Refusal(faults)
            cards.append(validated_value(Fighter, read_fighter(message), path))
        return cards
