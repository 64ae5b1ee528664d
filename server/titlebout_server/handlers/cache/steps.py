"""Encodes a ruling's steps, with a gap for the numbers that a turned card decides."""

from functools import lru_cache
from typing import Any

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine.charts.chart import Cell, Chart, Column, Erratum
from titlebout_engine.checks.ruling import errata_of, step_of
from titlebout_engine.checks.table import Modifier, Reading, modified
from titlebout_engine.ring.cards import JUDGE, NUMBERS
from titlebout_server.codec.wire import embed, fields_of, header

# Templates are filled in with the `%` operator.
_GAP = b"%b"


def literal(encoded: bytes) -> bytes:
    """Encoded fields as part of a template."""
    return encoded.replace(b"%", b"%%")


def step_template(reading: Reading) -> bytes:
    """A step as a field of its ruling. If it turned a card, one of its `fillings` is missing."""
    if reading.draw is None and not reading.cases:
        return _plain_step(reading.chart, reading.column, reading.cell, reading.roll, reading.note)
    return _step(reading)


@lru_cache(maxsize=1024)
def _plain_step(
    chart: Chart[Any, Any], column: Column, cell: Cell | None, amount: int | None, note: str
) -> bytes:
    """A reading with neither a card nor a remark. A technical knockout makes three."""
    return _step(Reading(chart, column, cell, amount, amount, note=note))


def _step(reading: Reading) -> bytes:
    draw = reading.draw
    fields = _cell(reading.chart, reading.column, reading.cell)
    for erratum in errata_of(reading):
        fields += _erratum(erratum)
    if reading.note:
        fields += embed(pb.Step.NOTE_FIELD_NUMBER, reading.note.encode())
    if draw is None or draw.number is JUDGE:
        fields += _amounts(reading.roll, reading.modified_roll)
    if draw is None:
        return literal(embed(pb.Ruling.STEPS_FIELD_NUMBER, fields))
    # Every face's filling is as long, since no roll needs a second byte.
    length = len(fields) + len(fillings(reading)[draw.face])
    return literal(header(pb.Ruling.STEPS_FIELD_NUMBER, length) + fields) + _GAP


def fillings(reading: Reading) -> tuple[bytes, ...]:
    """What goes into the gap of a step that turned a card, with the face as the index."""
    assert reading.draw
    return _fillings(reading.draw.number.name, reading.modifiers)


@lru_cache(maxsize=128)
def _fillings(name: str, modifiers: tuple[Modifier, ...]) -> tuple[bytes, ...]:
    number = NUMBERS[name]
    added = pb.Step(modifiers=fields_of(modifiers)).SerializeToString()

    def filling(face: int) -> bytes:
        if number is JUDGE:
            return _card(name, face)
        return _card(name, face) + added + _amounts(face, modified(number, face, modifiers))

    return tuple(map(filling, range(max(number.faces) + 1)))


@lru_cache(maxsize=256)
def _card(name: str, face: int) -> bytes:
    return pb.Step(card=fields_of(NUMBERS[name].on_a_card(face))).SerializeToString()


@lru_cache(maxsize=1024)
def _amounts(roll: int | None, modified_roll: int | None) -> bytes:
    return pb.Step(roll=roll, modified_roll=modified_roll).SerializeToString()


@lru_cache(maxsize=2048)
def _cell(chart: Chart[Any, Any], column: Column, cell: Cell | None) -> bytes:
    """The fields that are the same whenever this cell is read."""
    step = step_of(Reading(chart, column, cell))._replace(errata=())
    return pb.Step(**fields_of(step)).SerializeToString()


@lru_cache(maxsize=256)
def _erratum(erratum: Erratum) -> bytes:
    return pb.Step(errata=[fields_of(erratum)]).SerializeToString()
