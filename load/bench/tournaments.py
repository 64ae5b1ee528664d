"""Tournaments against SimulateMatchup, on the same fighters."""

import math
import time
from collections import Counter
from collections.abc import Iterator

import numpy as np

from load.bench.matchup import METHOD as MATCHUP
from load.bench.measuring.bench import Bench
from load.bench.measuring.fields import METHOD, in_process, request
from load.bench.measuring.rows import Row, Side, compare
from load.harness.proof import require
from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.bout_service_pb2 import SimulateMatchupRequest
from titlebout_engine import TournamentFormat
from titlebout_engine.bout.arena import CHUNK_BOUTS

# A pair of runs takes seconds, so there is one for this many of the other rows.
PAIRS_DIVISOR = 10
# Long enough for its set-up not to count, and in whole chunks, so that no thread idles.
MATCHUP_BOUTS = 16 * CHUNK_BOUTS
SMOKE_MATCHUP_BOUTS = 1_000
MATCHUPS = 16
# How far the mean length of the matchups' bouts may be from that of the tournament's.
ROUNDS_TOLERANCE = 0.05


def rows(bench: Bench) -> Iterator[Row]:
    league, bracket = TournamentFormat.ROUND_ROBIN, TournamentFormat.SINGLE_ELIMINATION
    small, large, repeats = (32, 160, 200) if bench.smoke else (200, 1_000, 10_000)
    listed = request(small, league, standings_only=False, bouts_per_pairing=50)
    yield against_matchups(bench, "Round robin, 50 bouts a pairing", listed, 0.9)
    yield against_matchups(bench, "Round robin, standings only", request(large, league), 0.7)
    yield against_matchups(bench, "Title odds", request(64, bracket, repeat=repeats), 0.5)


def against_matchups(bench: Bench, name: str, asked: pb.RunTournamentRequest, target: float) -> Row:
    matchups, mean_rounds = comparable_matchups(bench, asked)
    expected = in_process(bench.handlers, asked)

    def run_tournament(turn: int) -> float:
        run = in_process(bench.handlers, asked)
        require(run.standings == expected.standings, "The standings differ")
        return run.rate

    def run_matchups(turn: int) -> float:
        started = time.perf_counter()
        answers = [bench.handlers.call(MATCHUP, each).matchup for each in matchups]
        seconds = time.perf_counter() - started
        ended = sum(method.all.count for answer in answers for method in answer.methods)
        require(ended == sum(each.bouts for each in matchups), "Not every bout had an ending")
        ratio = sum(answer.mean_rounds for answer in answers) / len(answers) / mean_rounds
        is_alike = math.isclose(ratio, 1, abs_tol=ROUNDS_TOLERANCE)
        require(is_alike, f"The matchups' bouts were {ratio:.3f} times as long")
        return float(ended / seconds)

    ours = Side(f"{expected.bouts:,} bouts", "bouts", run_tournament)
    other = Side(MATCHUP, "bouts", run_matchups)
    return compare(name, ours, other, target, max(1, bench.pairs // PAIRS_DIVISOR))


def comparable_matchups(
    bench: Bench, asked: pb.RunTournamentRequest
) -> tuple[list[SimulateMatchupRequest], float]:
    """Pairs of cards that stand for the tournament's, and the mean rounds of its bouts."""
    listing = pb.RunTournamentRequest(tournament=asked.tournament)
    cards = [entry.fighter for entry in asked.tournament.entrants]
    encoded = [card.SerializeToString() for card in cards]
    first_copy = [encoded.index(card) for card in encoded]
    bouts, rounds = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for message in bench.handlers.stream(METHOD, listing):
        for bout in message.bouts.bouts:
            pair = first_copy[bout.red], first_copy[bout.blue]
            bouts[pair] += 1
            rounds[pair] += bout.round
    # Even steps through the bouts, from the pair with the shortest to that with the longest.
    pairs = sorted(bouts, key=lambda pair: rounds[pair] / bouts[pair])
    steps = (np.arange(MATCHUPS) + 0.5) * bouts.total() / MATCHUPS
    chosen = [pairs[i] for i in np.searchsorted(np.cumsum([bouts[p] for p in pairs]), steps)]
    each = SMOKE_MATCHUP_BOUTS if bench.smoke else MATCHUP_BOUTS
    matchups = [
        SimulateMatchupRequest(red=cards[red], blue=cards[blue], bouts=each, seed=seed)
        for seed, (red, blue) in enumerate(chosen)
    ]
    return matchups, rounds.total() / bouts.total()
