"""The six RPCs of AdjudicationService. Each takes its request and gives its encoded reply."""

from functools import lru_cache
from typing import Any

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Refusal
from titlebout_engine.charts.chart import Chart
from titlebout_engine.charts.pack import Pack
from titlebout_server.adjudication.charts import chart_message, edition_message
from titlebout_server.adjudication.resolver import Resolver
from titlebout_server.errors import item_error
from titlebout_server.library import Library
from titlebout_server.limits import enforce, too_long
from titlebout_server.settings import Limits
from titlebout_server.tally import Tally
from titlebout_server.wire import embed, header


@lru_cache(maxsize=8192)
def _result_header(ruling_length: int) -> bytes:
    inner = header(pb.CheckResult.RULING_FIELD_NUMBER, ruling_length)
    return header(pb.ResolveBatchResponse.RESULTS_FIELD_NUMBER, len(inner) + ruling_length) + inner


class AdjudicationService:
    DESCRIPTOR = pb.DESCRIPTOR.services_by_name["AdjudicationService"]

    def __init__(self, library: Library, limits: Limits, tally: Tally) -> None:
        self._library = library
        self._limits = limits
        self._tally = tally
        self._resolver = Resolver(library, limits.max_text)

    def Resolve(self, request: pb.ResolveRequest) -> bytes:
        made: list[tuple[str, str]] = []
        try:
            ruling = self._resolver.ruling(request.check, made)
        except Refusal as refusal:
            raise refusal.under("check") from None
        self._tally.count_check(made[0])
        return header(pb.ResolveResponse.RULING_FIELD_NUMBER, len(ruling)) + ruling

    def ResolveBatch(self, request: pb.ResolveBatchRequest) -> bytes:
        enforce("max_batch", self._limits.max_batch, len(request.checks), "checks", "checks")
        made: list[tuple[str, str]] = []
        parts: list[bytes] = []
        resolve = self._resolver.ruling
        for check in request.checks[:]:
            try:
                ruling = resolve(check, made)
            except Refusal as refusal:
                failure = pb.CheckResult(error=item_error(refusal)).SerializeToString()
                parts.append(embed(pb.ResolveBatchResponse.RESULTS_FIELD_NUMBER, failure))
            else:
                parts += _result_header(len(ruling)), ruling
        self._tally.count_checks(made)
        return b"".join(parts)

    def GetOdds(self, request: pb.GetOddsRequest) -> bytes:
        try:
            return self._resolver.odds(request.check).SerializeToString()
        except Refusal as refusal:
            raise refusal.under("check") from None

    def LookUp(self, request: pb.LookUpRequest) -> bytes:
        from titlebout_engine.charts.lookup import look_up  # No other check needs NumPy's 11 MB.

        rolls = request.rolls
        enforce("max_lookups", self._limits.max_lookups, len(rolls), "rolls", "rolls")
        pack, chart = self._chart(request)
        rows = look_up(chart, request.columns, rolls)
        self._tally.count_lookups(len(rows))
        source = pb.LookUpResponse(edition=pack.id, fingerprint=pack.fingerprint)
        head = header(pb.LookUpResponse.ROWS_FIELD_NUMBER, len(rows))
        return b"".join((head, rows, source.SerializeToString()))

    def ListEditions(self, request: pb.ListEditionsRequest) -> bytes:
        library = self._library
        editions = [edition_message(pack, pack is library.default) for pack in library.packs]
        return pb.ListEditionsResponse(editions=editions).SerializeToString()

    def GetChart(self, request: pb.GetChartRequest) -> bytes:
        pack, chart = self._chart(request)
        return pb.GetChartResponse(
            chart=chart_message(chart), edition=pack.id, fingerprint=pack.fingerprint
        ).SerializeToString()

    def _chart(
        self, request: pb.LookUpRequest | pb.GetChartRequest
    ) -> tuple[Pack, Chart[Any, Any]]:
        pack = self._library.pack(request.edition)
        if len(request.chart) > self._limits.max_text:
            raise Refusal([too_long("chart", request.chart, self._limits.max_text)])
        return pack, pack.chart(request.chart)
