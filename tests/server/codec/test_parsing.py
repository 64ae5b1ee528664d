"""Parsing in pieces gives what protobuf gives for the whole, or refuses what it refuses."""

import random

import pytest
from google.protobuf.message import DecodeError

from load.harness.workload import Workload
from titlebout.v1.adjudication_pb2 import ResolveBatchRequest
from titlebout_engine import Refusal
from titlebout_server.codec import parsing


def outcome(parse, encoded):
    try:
        return parse(encoded)
    except (DecodeError, Refusal):
        return "refused"


@pytest.mark.parametrize("piece_bytes", [1, 10, 60])
def test_pieces_equal_the_whole_for_sound_and_damaged_bytes(piece_bytes, monkeypatch):
    monkeypatch.setattr(parsing, "PIECE_BYTES", piece_bytes)
    workload, dice, refused = Workload(seed=4), random.Random(piece_bytes), 0
    for _ in range(1_000):
        encoded = bytearray(ResolveBatchRequest(checks=workload.checks(3)).SerializeToString())
        # A check of over 127 bytes, whose parts are walked too.
        encoded += ResolveBatchRequest(checks=[{"cards": [{"rn": 7}] * 40}]).SerializeToString()
        for _ in range(dice.randrange(3)):
            encoded[dice.randrange(len(encoded))] = dice.randrange(256)
        whole = outcome(ResolveBatchRequest.FromString, bytes(encoded))
        assert outcome(lambda e: parsing.parse(ResolveBatchRequest, e), bytes(encoded)) == whole
        refused += whole == "refused"
    assert 100 < refused < 900
