"""What a pack file may say about any chart."""

import re
from typing import Annotated, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, PlainValidator

from titlebout_engine.ring.terms import Span, Term

FORMAT = 1


def parse_band(text: object) -> Span:
    match = re.fullmatch(r"([0-9]{1,4})(?:(\+)|-([0-9]{1,4}))?", str(text))
    if match is None or (match[3] and int(match[3]) < int(match[1])):
        raise ValueError('a band is written like "7", "7-15" or "28+", lowest number first')
    return Span(int(match[1]), None if match[2] else int(match[3] or match[1]))


Band = Annotated[Span, PlainValidator(parse_band)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class Row(Entry):
    """One result of a chart, and the band that leads to it in each column."""

    text: str = ""
    bands: dict[str, Band]

    @property
    def meaning(self) -> str:
        """The text, or for rows that are only numbers, those numbers in words."""
        return self.text


class ErratumKind(Term):
    CORRECTED = 1
    FLAGGED = 2
    READING = 3


class ErratumEntry(Entry):
    kind: ErratumKind
    printed: str
    used: str
    why: str
    # Each of these four, if given, narrows the steps in which the erratum shows.
    columns: list[str] = []
    rows: list[str] = []
    rolls: Band | None = None
    case: str = ""
    # The row to mark as corrected, where `rolls` reaches into a second one.
    marks: str = ""


RowT = TypeVar("RowT", bound=Row, covariant=True)
SettingsT = TypeVar("SettingsT", bound=Entry, covariant=True)


class ChartEntry(Entry, Generic[RowT, SettingsT]):
    title: str
    key: str = ""
    columns: list[str] = ["any"]
    rows: dict[str, RowT]
    settings: SettingsT
    errata: dict[str, ErratumEntry] = {}


class PackEntry(Entry):
    format: int
    name: str
    borrows: dict[str, str] = {}
    charts: dict[str, dict[str, object]]
