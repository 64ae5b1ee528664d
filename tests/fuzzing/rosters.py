"""Rosters: what is accepted must encode, be found by name, fight, and read back the same."""

from collections.abc import Iterator

from google.protobuf.json_format import MessageToJson

from load.harness.sample_files import as_csv, sample_rows, unzipped, zipped
from tests.fuzzing.refusals import check_messages, check_refusal
from tests.fuzzing.tables import mutated, seeds_of, words_of
from tests.fuzzing.workbooks import bombs, workbook
from titlebout.v1.bout_service_pb2 import ParseRosterResponse
from titlebout_engine import Reason, Refusal, Simulator
from titlebout_engine.files import ROSTER
from titlebout_engine.rosters import Roster, find_fighter, parse_roster, sample_roster
from titlebout_server.codec.cards import entry_message, read_fighter
from titlebout_server.codec.fields import fields_of
from titlebout_server.settings import Limits

__all__ = ["judge", "mutated", "seeds", "words"]

_RING = Simulator()


def seeds() -> Iterator[bytes]:
    headings, *fighters = sample_rows()
    yield from seeds_of([headings, fighters[1], fighters[6]], ROSTER)
    yield from bombs(workbook(Main=[headings]))
    short = [f"Strategy {h}" if h == "KO" else h.removeprefix("Fresh ") for h in headings]
    yield as_csv([short, fighters[4]])
    labels, _, lower = zip(*(heading.rpartition(" ") for heading in headings), strict=True)
    yield as_csv([labels, lower, fighters[4]])
    yield as_csv([[*headings, "Corner", "Tactic"], [*fighters[4], "Fair", "inside"]])
    parts = unzipped(workbook(Main=[headings, *fighters[:2]]))
    merge = b'</sheetData><mergeCells><mergeCell ref="R2:S3"/></mergeCells>'
    yield zipped({name: part.replace(b"</sheetData>", merge) for name, part in parts.items()})
    yield MessageToJson(_message(Roster(sample_roster().entries[6:7], (), ()))).encode()


def words() -> list[str]:
    return [*words_of(ROSTER), "boxer", "slugger", "either", "STYLE_UNSPECIFIED", "Anger"]


def judge(content: bytes, bouts: bool) -> bool:
    # Now and then sheets or an encoding are named, by a rule that the input alone decides.
    sheets = {0: ["main"], 1: ["main", "notes"], 8: ["main"]}.get(len(content) % 16, [])
    encoding = "cp932" if len(content) % 16 == 3 else ""
    try:
        roster = parse_roster(content, sheets, Limits.max_text, encoding=encoding)
    except Refusal as refusal:
        check_refusal(refusal, Reason.LIMIT_EXCEEDED)
        return False
    assert roster.entries or roster.faults, "neither a fighter nor a fault"
    check_messages((each.place, each.message) for each in roster.warnings + roster.faults)
    sent = ParseRosterResponse.FromString(_message(roster).SerializeToString())
    fighters = [entry.fighter for entry in roster.entries]
    assert [read_fighter(entry.fighter) for entry in sent.fighters] == fighters
    if fighters:
        again = parse_roster(MessageToJson(sent).encode(), "", Limits.max_text)
        assert [entry.fighter for entry in again.entries] == fighters, (again, fighters)
        _check_names(roster)
        assert not bouts or _RING.bout(fighters[0], fighters[-1], seed=1).finished
    return not roster.faults


def _message(roster: Roster) -> ParseRosterResponse:
    return ParseRosterResponse(
        fighters=map(entry_message, roster.entries),
        warnings=fields_of(roster.warnings),
        faults=fields_of(roster.faults),
    )


def _check_names(roster: Roster) -> None:
    rows = [entry.row for entry in roster.entries]
    for entry in roster.entries:
        for query in (f"row:{entry.row}", entry.fighter.name):
            try:
                assert find_fighter(roster.entries, query) == entry
            except Refusal as refusal:
                check_refusal(refusal, Reason.AMBIGUOUS_FIGHTER)
                assert query == entry.fighter.name or rows.count(entry.row) > 1
