"""Seeded requests, good and bad, for every RPC."""

from importlib.resources import files

from load.harness.workload import Workload
from tests.engine.bout.ringside import FIGHTERS
from titlebout.v1 import adjudication_pb2 as checks
from titlebout.v1 import bout_service_pb2 as bouts
from titlebout.v1 import fighter_service_pb2 as fighters
from titlebout.v1 import league_service_pb2 as league
from titlebout.v1 import tournament_service_pb2 as tournaments
from titlebout.v1 import world_service_pb2 as worlds
from titlebout_server.codec.cards import fighter_message
from titlebout_server.handlers.registry import Handlers

PAIR = {"red_name": "Søren", "blue_name": "Crane"}
CUP = {"format": "TOURNAMENT_FORMAT_DOUBLE_ELIMINATION", "seed": 2**64 - 1}
ROSTER = next(files("titlebout_engine").rglob("roster.csv")).read_bytes()
RESULT = {
    "red": {"name": "Zoë"},
    "blue": {"name": "Bo"},
    "winner": "WINNER_RED",
    "method": "METHOD_KO",
}

SAVED = {
    "red": fighter_message(FIGHTERS[0]),
    "blue": fighter_message(FIGHTERS[1]),
    "options": {"blue_tactic": "TACTIC_COMPUTER"},
    "seed": 2**64 - 1,
    "through_round": 0,
}
WORLD = Handlers().call("NewWorld", worlds.NewWorldRequest(fighters=2, seed=1)).world
BOTH = {"world": WORLD, "red": "row:1", "blue": "row:2"}

GOOD = [
    worlds.NewWorldRequest(fighters=3, seed=2**64 - 1),
    worlds.RunWorldRequest(world=WORLD, months=12),
    worlds.BookBoutRequest(**BOTH),
    worlds.EnterResultRequest(**BOTH, method="METHOD_DRAW"),
    worlds.RankWorldRequest(world=WORLD),
    checks.ResolveRequest(check={"cut": {}, "seed": 0}),
    checks.ResolveRequest(check={"cut": {}, "seed": 2**64 - 1}),
    checks.ResolveBatchRequest(checks=[*Workload(seed=1).checks(200), {"doctor": {}}]),
    checks.GetOddsRequest(check={"reaction": {"deduction": 3}}),
    checks.LookUpRequest(chart="cuts", rolls=bytes(range(1, 81))),
    checks.ListEditionsRequest(),
    checks.GetChartRequest(edition="classic", chart="knockdown"),
    bouts.SimulateBoutRequest(**PAIR, seed=0, events=True),
    bouts.SimulateBoutsRequest(bouts=[{**PAIR, "seed": 1}, {}]),
    bouts.SimulateMatchupRequest(**PAIR, seed=2**64 - 1, bouts=500),
    bouts.SimulateBoutRequest(resume=SAVED, orders=[{"round": 1, "red_tactic": "TACTIC_INSIDE"}]),
    bouts.AdviseRequest(resume=SAVED, side="SIDE_RED", seed=1, bouts=100),
    bouts.ListFightersRequest(),
    bouts.ListOfficialsRequest(),
    bouts.ParseRosterRequest(content=ROSTER),
    tournaments.RunTournamentRequest(tournament=CUP),
    tournaments.ReplayTournamentBoutRequest(tournament=CUP, number=9),
    fighters.GenerateFightersRequest(count=3, seed=2**64 - 1, stoppage_share=0.5),
    fighters.RateFightersRequest(fighters=[SAVED["red"]], margin=100),
    fighters.AgeFightersRequest(fighters=[SAVED["red"]], age=35),
    league.RankRequest(entries=[{"bout": RESULT, "date": "1980-06-21", "titles": ["World"]}]),
]
BAD = [
    checks.ResolveRequest(check={"knockdown": {"fighter": {"ratings": {"kd1": 11}}}}),
    checks.ResolveRequest(check={"doctor": {"reputation": 77}, "edition": "<é>"}),
    checks.ResolveRequest(check={"cut": {}, "manual": True}),
    checks.ResolveRequest(check={"cut": {}, "expected_fingerprint": "old"}),
    checks.ResolveBatchRequest(checks=[{}] * 1001),
    checks.GetOddsRequest(check={"cut": {}, "expected_fingerprint": "old"}),
    checks.LookUpRequest(chart="cuts", rolls=b"\0"),
    bouts.SimulateBoutRequest(red_name="Tillery", options={"rounds": 16}),
    bouts.SimulateMatchupRequest(**PAIR, bouts=2**31 - 1),
    bouts.AdviseRequest(resume=SAVED),
    tournaments.RunTournamentRequest(),
    fighters.GenerateFightersRequest(count=2**31 - 1),
    league.RankRequest(entries=[{"bout": RESULT, "date": "June"}]),
]


def name_of(request):
    return type(request).__name__


def without_progress(answer):
    """How often a stream reports its progress depends on the clock."""
    return [m for m in answer if "progress" not in [f.name for f, _ in m.ListFields()]]
