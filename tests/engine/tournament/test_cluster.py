"""A real Dask scheduler and two worker processes give what threads give."""

import os

import numpy as np
import pytest

from load.harness.cluster import running_cluster
from tests.engine.tournament.playing import ROUND_ROBIN, collect, tournament
from titlebout_engine import Reason, Refusal, Seeding, TournamentBouts, TournamentFormat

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
