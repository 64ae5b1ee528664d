"""One round robin on two Dask workers, against two threads."""

from collections.abc import Iterator
from functools import partial

from load.bench.measuring.bench import Bench
from load.bench.measuring.fields import in_process, request
from load.bench.measuring.rows import Row, Side, compare
from load.harness.cluster import WORKERS, running_cluster
from load.harness.proof import require
from titlebout.v1.tournament_service_pb2 import Standing
from titlebout_engine import TournamentFormat
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import Content

TARGET = 0.8
# 2,016 pairings, which makes 10,001,376 bouts.
ENTRANTS = 64
BOUTS_PER_PAIRING = 4_961
WARM_UP_BOUTS_PER_PAIRING = 5
# A pair of runs takes a minute or more, so there is one for this many of the other rows.
PAIRS_DIVISOR = 10


def rows(bench: Bench) -> Iterator[Row]:
    full = WARM_UP_BOUTS_PER_PAIRING if bench.smoke else BOUTS_PER_PAIRING
    answers: dict[int, list[Standing]] = {}

    def rate(handlers: Handlers, sizes: Iterator[int], turn: int) -> float:
        each = next(sizes, full)
        asked = request(ENTRANTS, TournamentFormat.ROUND_ROBIN, bouts_per_pairing=each)
        asked.threads = WORKERS
        run = in_process(handlers, asked)
        require(run.standings == answers.setdefault(each, run.standings), "The standings differ")
        return run.rate

    def after_a_short_warm_up(handlers: Handlers) -> partial[float]:
        return partial(rate, handlers, iter([WARM_UP_BOUTS_PER_PAIRING]))

    with running_cluster() as cluster:
        on_workers = after_a_short_warm_up(Handlers(content=Content(scheduler=cluster.address)))

        def run_on_workers(turn: int) -> float:
            before, result = cluster.tasks_done(), on_workers(turn)
            after = cluster.tasks_done()
            require(all(after[worker] > before[worker] for worker in before), "A worker was idle")
            return result

        dask = Side("two Dask workers", "bouts", run_on_workers)
        threads = Side("two threads", "bouts", after_a_short_warm_up(bench.handlers))
        pairs = max(1, bench.pairs // PAIRS_DIVISOR)
        yield compare("Round robin on Dask", dask, threads, TARGET, pairs)
