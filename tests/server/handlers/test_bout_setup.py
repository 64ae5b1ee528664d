from contextlib import suppress

import pytest

from titlebout.v1.bout_service_pb2 import SimulateBoutRequest
from titlebout_engine import Job, Refusal, simulator
from titlebout_server.handlers.registry import Handlers


@pytest.mark.parametrize(("blue", "fought"), [("Crane", [1]), ("Nobody", [])])
def test_a_request_is_validated_once_and_a_faulty_one_is_not_fought(blue, fought, monkeypatch):
    validated, progress, validate = [], [], simulator.valid_bout
    monkeypatch.setattr(simulator, "valid_bout", lambda *a: validated.append(a) or validate(*a))
    request = SimulateBoutRequest(red_name="Granberry", blue_name=blue, seed=1)
    monkeypatch.setattr(Job, "advance", _recording(Job.advance, progress))
    with suppress(Refusal):
        Handlers().call("SimulateBout", request)
    assert (len(validated), progress) == (1, fought)


def _recording(advance, progress):
    def record(job, bouts=0):
        progress.extend([bouts] * bool(bouts))
        advance(job, bouts)

    return record
