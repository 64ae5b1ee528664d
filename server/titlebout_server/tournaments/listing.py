"""Encodes many TournamentBout messages at once, with no Python work for each.

A varint may be padded with empty groups, so every field can have a fixed width, and the messages
are the rows of one array of bytes.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from titlebout.v1.checks_pb2 import Scorecard
from titlebout.v1.tournament_service_pb2 import TournamentBout, TournamentBouts
from titlebout_engine.tournament.results import Fought
from titlebout_server.wire import FIXED64, VARINT, header, tag

Columns = NDArray[np.uint8]

_FIXED = ("number", "seed")
_VARINTS = ("repeat", "stage", "red", "blue", "winner", "method", "round")


def encode_bouts(fought: Fought) -> bytes:
    """The body of a TournamentBouts message."""
    numbers = {field.name: field.number for field in TournamentBout.DESCRIPTOR.fields}
    fields = [_fixed(numbers[name], getattr(fought, name)) for name in _FIXED]
    fields += [_varint(numbers[name], getattr(fought, name)) for name in _VARINTS]
    for red, blue in fought.scorecards.transpose(1, 2, 0):
        card = [
            _varint(Scorecard.RED_FIELD_NUMBER, red),
            _varint(Scorecard.BLUE_FIELD_NUMBER, blue),
        ]
        fields.append(_message(TournamentBout.SCORECARDS_FIELD_NUMBER, card))
    return _message(TournamentBouts.BOUTS_FIELD_NUMBER, fields).tobytes()


def _behind(prefix: bytes, columns: Columns) -> Columns:
    same = np.broadcast_to(np.frombuffer(prefix, np.uint8), (len(columns), len(prefix)))
    return np.hstack([same, columns])


def _fixed(number: int, values: Any) -> Columns:
    return _behind(tag(number, FIXED64), values.astype("<u8")[:, None].view(np.uint8))


def _varint(number: int, values: Any) -> Columns:
    shifts = np.arange(0, max(1, int(values.max()).bit_length()), 7)
    groups = (values[:, None] >> shifts & 0x7F).astype(np.uint8)
    groups[:, :-1] |= 0x80
    return _behind(tag(number, VARINT), groups)


def _message(number: int, fields: list[Columns]) -> Columns:
    body = np.hstack(fields)
    return _behind(header(number, body.shape[1]), body)
