"""The limits on how long a caller may keep the server waiting."""

import time
from collections.abc import Iterator

from load.drills.edges import requests, streams
from load.drills.edges.trial import Trial
from load.drills.programs.watching import IN_FLIGHT


def run(trial: Trial) -> None:
    # A busy machine must not turn a pause within the limit into one past it.
    share = trial.drill.size(0.9, 0.1)
    _body(trial, trial.limits.max_body_seconds, share)
    _stall(trial, trial.limits.max_stall_seconds, share)


def _body(trial: Trial, limit: float, share: float) -> None:
    body = requests.RESOLVE.SerializeToString()
    headers = {"content-type": "application/proto", "content-length": str(len(body))}

    def slowly() -> Iterator[bytes]:
        yield body[:1]
        time.sleep(limit * share)
        yield body[1:]

    trial.answered(
        "max_body_seconds",
        f"a body that takes {limit * share:g} s of {limit:g}",
        lambda: trial.post("Resolve", slowly(), headers) == trial.post("Resolve", body, headers),
    )
    trial.refused(
        "max_body_seconds",
        limit,
        "a body that never ends, from when its time is up",
        lambda: trial.post("Resolve", body[:1], headers),
        after_seconds=limit,
    )


def _stall(trial: Trial, limit: float, share: float) -> None:
    with streams.narrow_stub(trial) as stub:
        paused = streams.begun(stub)
        time.sleep(limit * share)
        what = f"a stream left for {limit * share:g} s of {limit:g}"
        trial.answered("max_stall_seconds", what, lambda: streams.is_whole(paused))
        unread = streams.begun(stub)
        trial.refused(
            "max_stall_seconds",
            limit,
            "a stream left unread, from when its time is up",
            lambda: trial.reaches(IN_FLIGHT, 0) and streams.is_whole(unread),
            after_seconds=limit,
        )
