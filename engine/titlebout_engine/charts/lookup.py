"""Reads one chart for many rolls at once."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from titlebout_engine.charts.chart import Chart
from titlebout_engine.faults import Fault, Reason, Refusal

_BYTE_VALUES = 256
_NO_ROW = 255
# Small enough that the indexes stay in the processor's cache.
_CHUNK = 32_768


def look_up(chart: Chart[Any, Any], columns: bytes, rolls: bytes) -> bytes:
    """The row index for each column index and roll. One column needs no indexes."""
    if not chart.columns:
        message = f"{chart.id} is a list, in which no roll is looked up"
        raise Refusal.of(Reason.UNKNOWN_CHART, "chart", message)
    table = _dense(chart)
    if not columns and len(chart.columns) == 1:
        rows = rolls.translate(table[:_BYTE_VALUES].tobytes())
    elif len(columns) == len(rolls):
        rows = _gather(table, np.frombuffer(columns, np.uint8), np.frombuffer(rolls, np.uint8))
    else:
        message = f"has {len(columns)} bytes; give one for each of the {len(rolls)} rolls"
        raise Refusal.of(Reason.WRONG_LENGTH, "columns", message)
    if (at := rows.find(_NO_ROW)) >= 0:
        raise _out_of_range(chart, columns, rolls, at, rows.count(_NO_ROW))
    return rows


@lru_cache(maxsize=64)
def _dense(chart: Chart[Any, Any]) -> NDArray[np.uint8]:
    """A row index for every pair of bytes, so that no input needs a bounds check."""
    table = np.full((_BYTE_VALUES, _BYTE_VALUES), _NO_ROW, np.uint8)
    for index, column in enumerate(chart.columns.values()):
        for (low, high), row_index in column.cells:
            table[index, low : None if high is None else high + 1] = row_index
    return table.ravel()


def _gather(
    table: NDArray[np.uint8], columns: NDArray[np.uint8], rolls: NDArray[np.uint8]
) -> bytes:
    rows = np.empty_like(rolls)
    for start in range(0, len(rolls), _CHUNK):
        part = slice(start, start + _CHUNK)
        indexes = columns[part].astype(np.uint16)
        indexes *= _BYTE_VALUES
        indexes += rolls[part]
        table.take(indexes, out=rows[part], mode="clip")
    return rows.tobytes()


def _out_of_range(
    chart: Chart[Any, Any], columns: bytes, rolls: bytes, at: int, count: int
) -> Refusal:
    last_column = len(chart.columns) - 1
    others = f" (the first of {count} faulty look-ups)" if count > 1 else ""
    faults = []
    if columns and columns[at] > last_column:
        message = f"is {columns[at]}; must be 0-{last_column}{others}"
        faults.append(Fault(Reason.OUT_OF_RANGE, f"columns[{at}]", message))
    if not chart.span.holds(rolls[at]):
        message = f"is {rolls[at]}; must be {chart.span}{others}"
        faults.append(Fault(Reason.OUT_OF_RANGE, f"rolls[{at}]", message))
    return Refusal(faults)
