"""The unary RPCs of AdjudicationService. Each takes its request and gives its encoded reply."""

from functools import partial
from typing import Any

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Adjudicator, Job, Refusal
from titlebout_engine.charts.chart import Chart
from titlebout_engine.charts.pack import Pack
from titlebout_server.codec.charts import chart_message, edition_message
from titlebout_server.errors import item_error
from titlebout_server.handlers.packs import Packs
from titlebout_server.handlers.resolver import Resolver
from titlebout_server.limits import enforce, too_long
from titlebout_server.scheduling.lanes import Lane, rpc
from titlebout_server.settings import Limits
from titlebout_server.speedups.rulings import Budget, result_header
from titlebout_server.speedups.wire import embed, header
from titlebout_server.telemetry.metrics import WorkCounts

_ruling_header = partial(header, pb.ResolveResponse.RULING_FIELD_NUMBER)


def _failure(refusal: Refusal, job: Job) -> bytes:
    job.advance()
    result = pb.CheckResult(error=item_error(refusal)).SerializeToString()
    return embed(pb.ResolveBatchResponse.RESULTS_FIELD_NUMBER, result)


class AdjudicationService:
    DESCRIPTOR = pb.DESCRIPTOR.services_by_name["AdjudicationService"]

    def __init__(self, packs: Packs, limits: Limits, counts: WorkCounts, cached: bool) -> None:
        self._packs = packs
        self._limits = limits
        self._counts = counts
        self._resolver = Resolver(packs, limits.max_text, Budget() if cached else None)

    @rpc(Lane.INLINE, is_small=True)
    def Resolve(self, request: pb.ResolveRequest) -> bytes:
        try:
            reply, route = self._resolver.ruling(request.check, _ruling_header)
        except Refusal as refusal:
            raise refusal.under("check") from None
        self._counts.count_checks(route.labels)
        return reply

    @rpc(Lane.CHECKS, usually_brief=True)
    def ResolveBatch(self, request: pb.ResolveBatchRequest, job: Job) -> bytes:
        enforce("max_batch", self._limits.max_batch, len(request.checks), "checks", "checks")
        results, refusals, made = self._resolver.rule(request.checks, result_header, job)
        for place, refusal in refusals.items():
            results[place] = _failure(refusal, job)
        # Counted last, since a batch may be begun again.
        for route in filter(made.get, made):
            self._counts.count_checks(route.labels, made[route])
        return b"".join(results)

    @rpc(Lane.CHECKS)
    def GetOdds(self, request: pb.GetOddsRequest, job: Job) -> bytes:
        try:
            return self._resolver.odds(request.check).SerializeToString()
        except Refusal as refusal:
            raise refusal.under("check") from None

    def LookUp(self, request: pb.LookUpRequest) -> bytes:
        rolls = request.rolls
        enforce("max_lookups", self._limits.max_lookups, len(rolls), "rolls", "rolls")
        pack, chart = self._chart(request)
        rows = Adjudicator(pack).look_up(chart.id, request.columns, rolls)
        self._counts.count_lookups(len(rows))
        source = pb.LookUpResponse(edition=pack.id, fingerprint=pack.fingerprint)
        head = header(pb.LookUpResponse.ROWS_FIELD_NUMBER, len(rows))
        return b"".join((head, rows, source.SerializeToString()))

    def ListEditions(self, request: pb.ListEditionsRequest) -> bytes:
        packs = self._packs
        chosen = [packs.pack(request.edition)] if request.edition else list(packs.all)
        editions = [edition_message(pack, pack is packs.default) for pack in chosen]
        for pack, edition in zip(chosen, editions, strict=True):
            edition.bout_fingerprint = packs.bout_fingerprints.get(pack, "")
        # The sources of all the packs would not fit in one reply.
        if request.edition:
            editions[0].source = chosen[0].source
        return pb.ListEditionsResponse(editions=editions).SerializeToString()

    def GetChart(self, request: pb.GetChartRequest) -> bytes:
        pack, chart = self._chart(request)
        return pb.GetChartResponse(
            chart=chart_message(chart), edition=pack.id, fingerprint=pack.fingerprint
        ).SerializeToString()

    def _chart(
        self, request: pb.LookUpRequest | pb.GetChartRequest
    ) -> tuple[Pack, Chart[Any, Any]]:
        pack = self._packs.pack(request.edition)
        if len(request.chart) > self._limits.max_text:
            raise Refusal([too_long("chart", request.chart, self._limits.max_text)])
        return pack, pack.chart(request.chart)
