"""TournamentService over gRPC: its stream, its replays, and stopping it."""

import re

import psutil
import pytest

from tests.engine.bout.ringside import FIGHTERS, ROUGH_DECK, simulator
from tests.engine.tournament.playing import (
    DOUBLE,
    ROUND_ROBIN,
    SHORT,
    SINGLE,
    SWISS,
    every_format,
    field,
    play,
    tournament,
)
from tests.server.bout_calls import MOST_BOUTS, fight, wait_until
from tests.server.calling import PATIENCE_SECONDS
from tests.server.scheduling.test_bout_long_work import assert_work_stops, fought, in_flight
from titlebout import Client
from titlebout.v1 import tournament_service_pb2 as api
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub
from titlebout_engine import Match, Seeding, Standing, TournamentBouts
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
        "options": options_message(simulator("revised").pack, SHORT),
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
    return TournamentBouts(*(getattr(bout, name) for name in TournamentBouts._fields[:-1]), cards)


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
    assert opening.tournament.expected_fingerprint == simulator("revised", ROUGH_DECK).fingerprint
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


def test_a_swiss_paired_in_a_child_process_equals_one_paired_in_process(service):
    choices = {"size": 201, "format": SWISS, "swiss_rounds": 3}
    assert_tells(run(service, asked(**choices)), play(**choices))


def test_a_cancel_ends_the_child_that_pairs_a_swiss(server, service):
    process = psutil.Process(server.process.pid)
    earlier = set(process.children())
    call = start(service, asked(1000, SWISS, swiss_rounds=100), standings_only=True)
    try:
        wait_until(lambda: set(process.children()) - earlier)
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
        wait_until(lambda: in_flight(server) == 2)
        calls[0].cancel()
        wait_until(lambda: in_flight(server) == 1)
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
