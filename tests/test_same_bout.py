"""With any pack and options, the engine, gRPC, JSON and the command line fight the same bout."""

import json
from random import Random
from typing import get_args

import grpc
import pytest
from google.protobuf.json_format import Parse

from load.harness.launch import running_server
from tests.engine.house_rules.packs import written
from tests.server.transports.http.calls import over_connect, over_grpc
from titlebout import bout_request
from titlebout.v1.bouts_pb2 import Bout
from titlebout_cli.main import run
from titlebout_engine import EDITIONS, BodyInjury, BoutOptions, Simulator, read_pack, rosters
from titlebout_engine.bout.options import PACK_OPTIONS, SWITCHES
from titlebout_server.codec.cards import options_message

CASES = range(12)
OFFICIALS = ("referee", "doctor")
NUMBERS = {"rounds": range(1, 7), "year": range(1900, 2030)}
NUMBERS |= dict.fromkeys(["red_cut_points", "blue_cut_points"], range(9))
NUMBERS |= dict.fromkeys(["red_injuries", "blue_injuries"], tuple(zip(BodyInjury)))
RED, BLUE = (entry.fighter for entry in rosters.sample_roster().entries[:2])
# Few cards leave a choice of style.
ASKED = [name for name in BoutOptions._fields if not name.endswith("_style")]


def some(names, random):
    def values(name):
        kind, _ = get_args(BoutOptions.__annotations__[name])
        return (False, True) if name in SWITCHES else NUMBERS.get(name) or list(kind)

    return {name: random.choice(values(name)) for name in names if random.random() < 0.5}


def words(options):
    return {name: getattr(value, "word", value) for name, value in options.items()}


def flags(options):
    for name, value in words(options).items():
        flag = name.replace("_", "-")
        if name.startswith("draw_"):
            yield f"--{flag.removeprefix('draw-')}=draw"
        elif name in SWITCHES:
            yield f"--{flag}" if value else f"--no-{flag}"
        elif isinstance(value, tuple):
            yield f"--{flag}={value[0].word}"
        else:
            yield f"--{flag}={value}"


def case(number):
    """A pack's options, and a request's."""
    random = Random(number)
    usual, asked = some(PACK_OPTIONS, random), some(ASKED, random)
    # One flag either draws an official or names him.
    for official in OFFICIALS:
        asked.pop(official if asked.get(f"draw_{official}") else f"draw_{official}", None)
    return usual, asked


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")
    for number in CASES:
        usual = words(case(number)[0])
        body = "".join(f"options.{name} = {json.dumps(each)}\n" for name, each in usual.items())
        written(folder, body, EDITIONS[number % len(EDITIONS)], f"pack{number}.toml", format=2)
    return folder


@pytest.fixture(scope="module")
def server(rules):
    with (
        running_server("--rules", str(rules), bouts=True) as running,
        grpc.insecure_channel(running.address) as running.channel,
    ):
        yield running


@pytest.mark.parametrize("number", CASES)
def test_every_front_door_fights_the_same_bout(rules, server, capsys, tmp_path, number):
    (usual, asked), edition = case(number), f"pack{number}"
    pack = rules / f"{edition}.toml"
    ours = Simulator(read_pack(pack)).bout(RED, BLUE, BoutOptions(**asked), seed=number)

    used = ours.setup.options._asdict()
    expected = usual | {f"draw_{n}": False for n in OFFICIALS if n in asked} | asked
    drawn = {name for name in OFFICIALS if used[f"draw_{name}"]}
    assert all(used[name] == expected[name] for name in expected.keys() - drawn)

    request = bout_request(RED.name, BLUE.name, edition=edition, seed=number, **words(asked))
    (reply,) = over_grpc(server.channel, request)
    bout = reply.bout
    assert bout.setup.options == options_message(edition, ours.setup.options)
    assert (bout.setup.fingerprint, bout.sentence) == (ours.setup.fingerprint, ours.sentence)
    assert [(each.red_points, each.blue_points) for each in bout.rounds] == [
        (each.red_points, each.blue_points) for each in ours.rounds
    ]
    assert over_connect(server, request, "json") == [reply]

    (tmp_path / pack.name).write_bytes(pack.read_bytes())
    line = ["bout", RED.name, BLUE.name, "--json", f"--rules={tmp_path}", f"--edition={edition}"]
    assert run([*line, f"--seed={number}", *flags(asked)]) == 0
    printed = Parse(capsys.readouterr().out, Bout())
    printed.ClearField("events")
    assert printed == bout
