import pytest
from google.protobuf.json_format import MessageToDict, ParseDict

from load.harness.sample_files import as_json, as_objects, sample_rows
from tests.engine.files.specimens import FIGHTERS, fighters_in, places, whole_file_fault
from titlebout.v1.bout_service_pb2 import ParseRosterResponse
from titlebout_engine.rosters import parse_roster
from titlebout_engine.validation.terms import Term


def fields_of(value, numbered=False):
    if isinstance(value, Term):
        return int(value) if numbered else value.name
    if not hasattr(value, "_asdict"):
        return list(value) if isinstance(value, tuple) else value
    return {name: fields_of(field, numbered) for name, field in value._asdict().items()}


@pytest.mark.parametrize("snake_case", [True, False])
def test_the_apis_reply_reads_back(snake_case):
    entries = [{"row": 40, "fighter": fields_of(fighter, numbered=True)} for fighter in FIGHTERS]
    reply = ParseDict({"fighters": entries}, ParseRosterResponse())
    document = MessageToDict(reply, preserving_proto_field_name=snake_case)
    assert parse_roster(as_json(document)) == (tuple(enumerate(FIGHTERS, 1)), (), (), ())


def card(**changes):
    return fields_of(FIGHTERS[0]) | changes


def test_a_bare_list_of_fighters_with_some_fatigued_ratings():
    roster = parse_roster(as_json([card(fatigued_ratings={"defense": 4})]))
    expected = FIGHTERS[0]._replace(fatigued_ratings=FIGHTERS[0].ratings._replace(defense=4))
    assert roster == (((1, expected),), (), (), ())


def test_objects_keyed_by_headings():
    objects = as_objects(sample_rows())
    objects[2]["Nickname"] = float("nan")
    assert fighters_in(as_json(objects)) == FIGHTERS
    assert fighters_in(as_json({"format": 1, "fighters": objects})) == FIGHTERS


def test_faults_name_the_position_and_the_field():
    items = [
        card(endurance=True, fatigued_ratings={"kd1": 11}),
        card(),
        7,
        card(name={"first": "A"}, style="STYLE_UNSPECIFIED", traits=[["x"]]),
        card(nickname="\ud800", hitting=card()["hitting"] | {"jab3": None}),
    ]
    roster = parse_roster(as_json(items))
    assert roster.entries == ((2, FIGHTERS[0]),)
    assert places(roster.faults) == [
        *[(1, "endurance"), (1, "fatigued_ratings.kd1"), (3, "")],
        *[(4, "name"), (4, "style"), (4, "traits"), (5, "nickname"), (5, "hitting.jab3")],
    ]


@pytest.mark.parametrize("text", [b"9" * 5000, b"1e999", b'90, "endurance": 90'], ids=len)
def test_huge_numbers_and_repeated_keys(text):
    roster = parse_roster(as_json([card(endurance=555)]).replace(b"555", text))
    assert (roster.entries, places(roster.faults)) == ((), [(1, "endurance")])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"format": 2, "fighters": []}', "format '2', and this version reads 1; upgrade"),
        (b'{"format": 0, "fighters": []}', "format '0', and this version reads 1"),
        (b'{"format": "SWISS", "standings": []}', 'one list "fighters"'),
        (b'{"boxers": []}', 'one list "fighters"'),
        (b"[]", "no fighters"),
        (b'[{"name": "A"},\n oops]', "not valid JSON at line 2, character 2"),
        (b"// mine\n[{}]", "not valid JSON at line 1"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_documents_that_hold_no_roster(content, cause):
    assert cause in whole_file_fault(content)
