"""Encodes many TournamentBout messages at once, with no Python work for each.

A varint may be padded with empty groups, so every field can have a fixed width, and the messages
are the rows of one array of bytes. It is built column by column, which NumPy copies quickest.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from titlebout.v1.checks_pb2 import Scorecard
from titlebout.v1.tournament_service_pb2 import TournamentBout, TournamentBouts
from titlebout_engine.tournament import results
from titlebout_server.codec.parsing import FIXED64, VARINT
from titlebout_server.speedups.wire import header, tag

# Each holds one byte of every message.
Columns = list[NDArray[np.uint8]]

_FIXED = ("number", "seed")
_VARINTS = ("repeat", "stage", "red", "blue", "winner", "method", "round")


def encode_bouts(fought: results.TournamentBouts) -> bytes:
    """The body of a TournamentBouts message."""
    numbers = {field.name: field.number for field in TournamentBout.DESCRIPTOR.fields}
    fields = [_fixed(numbers[name], getattr(fought, name)) for name in _FIXED]
    fields += [_varint(numbers[name], getattr(fought, name)) for name in _VARINTS]
    if fought.scheduled_rounds.any():
        fields.append(_varint(numbers["scheduled_rounds"], fought.scheduled_rounds))
    for red, blue in fought.scorecards.transpose(1, 2, 0):
        card = [
            _varint(Scorecard.RED_FIELD_NUMBER, red),
            _varint(Scorecard.BLUE_FIELD_NUMBER, blue),
        ]
        fields.append(_message(TournamentBout.SCORECARDS_FIELD_NUMBER, card))
    return np.array(_message(TournamentBouts.BOUTS_FIELD_NUMBER, fields)).T.tobytes()


def _behind(prefix: bytes, columns: Columns) -> Columns:
    return [*(np.full(len(columns[0]), byte, np.uint8) for byte in prefix), *columns]


def _fixed(number: int, values: Any) -> Columns:
    return _behind(tag(number, FIXED64), list(values.astype("<u8")[:, None].view(np.uint8).T))


def _varint(number: int, values: Any) -> Columns:
    *lower, top = range(0, max(1, int(values.max()).bit_length()), 7)
    groups = [*(values >> shift | 0x80 for shift in lower), values >> top]
    return _behind(tag(number, VARINT), [group.astype(np.uint8) for group in groups])


def _message(number: int, fields: list[Columns]) -> Columns:
    body = [column for field in fields for column in field]
    return _behind(header(number, len(body)), body)
