"""BoutService's limits at and one past, and replies that fit a default client."""

import pytest

from tests.engine.bout.ringside import FIGHTERS
from tests.server.bout_calls import (
    MOST_BOUTS,
    SAMPLE_ROSTER,
    assert_pages_hold_every_row,
    bout_request,
    fight,
    fight_all,
    matchup_request,
    roster_file,
)
from tests.server.calling import refusal
from tests.server.test_limits import MIB, assert_names_limit
from titlebout.v1 import bout_service_pb2 as api
from titlebout_engine.files import MAX_FILE_BYTES
from titlebout_server.codec.cards import fighter_message

MAX_FILE_ROWS = 100_000


def parse(bout_stub, content, offset=0):
    return bout_stub.ParseRoster(api.ParseRosterRequest(content=content, offset=offset))


def test_batch_size(bout_stub):
    asked = bout_request(options={"rounds": 1})
    assert sum(result.bout.finished for result in fight_all(bout_stub, [asked] * 1000)) == 1000
    too_many = api.SimulateBoutsRequest(bouts=[asked] * 1001)
    assert_names_limit(refusal(bout_stub.SimulateBouts, too_many), "max_batch", 1000)


def test_bouts_of_a_matchup(bout_stub):
    refused = refusal(bout_stub.SimulateMatchup, matchup_request(MOST_BOUTS + 1))
    assert_names_limit(refused, "max_bouts", MOST_BOUTS)


def test_text_length(bout_stub):
    def named(length):
        return fighter_message(FIGHTERS[0]._replace(name="é" * length))

    assert fight(bout_stub, red=named(200)).setup.red.name == "é" * 200
    refused = refusal(bout_stub.SimulateBout, bout_request(red=named(201)))
    assert refused.faults == {"red.name": "TEXT_TOO_LONG"}
    parsed = parse(bout_stub, roster_file(1).replace(b"F00000", b"x" * 201))
    assert [(each.row, each.column) for each in parsed.faults] == [(2, "Name")]


def test_events_that_would_pass_4_mib_are_refused_by_name(bout_stub):
    request = api.SimulateBoutsRequest(bouts=[bout_request(seed=1, events=True)] * 1000)
    assert_names_limit(refusal(bout_stub.SimulateBouts, request), "max_reply_bytes", 4 * MIB - 1)


def test_the_longest_bout_with_the_longest_names_fits_a_reply(bout_stub):
    card = fighter_message(FIGHTERS[1]._replace(name="🥊" * 200, nickname="🥊" * 200))
    card.ratings.kp = card.fatigued_ratings.kp = 0
    bout = fight(bout_stub, red=card, blue=card, options={"rounds": 15}, seed=1, events=True)
    assert bout.round == 15
    assert bout.ByteSize() < 4 * MIB


def test_a_file_of_10_mb_is_read_and_one_byte_more_is_not(bout_stub):
    padding = (b" " * 999 + b"\n") * (MAX_FILE_BYTES // 1000 + 1)
    content = (SAMPLE_ROSTER + padding)[:MAX_FILE_BYTES]
    assert len(content) >= 10**7
    assert len(parse(bout_stub, content).fighters) == 16
    refused = refusal(bout_stub.ParseRoster, api.ParseRosterRequest(content=content + b" "))
    assert_names_limit(refused, "max_file_bytes", MAX_FILE_BYTES)


def test_rows_of_a_file_and_the_number_of_faults_shown(bout_stub):
    too_long = api.ParseRosterRequest(content=roster_file(0) + b"x\n" * (MAX_FILE_ROWS + 1))
    assert_names_limit(refusal(bout_stub.ParseRoster, too_long), "max_file_rows", MAX_FILE_ROWS)
    parsed = parse(bout_stub, roster_file(1001).replace(b"The Anvil,7,S", b"The Anvil,7,?"))
    assert (len(parsed.faults), parsed.fault_count) == (1000, 1001)


def test_a_roster_past_4_mib_comes_in_pages(bout_stub):
    content = roster_file(2600, wide=True)
    assert_pages_hold_every_row(lambda offset: parse(bout_stub, content, offset), 2600)


@pytest.mark.parametrize("rpc", ["SimulateBout", "SimulateMatchup"])
def test_only_a_file_may_make_a_request_larger_than_4_mib(bout_stub, rpc):
    request = getattr(api, f"{rpc}Request")(red_name="x" * 4 * MIB)
    assert_names_limit(refusal(getattr(bout_stub, rpc), request), "max_message_bytes", 4 * MIB)
