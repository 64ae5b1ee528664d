"""The flags of `titlebout serve` that concern bouts."""

import os
import subprocess
from importlib.resources import files

import grpc
import pytest

from load.harness.launch import LOOPBACK, TITLEBOUT
from tests.engine.bout.ringside import simulator
from tests.engine.checks.asking import check, resolve, rn
from tests.server.bout_calls import (
    assert_pages_hold_every_row,
    bout_request,
    bout_server,
    fight,
    matchup_request,
    roster_file,
)
from tests.server.calling import PATIENCE_SECONDS, refusal
from tests.server.test_limits import assert_names_limit
from titlebout.v1.bout_service_pb2 import ListFightersRequest
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout_engine.rosters import parse_deck

pytestmark = pytest.mark.slow

HOUSE_DECK = next(files("titlebout_engine").rglob("*deck.csv")).read_bytes()
OWN_DECK = HOUSE_DECK.replace(b"centre", b"ropes")
OWN_NAMES = {"red_name": "F00007", "blue_name": "row:2"}


@pytest.fixture(scope="module")
def own_stub(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    roster, deck = folder / "roster.csv", folder / "deck.csv"
    roster.write_bytes(roster_file(2600, wide=True))
    deck.write_bytes(OWN_DECK)
    with bout_server(f"--roster={roster}", f"--deck={deck}", "--max-bouts=300") as (_, stub):
        yield stub


def test_a_roster_file_replaces_the_sample_and_is_listed_in_pages(own_stub):
    assert_pages_hold_every_row(
        lambda offset: own_stub.ListFighters(ListFightersRequest(offset=offset)), 2600
    )
    setup = fight(own_stub, **OWN_NAMES).setup
    assert (setup.red.name, setup.blue.name) == ("F00007", "F00000")


@pytest.mark.parametrize(("name", "reason"), [("Okonjo", "UNKNOWN"), ("F0", "AMBIGUOUS")])
def test_candidates_with_long_names_fit_an_error(own_stub, name, reason):
    refused = refusal(own_stub.SimulateBout, bout_request(red_name=name, blue_name=name))
    assert refused.info.reason == f"{reason}_FIGHTER"
    assert refused.size < 8192


def test_a_deck_file_replaces_the_house_deck(own_stub):
    fingerprint = fight(own_stub, **OWN_NAMES).setup.fingerprint
    assert fingerprint == simulator("revised", parse_deck(OWN_DECK)).fingerprint
    assert fingerprint != simulator("revised").fingerprint


def test_max_bouts(own_stub):
    assert own_stub.SimulateMatchup(matchup_request(300, **OWN_NAMES)).matchup.bouts == 300
    refused = refusal(own_stub.SimulateMatchup, matchup_request(301, **OWN_NAMES))
    assert_names_limit(refused, "max_bouts", 300)


@pytest.mark.parametrize("flag", ["--roster", "--deck"])
def test_a_missing_file_ends_the_start(tmp_path, flag):
    command = [*TITLEBOUT, "serve", flag, "missing.csv"]
    ended = subprocess.run(
        command,
        env=os.environ | LOOPBACK,
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
    )
    assert ended.returncode != 0
    assert "missing.csv" in ended.stderr
    assert "Traceback" not in ended.stderr


def test_a_checks_only_server_never_loads_numba(start_server):
    with start_server("--checks-only", env={"PYTHONPROFILEIMPORTTIME": "1"}) as server:
        assert resolve(server.stub, check("revised", "cut", rn(80))).cut.cut_points == 6
        with pytest.raises(grpc.RpcError) as caught:
            fight(BoutServiceStub(server.channel))
        assert caught.value.code() == grpc.StatusCode.UNIMPLEMENTED
        lines = server.log_path.read_text().splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines if line.startswith("import time")}
    assert "grpc" in imported
    assert not imported & {"numba", "llvmlite"}
