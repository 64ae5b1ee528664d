"""The limits on how long a caller may keep the server waiting."""

import time

import pytest

from load.harness import requests
from load.harness.watching import IN_FLIGHT
from tests.server.limits import streams
from tests.sizes import sized

pytestmark = pytest.mark.slow


# A busy machine must not turn a pause within the limit into one past it.
_SHARE = sized(0.9, 0.1)


def test_a_slow_body(trial):
    limit = trial.limits.max_body_seconds
    body = requests.RESOLVE.SerializeToString()
    headers = {"content-type": "application/proto", "content-length": str(len(body))}

    def slowly():
        yield body[:1]
        time.sleep(limit * _SHARE)
        yield body[1:]

    trial.answered(
        "max_body_seconds",
        f"a body that takes {limit * _SHARE:g} s of {limit:g}",
        lambda: trial.post("Resolve", slowly(), headers) == trial.post("Resolve", body, headers),
    )
    trial.refused(
        "max_body_seconds",
        limit,
        "a body that never ends",
        lambda: trial.post("Resolve", body[:1], headers),
    )


def test_a_stream_that_goes_unread(trial):
    limit = trial.limits.max_stall_seconds
    with streams.narrow_stub(trial) as stub:
        paused = streams.begun(stub)
        time.sleep(limit * _SHARE)
        what = f"a stream left for {limit * _SHARE:g} s of {limit:g}"
        trial.answered("max_stall_seconds", what, lambda: streams.is_whole(paused))
        unread = streams.begun(stub)
        trial.refused(
            "max_stall_seconds",
            limit,
            "a stream left unread",
            lambda: trial.reaches(IN_FLIGHT, 0) and streams.is_whole(unread),
        )
