"""TournamentService over gRPC: its stream, its replays, and stopping it."""

import re

import psutil
import pytest

from tests.engine.bout.ringside import FIGHTERS, ROUGH_DECK, USUAL, simulator
from tests.engine.tournament.playing import (
    DOUBLE,
    GROUPS,
    HOUSE,
    PAIRINGS,
    ROUND_ROBIN,
    SHORT,
    SINGLE,
    SWISS,
    collect,
    every_format,
    field,
    fight_card,
    play,
    tournament,
)
from tests.server.bout_calls import MOST_BOUTS, fight
from tests.server.calling import PATIENCE_SECONDS
from tests.server.scheduling.test_bout_long_work import assert_work_stops, fought, in_flight
from tests.waiting import eventually
from titlebout import Client
from titlebout.v1 import tournament_service_pb2 as api
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub
from titlebout_engine import (
    CornerQuality,
    Match,
    Seeding,
    Standing,
    Style,
    Tactic,
    Tournament,
    TournamentBouts,
)
from titlebout_server.codec.cards import deck_message, fighter_message, options_message

MIB = 2**20
FIRST_ROW = 10


@pytest.fixture(scope="module")
def service(channel):
    return TournamentServiceStub(channel)


def entries(fighters):
    cards = {fighter: fighter_message(fighter) for fighter in set(fighters)}
    return [{"row": row, "fighter": cards[each]} for row, each in enumerate(fighters, FIRST_ROW)]


def asked(size, format, **fields):
    """The message for the tournament that `play` gives from the same arguments."""
    usual = {
        "entrants": entries(field(size)),
        "options": options_message("revised", SHORT),
        "seeding": Seeding.FILE_ORDER,
        "seed": size,
    }
    return api.Tournament(format=format, **usual | fields)


def start(service, message, **fields):
    request = api.RunTournamentRequest(tournament=message, **fields)
    return service.RunTournament(request, timeout=PATIENCE_SECONDS)


def run(service, message, **fields):
    return list(start(service, message, **fields))


def every(kind, stream):
    return [item for message in stream for item in getattr(getattr(message, kind), kind)]


def listed(bout):
    cards = [[card.red, card.blue] for card in bout.scorecards]
    fields = TournamentBouts._make(getattr(bout, name) for name in TournamentBouts._fields)
    return fields._replace(scorecards=cards)


def plain(message, record):
    def value(name):
        held = getattr(message, name)
        if message.DESCRIPTOR.fields_by_name[name].has_presence and not message.HasField(name):
            return None
        if name == "reached":
            return tuple(map(share, held))
        return share(held) if name == "titles" else held

    def share(each):
        return each.count, each.fraction, each.low, each.high

    return record._make(map(value, record._fields))


def assert_tells(stream, played):
    assert [listed(bout) for bout in every("bouts", stream)] == played.bouts
    assert [plain(match, Match) for match in every("matches", stream)] == played.matches
    standings = every("standings", stream)
    assert tuple(plain(standing, Standing) for standing in standings) == played.result.standings
    assert [standing.row - FIRST_ROW for standing in standings] == played.order
    summary = stream[-1].summary
    assert summary.bouts == played.result.bouts
    assert {each.method: each.count for each in summary.methods} == played.result.methods


def assert_in_order_and_small(stream):
    kinds = " ".join(message.WhichOneof("update") for message in stream)
    assert re.fullmatch("start( progress| bouts| matches)+( standings)+ summary", kinds)
    progress = [message.progress.bouts for message in stream if message.HasField("progress")]
    assert progress == sorted(progress)
    assert progress[-1] == stream[-1].summary.bouts
    assert max(message.ByteSize() for message in stream) < MIB


@every_format
@pytest.mark.parametrize("repeat", [1, 130])
def test_the_stream_tells_what_the_engine_played(service, format, repeat):
    choices = {"bouts_per_pairing": 2, "seeding": Seeding.LOT, "repeat": repeat, "seed": 2**64 - 1}
    stream, planned = run(service, asked(5, format, **choices)), tournament(5, format, **choices)
    assert_in_order_and_small(stream)
    assert_tells(stream, play(5, format, **choices))
    opening = stream[0].start
    assert [(stage.name, stage.bracket or None) for stage in opening.stages] == [*planned.stages]
    assert (opening.entrant_count, opening.scheduled_bouts) == (5, planned.scheduled_bouts)
    assert tuple(opening.milestones) == planned.milestones


def test_the_bouts_of_a_long_tournament_come_in_small_messages(service):
    stream = run(service, asked(3, ROUND_ROBIN, bouts_per_pairing=15_000))
    assert_in_order_and_small(stream)
    assert sum(message.ByteSize() for message in stream) > 2 * MIB
    assert [bout.number for bout in every("bouts", stream)] == list(range(1, 45_001))


def test_the_standings_of_a_wide_field_come_in_small_messages(service):
    wide = FIGHTERS[0]._replace(name="🥊" * 200, nickname="🥊" * 200)
    stream = run(service, asked(2, SINGLE, entrants=entries([wide] * 700)), standings_only=True)
    assert_in_order_and_small(stream)
    assert sum(message.standings.ByteSize() for message in stream) > MIB
    assert [standing.place for standing in every("standings", stream)] == list(range(1, 701))


def test_standings_only_and_threads_change_no_standing(service):
    message = asked(12, DOUBLE, bouts_per_pairing=99)
    full, bare = run(service, message), run(service, message, standings_only=True, threads=1)
    assert not every("bouts", bare)
    assert every("standings", bare) == every("standings", full)


def test_the_first_message_gives_the_same_tournament_again(service):
    first = run(service, api.Tournament(format=SWISS))
    resolved = first[0].start.tournament
    assert resolved.seed < 2**53
    assert (resolved.swiss_rounds, resolved.seeding) == (4, Seeding.RATING)
    assert resolved.expected_fingerprint
    assert len(every("standings", first)) == len(FIGHTERS)
    assert every("bouts", run(service, resolved)) == every("bouts", first)


@every_format
@pytest.mark.parametrize("repeat", [1, 3])
def test_any_bout_replays_in_full(service, bout_stub, format, repeat):
    deck = deck_message(ROUGH_DECK)
    message = asked(3, format, bouts_per_pairing=2, seeding=Seeding.LOT, repeat=repeat, deck=deck)
    stream = run(service, message)
    opening, bouts = stream[0].start, every("bouts", stream)
    planned = tournament(3, format, simulator=simulator("revised", ROUGH_DECK))
    assert opening.tournament.expected_fingerprint == planned.fingerprint
    assert {bout.repeat for bout in bouts} == set(range(1, repeat + 1))
    for bout in bouts[::repeat]:
        red, blue = (message.entrants[side].fighter for side in (bout.red, bout.blue))
        rules = {"options": opening.tournament.options, "deck": deck}
        told = fight(bout_stub, red=red, blue=blue, seed=bout.seed, events=True, **rules)
        assert (told.winner, told.method, told.round) == (bout.winner, bout.method, bout.round)
        assert [[card.red, card.blue] for card in told.scorecards] == listed(bout).scorecards
        request = api.ReplayTournamentBoutRequest(tournament=message, number=bout.number)
        replay = service.ReplayTournamentBout(request, timeout=PATIENCE_SECONDS)
        assert (replay.listed, replay.bout) == (bout, told)
        assert replay.stage_name == opening.stages[bout.stage].name


def replayed(service, message, number):
    request = api.ReplayTournamentBoutRequest(tournament=message, number=number)
    return service.ReplayTournamentBout(request, timeout=PATIENCE_SECONDS)


@pytest.mark.parametrize("size", [7, 201], ids=["in process", "in a child process"])
def test_an_odd_swiss_has_the_byes_of_its_fingerprint(service, size):
    results = {}
    for expected in ("", HOUSE.fingerprint):
        choices = {"swiss_rounds": 5, "expected_fingerprint": expected}
        stream, played = run(service, asked(size, SWISS, **choices)), play(size, SWISS, **choices)
        assert_tells(stream, played)
        carried = choices["expected_fingerprint"] = stream[0].start.tournament.expected_fingerprint
        last = every("bouts", stream)[-1]
        assert replayed(service, asked(size, SWISS, **choices), last.number).listed == last
        results[carried] = played
    assert results[tournament(size, SWISS).fingerprint] != results[HOUSE.fingerprint]


@pytest.mark.parametrize(
    ("format", "choices"),
    [
        (PAIRINGS, {"repeat": 2, "seeding": Seeding.LOT}),
        (GROUPS, {"groups": 3, "advancing": 1, "final_rounds": [9, 15], "tie_breaks": [4, 3]}),
    ],
)
def test_a_bout_with_its_own_rounds_is_listed_and_replays(service, bout_stub, format, choices):
    card = {"pairings": fight_card(9)._asdict()} if format is PAIRINGS else {}
    message = asked(9, format, **choices, **card)
    stream = run(service, message)
    assert_tells(stream, play(9, format, **choices))
    for bout in every("bouts", stream)[-6:]:
        red, blue = (message.entrants[side].fighter for side in (bout.red, bout.blue))
        options = stream[0].start.tournament.options
        options.rounds = bout.scheduled_rounds or SHORT.rounds
        told = fight(bout_stub, red=red, blue=blue, seed=bout.seed, events=True, options=options)
        replay = replayed(service, message, bout.number)
        assert (replay.listed, replay.bout) == (bout, told)


def test_a_million_pairings_fit_a_request_and_are_not_sent_back(service):
    card = {"red": [0] * 10**6, "blue": [1] * 10**6, "rounds": [3] * 10**6}
    message = asked(2, PAIRINGS, pairings=card)
    call = start(service, message)
    try:
        opening = next(call).start
    finally:
        call.cancel()
    assert opening.scheduled_bouts == 10**6
    assert opening.ByteSize() < 1000
    assert replayed(service, message, 10**6).listed.scheduled_rounds == 3


def test_the_entrants_own_choices_are_read_and_the_start_leaves_them_open(service):
    own = {"corner": CornerQuality.POOR, "trainer": CornerQuality.POOR, "tactic": Tactic.INSIDE}
    fighters = [
        FIGHTERS[0]._replace(style=Style.EITHER, usual_style=Style.BOXER, **own),
        FIGHTERS[1],
    ]
    choices = {"bouts_per_pairing": 40, "seeding": Seeding.FILE_ORDER, "seed": 1}
    message = asked(2, ROUND_ROBIN, entrants=entries(fighters), options={"year": 1975}, **choices)
    stream = run(service, message)
    assert_tells(stream, collect(Tournament(fighters, ROUND_ROBIN, USUAL, **choices).play()))
    again = stream[0].start.tournament
    assert not again.options.red_corner
    again.entrants.extend(message.entrants)
    assert every("bouts", run(service, again)) == every("bouts", stream)


def test_a_cancel_ends_the_child_that_pairs_a_swiss(server, service):
    process = psutil.Process(server.process.pid)
    earlier = set(process.children())
    call = start(service, asked(1000, SWISS, swiss_rounds=100), standings_only=True)
    try:
        eventually(lambda: set(process.children()) - earlier)
    finally:
        call.cancel()
    assert_work_stops(server)
    assert set(process.children()) <= earlier


def test_a_cancel_stops_the_work_and_frees_its_place(server, service):
    before, endless = fought(server), asked(2, ROUND_ROBIN, bouts_per_pairing=MOST_BOUTS)
    calls = [start(service, endless, standings_only=True) for _ in range(2)]
    try:
        for call in calls:
            assert any(message.progress.bouts for message in call)
        eventually(lambda: in_flight(server) == 2)
        calls[0].cancel()
        eventually(lambda: in_flight(server) == 1)
        assert list(start(service, asked(4, ROUND_ROBIN)))[-1].summary.bouts == 6
    finally:
        for call in calls:
            call.cancel()
    assert_work_stops(server)
    assert 0 < fought(server) - before < MOST_BOUTS


def test_a_tournament_of_the_servers_roster_comes_back_with_its_entrants(server):
    with Client(server.address) as client:
        result = client.tournament(format="swiss")
        assert list(result.tournament.entrants) == client.fighters()
