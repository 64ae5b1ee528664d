"""Fight cards against matchups: over gRPC, and as whole commands."""

import subprocess
import time
from collections.abc import Iterator
from itertools import cycle, islice, permutations
from pathlib import Path
from tempfile import TemporaryDirectory

from load.bench.matchup import DEADLINE_SECONDS
from load.bench.matchup import METHOD as MATCHUP
from load.bench.measuring.bench import Bench
from load.bench.measuring.fields import in_process, request, timed
from load.bench.measuring.rows import Row, Side, compare
from load.bench.tournaments import PAIRS_DIVISOR, comparable_matchups
from load.harness.launch import TITLEBOUT, running_server
from load.harness.proof import require
from load.harness.wire import connect
from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub
from titlebout_cli.reports.spreadsheet import csv_cells
from titlebout_engine.rosters import sample_roster

TARGET_OVER_GRPC = 0.7
TARGET_COMMAND = 0.3
PAIRINGS_OVER_GRPC = 1_000_000
PAIRINGS_IN_A_FILE = 90_000
SMOKE_PAIRINGS = 2_400


def rows(bench: Bench) -> Iterator[Row]:
    yield over_grpc(bench, SMOKE_PAIRINGS if bench.smoke else PAIRINGS_OVER_GRPC)
    yield whole_command(bench, SMOKE_PAIRINGS if bench.smoke else PAIRINGS_IN_A_FILE)


def pairs_of_samples(count: int) -> Iterator[tuple[int, int]]:
    return islice(cycle(permutations(range(len(sample_roster().entries)), 2)), count)


def over_grpc(bench: Bench, count: int) -> Row:
    red, blue = zip(*pairs_of_samples(count), strict=True)
    card, size = pb.Pairings(red=red, blue=blue), len(sample_roster().entries)
    asked = request(size, pb.TOURNAMENT_FORMAT_PAIRINGS, standings_only=False, pairings=card)
    matchups, _ = comparable_matchups(bench, asked)
    expected = in_process(bench.handlers, asked)
    with running_server(bouts=True) as server, connect(server.address) as channel:
        tournaments, bouts = TournamentServiceStub(channel), BoutServiceStub(channel)

        def run_card(turn: int) -> float:
            started = time.perf_counter()
            run = timed(tournaments.RunTournament(asked, timeout=DEADLINE_SECONDS), asked)
            require(run.standings == expected.standings, "The standings differ")
            return run.bouts / (time.perf_counter() - started)

        def run_matchups(turn: int) -> float:
            started = time.perf_counter()
            replies = [bouts.SimulateMatchup(each, timeout=DEADLINE_SECONDS) for each in matchups]
            seconds = time.perf_counter() - started
            ended = sum(method.all.count for reply in replies for method in reply.matchup.methods)
            require(ended == sum(each.bouts for each in matchups), "Not every bout had an ending")
            return ended / seconds

        ours = Side(f"{count:,} pairings", "bouts", run_card)
        other = Side(MATCHUP, "bouts", run_matchups)
        pairs = max(1, bench.pairs // PAIRS_DIVISOR)
        return compare("Fight card over gRPC, all listed", ours, other, TARGET_OVER_GRPC, pairs)


def whole_command(bench: Bench, count: int) -> Row:
    names = [f"{card.name} {card.nickname}" for _, card in sample_roster().entries]

    def side(command: str, *arguments: str) -> Side:
        def run(turn: int) -> float:
            line, started = [*TITLEBOUT, command, *arguments, f"--seed={turn}"], time.perf_counter()
            ended = subprocess.run(line, capture_output=True, text=True, timeout=DEADLINE_SECONDS)
            seconds = time.perf_counter() - started
            is_whole = ended.returncode == 0 and f"{count:,} bouts" in ended.stdout
            require(is_whole, f"It did not fight {count:,} bouts. {ended.stderr}")
            return count / seconds

        return Side(f"titlebout {command}", "bouts", run)

    with TemporaryDirectory() as folder:
        cells = [csv_cells([name]) for name in names]
        lines = (f"{cells[red]},{cells[blue]}\n" for red, blue in pairs_of_samples(count))
        path = Path(folder, "card.csv")
        path.write_text("Red,Blue\n" + "".join(lines), encoding="utf-8")
        ours = side("tournament", "--format=pairings", f"--pairings={path}")
        other = side("matchup", *names[:2], f"--bouts={count}")
        pairs = max(1, bench.pairs // PAIRS_DIVISOR)
        return compare("Fight card, the whole command", ours, other, TARGET_COMMAND, pairs)
