"""What a pack file may say about any chart."""

import re
from collections.abc import Sized
from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, PlainValidator

from titlebout_engine.validation.terms import Span, Term

FORMAT = 3
# Later formats only add keys, so all are read alike.
FORMATS = (1, 2, FORMAT)
# A row's index must fit a byte of a look-up, and a full batch of rulings must fit a reply.
MAX_ROWS = 80
MAX_COLUMNS = 16
MAX_ID_BYTES = 40
MAX_TEXT_BYTES = 200


def within(low: int, high: int) -> AfterValidator:
    def check(number: float) -> float:
        if not low <= number <= high:
            raise ValueError(f"must be {Span(low, high)}")
        return number

    return AfterValidator(check)


def at_most(most: int) -> AfterValidator:
    def check(items: Sized) -> Sized:
        if len(items) > most:
            raise ValueError(f"must have at most {most} items, not {len(items)}")
        return items

    return AfterValidator(check)


def _one_line(text: str, most_bytes: int = MAX_TEXT_BYTES) -> str:
    if len(text.encode()) > most_bytes or re.search(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]", text):
        raise ValueError(f"must be one line of at most {most_bytes} bytes")
    return text


def parse_id(text: str) -> str:
    if not text:
        raise ValueError("must not be empty")
    return _one_line(text, MAX_ID_BYTES)


def plain_band(text: str) -> str:
    """A band with a hyphen for its typeset dash. Any other text stays as it is."""
    return re.sub(r"^([0-9]+)[\u2010-\u2015\u2212\uff0d]([0-9]+)\Z", r"\1-\2", text)


def parse_band(text: object) -> Span:
    match = re.fullmatch(r"([0-9]{1,4})(?:(\+)|-([0-9]{1,4}))?", plain_band(str(text)))
    if match is None or (match[3] and int(match[3]) < int(match[1])):
        raise ValueError('a band is written like "7", "7-15" or "28+", lowest number first')
    return Span(int(match[1]), None if match[2] else int(match[3] or match[1]))


Band = Annotated[Span, PlainValidator(parse_band)]
Text = Annotated[str, AfterValidator(_one_line)]
Id = Annotated[str, AfterValidator(parse_id)]


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, defer_build=True)


class Row(Entry):
    """One result of a chart, and the band that leads to it in each column."""

    text: Text = ""
    bands: dict[str, Band] = {}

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


class ChartHead(Entry):
    """A chart's own keys. Its parts are read one by one, so that no fault hides another."""

    title: Text
    key: str = ""
    columns: Annotated[list[Id], at_most(MAX_COLUMNS)] = ["any"]
    rows: Annotated[dict[str, object], at_most(MAX_ROWS)]
    settings: dict[str, object] = {}
    errata: dict[str, ErratumEntry] = {}


@dataclass(frozen=True)
class ChartEntry(Generic[RowT, SettingsT]):
    title: str
    key: str
    columns: list[str]
    rows: dict[str, RowT]
    settings: SettingsT
    errata: dict[str, ErratumEntry]


class PackEntry(Entry):
    format: int
    name: str
    borrows: dict[str, str] = {}
    options: dict[str, bool] = {}
    charts: dict[str, dict[str, object]]


class HouseHead(Entry):
    format: int
    parent: str
    name: Text = ""
    borrows: dict[str, object] = {}
    options: dict[str, object] = {}
    charts: dict[str, object] = {}
    numbers: dict[str, object] = {}
