import json

import pytest
from google.protobuf.json_format import Parse

from tests.clients.python.examples import EXAMPLES
from titlebout import Client, checks
from titlebout.v1.adjudication_pb2 import Ruling

SCORE = "check round-score --red-points 10 --blue-points 9 --json --judge"


def typed(value):
    if isinstance(value, tuple):
        return "-".join(map(str, value))
    return ",".join(map(typed, value)) if isinstance(value, list) else str(value)


@pytest.mark.parametrize("name", EXAMPLES)
def test_flags_give_the_same_ruling_as_the_sdk(titlebout, server, name):
    flags = [f"--{k}" if v is True else f"--{k}={typed(v)}" for k, v in EXAMPLES[name].items()]
    with Client(server.address) as client:
        expected = client.resolve(getattr(checks, name)(**EXAMPLES[name], seed=7))
    assert Parse(titlebout(f"check {name} --seed 7 --json", *flags).out, Ruling()) == expected
    dashed = titlebout(f"check {name.replace('_', '-')} --seed 7", *flags)
    assert dashed.words.startswith(expected.sentence)
    assert dashed.words.endswith("seed 7")


@pytest.mark.parametrize(
    "line", ["check cut --seed 7", "odds knockdown --kd1 3", "chart", "chart cuts", "check clinch"]
)
def test_a_server_gives_the_same_output(titlebout, server, line):
    assert titlebout(line, "--server", server.address) == titlebout(line)


def test_json_has_proto_names_and_defaults(titlebout):
    ruling = json.loads(titlebout("check knockdown --kd1 3 --d20 17 --d20 11 --json").out)
    assert ruling["knockdown"]["knocked_down"] is False
    assert ruling["knockdown"]["adds_kd2"] is True


def test_steps_show_modifiers_and_errata(titlebout):
    words = titlebout("check foul --rating c --referee normal --year 1945 --rn 60").words
    assert "rn 60, era -10, modified to 50" in words
    assert "corrected Printed:" in words


def test_a_follow_up_is_a_command_that_keeps_what_is_known(titlebout):
    shown = titlebout("check knockdown --kd1 10 --kp 7 --d20 20 --edition classic").out
    assert "  titlebout check knockout --kp 7 --edition classic\n" in shown


def test_odds_are_fractions_and_percentages(titlebout):
    rows = [row[:2] for row in titlebout("odds recovery --counts 2,3").rows]
    assert rows[2:4] == [["3/4", "75.00%"], ["1/4", "25.00%"]]


@pytest.mark.parametrize("traits", ["Southpaw; Anger", "Southpaw|anger;", " Anger , Southpaw"])
def test_a_list_is_read_as_in_a_file(titlebout, traits):
    line = "check foul --rating C --referee normal --rn 62 --json --traits"
    assert titlebout(line, traits) == titlebout(line, "Anger") != titlebout(line, "Southpaw")


@pytest.mark.parametrize(
    ("line", "as_typed", "plain"),
    [
        *((SCORE, word, "high_scorer") for word in ("HS", "high", "H")),
        (SCORE, "ls", "low_scorer"),
        (SCORE, "E", "even"),
        ("check foul --rating c --rn 62 --referee", "VeryLenient", "very_lenient"),
        ("check recovery --rn 9 --counts", "2; 3.0", "2,3"),
    ],
)
def test_words_and_numbers_are_read_as_in_a_file(titlebout, line, as_typed, plain):
    result = titlebout(line, as_typed)
    assert (result.status, result) == (0, titlebout(line, plain))
