"""A real Dask scheduler and two worker processes give what threads give."""

import os
import signal
import sys
import threading

import numpy as np
import pytest

from load.harness.cluster import running_cluster
from tests.engine.tournament.playing import ROUND_ROBIN, collect, tournament
from tests.waiting import eventually
from titlebout_engine import (
    Cancelled,
    Job,
    Pairings,
    Reason,
    Refusal,
    Seeding,
    TournamentBouts,
    TournamentFormat,
)

pytestmark = pytest.mark.slow


def columns(updates):
    fought = [update for update in updates if isinstance(update, TournamentBouts)]
    return [np.concatenate(parts) for parts in zip(*fought, strict=True)]


# One test, since a cluster takes seconds to start and the last step leaves it a worker short.
@pytest.mark.timeout(240)
def test_a_cluster_gives_the_same_bouts_even_when_a_worker_is_killed():
    with running_cluster() as cluster:
        for format in TournamentFormat:
            planned = tournament(6, format, bouts_per_pairing=201, seeding=Seeding.LOT)
            assert collect(planned.play(scheduler=cluster.address)) == collect(planned.play())
        card = Pairings([0, 1, 2], [1, 2, 3], years=[1890, 0, 2020], referees=[0, 4, 1])
        planned = tournament(4, TournamentFormat.PAIRINGS, pairings=card, bouts_per_pairing=201)
        assert collect(planned.play(scheduler=cluster.address)) == collect(planned.play())
        before = cluster.tasks_done()
        assert len(before) == 2
        assert all(before.values())

        planned = tournament(12, ROUND_ROBIN, bouts_per_pairing=8_000)
        playing = planned.play(scheduler=cluster.address)
        updates = [next(playing)]
        assert all(cluster.client.processing().values()), "a worker has nothing to lose"
        cluster.workers[0].kill()
        updates += playing
        assert len(cluster.tasks_done()) == 1

    expected = list(planned.play())
    assert updates[-1] == expected[-1]
    for ours, theirs in zip(columns(updates), columns(expected), strict=True):
        assert len(ours) == planned.scheduled_bouts
        np.testing.assert_array_equal(ours, theirs)


@pytest.mark.skipif(sys.platform == "win32", reason="it cannot suspend a process by a signal")
def test_a_suspended_scheduler_outlasts_neither_a_cancel_nor_our_patience(monkeypatch):
    planned, job = tournament(12, ROUND_ROBIN, bouts_per_pairing=100_000), Job()
    with running_cluster() as cluster:
        cancelled, abandoned = (planned.play(scheduler=cluster.address, job=j) for j in (job, None))
        next(cancelled), next(abandoned)
        cluster.scheduler.send_signal(signal.SIGSTOP)
        try:
            threading.Timer(1.5, job.cancel).start()
            with pytest.raises(Cancelled):
                list(cancelled)
            with pytest.raises(Cancelled):
                planned.run(scheduler=cluster.address, job=job)
            monkeypatch.setattr("titlebout_engine.tournament.cluster._SILENT_SECONDS", 0.5)
            with pytest.raises(Refusal, match="its scheduler has not answered") as refused:
                list(abandoned)
            assert refused.value.reason is Reason.CLUSTER_FAILED
            eventually(lambda: not any("titlebout-dask" in t.name for t in threading.enumerate()))
        finally:
            cluster.scheduler.send_signal(signal.SIGCONT)


# Hides the package from the scheduler or the workers, as if it were not installed there.
WITHOUT_TITLEBOUT = """
import sys
if "distributed.cli.dask_{role}" in sys.orig_argv:
    sys.modules["titlebout_engine"] = None
"""


@pytest.mark.parametrize("role", ["scheduler", "worker"])
def test_a_machine_without_titlebout_is_told_to_install_it(role, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(WITHOUT_TITLEBOUT.format(role=role))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr("titlebout_engine.tournament.cluster._WORKERLESS_SECONDS", 2)
    with running_cluster() as cluster, pytest.raises(Refusal) as refused:
        collect(tournament(4, ROUND_ROBIN).play(scheduler=cluster.address))
    assert refused.value.reason is Reason.CLUSTER_FAILED
    assert "on the scheduler and on every worker" in str(refused.value)
