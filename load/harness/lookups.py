"""LookUp requests, with replies worked out from each chart's bands and not by LookUp itself."""

import numpy as np

from load.harness.workload import EDITIONS, Workload
from titlebout.v1 import adjudication_pb2 as pb
from titlebout_server.handlers.registry import Handlers

# Each has several columns, so that every request carries a column beside each roll.
CHARTS = ("knockdown", "foul", "corner")


def look_ups(
    workload: Workload, handlers: Handlers
) -> list[tuple[pb.LookUpRequest, pb.LookUpResponse]]:
    exchanges = []
    for edition in EDITIONS:
        for chart_id in CHARTS:
            shown = handlers.call("GetChart", pb.GetChartRequest(edition=edition, chart=chart_id))
            request = workload.look_up(edition, shown.chart)
            exchanges.append((request, _reply(request, shown)))
    return exchanges


def _reply(request: pb.LookUpRequest, shown: pb.GetChartResponse) -> pb.LookUpResponse:
    grid = np.zeros((len(shown.chart.columns), 256), np.uint8)
    for index, column in enumerate(shown.chart.columns):
        for cell in column.cells:
            grid[index, cell.band.low : cell.band.high + 1] = cell.row_index
    rows = grid[np.frombuffer(request.columns, np.uint8), np.frombuffer(request.rolls, np.uint8)]
    return pb.LookUpResponse(
        rows=rows.tobytes(), edition=shown.edition, fingerprint=shown.fingerprint
    )
