"""Streams that are too long for the buffers between a server and a reader who pauses."""

from contextlib import contextmanager

import grpc

from load.harness import requests
from tests.server.limits.trial import call
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub

_BOUTS, _BOUTS_A_REPEAT = 18_000, 120
# Or the client would widen its window, and take in megabytes that nobody reads.
_NARROW = [("grpc.http2.bdp_probe", 0), ("grpc.enable_http_proxy", 0)]


@contextmanager
def narrow_stub(trial):
    with grpc.insecure_channel(trial.server.address, _NARROW) as channel:
        yield TournamentServiceStub(channel)


def begun(stub):
    request = requests.tournament("ROUND_ROBIN", repeat=_BOUTS // _BOUTS_A_REPEAT)
    next(updates := call(stub.RunTournament, request))
    return updates


def is_whole(updates):
    return sum(len(update.bouts.bouts) for update in updates) == _BOUTS
