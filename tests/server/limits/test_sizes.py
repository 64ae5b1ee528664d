"""The limits on how much one request may hold or ask for."""

import gzip
import json
import re
from functools import partial
from typing import Any

import pytest

from load.harness import requests
from load.harness.sample_files import as_csv, sample_rows
from load.harness.wire import path_of
from tests.server.limits.trial import INVALID, call
from tests.sizes import sized
from titlebout.v1 import adjudication_pb2 as api
from titlebout.v1.bout_service_pb2 import AdviseRequest, ParseRosterRequest, SimulateBoutsRequest
from titlebout.v1.bouts_pb2 import SIDE_RED
from titlebout_engine.bout.options import MAX_ROUNDS, MAX_TABLE_CARDS
from titlebout_engine.ring.deck import DECK_SIZE
from titlebout_engine.ring.fighters import MAX_TRAITS
from titlebout_engine.rosters import sample_roster
from titlebout_engine.tournament.plan import MAX_HEAD_TO_HEAD_BOUTS, MAX_SWISS_ENTRANTS
from titlebout_server.codec.cards import entry_message, fighter_message
from titlebout_server.handlers.registry import Handlers
from titlebout_server.settings import MAX_REPLY_BYTES
from titlebout_server.speedups.wire import embed
from titlebout_server.transports.http.connections import MAX_HEADER_BYTES
from titlebout_server.transports.http.json_requests import MAX_JSON_VALUES

pytestmark = pytest.mark.slow

_CARDS = [entry_message(entry) for entry in sample_roster().entries]
_FIGHTER = sample_roster().entries[0].fighter
_UNKNOWN_FIELD = 1_000
_JSON = {"content-type": "application/json"}


def _padded(message, size):
    """With a field that no version knows, which a server passes over."""
    encoded = message.SerializeToString()
    room = size - len(encoded)
    overhead = len(embed(_UNKNOWN_FIELD, bytes(room))) - room
    padded = message.FromString(encoded + embed(_UNKNOWN_FIELD, bytes(room - overhead)))
    assert padded.ByteSize() == size
    return padded


def test_the_bytes_of_a_request(trial):
    methods = Handlers(trial.limits).methods
    ruling = call(trial.checks.Resolve, requests.RESOLVE)
    message = partial(trial.edge, "max_message_bytes")
    message(
        trial.limits.max_message_bytes,
        "by gRPC",
        partial(_padded, requests.RESOLVE),
        lambda request: call(trial.checks.Resolve, request) == ruling,
    )
    message(
        trial.limits.max_message_bytes,
        "by HTTP",
        lambda size: _padded(requests.RESOLVE, size).SerializeToString(),
        lambda body: (
            ruling.FromString(trial.post("Resolve", body, {"content-type": "application/proto"}))
            == ruling
        ),
    )
    message(
        methods["ParseRoster"].max_message_bytes,
        "around a roster",
        partial(_padded, ParseRosterRequest(content=as_csv(sample_rows()))),
        lambda request: len(call(trial.bouts.ParseRoster, request).fighters) == len(_CARDS),
    )
    text = json.dumps({"check": requests.CUT}).encode()

    def body(where, pack, headers):
        trial.edge(
            "max_body_bytes",
            methods["Resolve"].max_body_bytes,
            where,
            lambda size: pack(text.ljust(size)),
            lambda sent: ruling.ruling.sentence.encode() in trial.post("Resolve", sent, headers),
        )

    body("of JSON", bytes, _JSON)
    body("in chunks", lambda whole: [whole[:1000], whole[1000:]], _JSON)
    body("in gzip", gzip.compress, _JSON | {"content-encoding": "gzip"})


def test_headers_and_json_values(trial):
    def with_headers_of(size):
        own = _JSON | {"host": "", "accept-encoding": "", "content-length": "2"}
        used = len(path_of("ListEditions")) + sum(map(len, (*own, *own.values(), "x")))
        return own | {"x": "x" * (size - used)}

    trial.edge(
        "max_header_bytes",
        MAX_HEADER_BYTES,
        "in a path and headers",
        with_headers_of,
        lambda headers: b"revised" in trial.post("ListEditions", b"{}", headers),
        "400",
    )
    check = {"cut": {}, "seed": "1"}
    around = len(re.findall("[,{]", json.dumps({"checks": [check, {"recovery": {"counts": []}}]})))
    trial.edge(
        "max_json_values",
        MAX_JSON_VALUES,
        "in a batch",
        lambda count: {"checks": [check, {"recovery": {"counts": [1] * (count - around + 1)}}]},
        lambda batch: b"sentence" in trial.post("ResolveBatch", json.dumps(batch).encode(), _JSON),
    )


def test_the_bytes_of_a_reply(trial):
    """A follow-up repeats the fighters, so a reply can be larger than its request."""

    def reply_bytes(*checks):
        reply = call(trial.checks.ResolveBatch, api.ResolveBatchRequest(checks=checks))
        return int(reply.ByteSize())

    card = {"ratings": {"kd1": 9, "ko": 1, "kp": 5}, "traits": ["x" * trial.limits.max_text] * 20}
    blow = {"fighter": card, "puncher": card}
    large = {"edition": "classic", "knockdown": blow, "cards": [{"d20": 20}]}
    large_bytes = reply_bytes(large)
    cuts = [requests.CUT | {"cards": [{"rn": rn}], "edition": "classic"} for rn in range(1, 81)]
    small = {reply_bytes(cut): cut for cut in cuts}
    fillers: dict[int, list[Any]] = {0: []}
    for total in range(2 * large_bytes):
        for size, cut in small.items():
            if total - size in fillers:
                fillers[total] = [*fillers[total - size], cut]
                break

    def batch(size):
        count = size // large_bytes - 1
        return api.ResolveBatchRequest(checks=[large] * count + fillers[size - count * large_bytes])

    most = MAX_REPLY_BYTES - 1
    trial.edge(
        "max_reply_bytes",
        most,
        "of rulings",
        batch,
        lambda request: call(trial.checks.ResolveBatch, request).ByteSize() == most,
    )


def test_batches_and_look_ups(trial):
    limits = trial.limits
    trial.edge(
        "max_batch",
        limits.max_batch,
        "checks",
        lambda count: api.ResolveBatchRequest(checks=[requests.CUT] * count),
        lambda request: (
            [each.HasField("ruling") for each in call(trial.checks.ResolveBatch, request).results]
            == [True] * limits.max_batch
        ),
    )
    trial.edge(
        "max_batch",
        limits.max_batch,
        "bouts",
        lambda count: SimulateBoutsRequest(
            bouts=[requests.bout(options={"rounds": sized(12, 1)})] * count
        ),
        lambda request: (
            [each.bout.finished for each in call(trial.bouts.SimulateBouts, request).results]
            == [True] * limits.max_batch
        ),
    )
    trial.edge(
        "max_lookups",
        limits.max_lookups,
        "rolls",
        lambda count: api.LookUpRequest(chart="corner", columns=bytes(count), rolls=b"\1" * count),
        lambda request: call(trial.checks.LookUp, request).rows == bytes(limits.max_lookups),
    )


def test_texts_and_traits(trial):
    def in_a_check(card):
        check = {"foul_type": {"fighter": card}, "cards": [{"rn": 1}]}
        return bool(call(trial.checks.Resolve, api.ResolveRequest(check=check)).ruling.sentence)

    def in_a_bout(card):
        request = requests.bout(red=card, red_name="")
        return bool(call(trial.bouts.SimulateBout, request).bout.setup.red == card)

    def named(length):
        return fighter_message(_FIGHTER._replace(name="\N{BOXING GLOVE}" * length))

    def with_traits(count):
        return fighter_message(_FIGHTER._replace(traits=("x" * trial.limits.max_text,) * count))

    for where, answers in (("in a check", in_a_check), ("in a bout", in_a_bout)):
        trial.edge("max_text", trial.limits.max_text, where, named, answers, INVALID)
        trial.edge("traits", MAX_TRAITS, where, with_traits, answers, INVALID)


def test_orders_and_table_cards(trial):
    def fought(request):
        return bool(call(trial.bouts.SimulateBout, request).bout.finished)

    def with_orders(count):
        orders = [{"round": number + 1, "seed": number} for number in range(count)]
        return requests.bout(orders=orders, seed=None, options={"rounds": MAX_ROUNDS})

    def with_cards(count):
        return requests.bout(cards=[number % DECK_SIZE + 1 for number in range(count)], seed=None)

    trial.edge("orders", MAX_ROUNDS, "for a bout", with_orders, fought, INVALID)
    trial.edge("cards", MAX_TABLE_CARDS, "from a table", with_cards, fought, INVALID)


def _entrants(count):
    return [_CARDS[number % len(_CARDS)] for number in range(count)]


def test_entrants_and_bouts(trial):
    limits = trial.limits

    def has_all_standings(request):
        updates = call(trial.tournaments.RunTournament, request)
        listed = sum(len(update.standings.standings) for update in updates)
        return listed == len(request.tournament.entrants)

    def begins(request):
        updates = call(trial.tournaments.RunTournament, request)
        scheduled = next(updates).start.scheduled_bouts
        has_bouts = any(update.HasField("bouts") for update in updates)
        updates.cancel()
        return bool(scheduled == request.tournament.bouts_per_pairing and has_bouts)

    trial.edge(
        "max_entrants",
        limits.max_entrants,
        "in double elimination",
        lambda count: requests.tournament("DOUBLE_ELIMINATION", entrants=_entrants(count)),
        has_all_standings,
    )
    rounds = sized(None, 1)
    trial.edge(
        "max_swiss_entrants",
        MAX_SWISS_ENTRANTS,
        "in Swiss",
        lambda count: requests.tournament("SWISS", entrants=_entrants(count), swiss_rounds=rounds),
        has_all_standings,
    )
    # The short form allows too few bouts to reach this limit.
    if limits.max_bouts > MAX_HEAD_TO_HEAD_BOUTS:
        trial.edge(
            "max_head_to_head_bouts",
            MAX_HEAD_TO_HEAD_BOUTS,
            "in a tournament, up to its first results",
            lambda count: requests.tournament(
                "ROUND_ROBIN",
                entrants=_entrants(2),
                bouts_per_pairing=count,
                tie_breaks=["TIE_BREAK_HEAD_TO_HEAD"],
            ),
            begins,
        )
    trial.edge(
        "max_bouts",
        limits.max_bouts,
        "in a tournament, up to its first results",
        lambda count: requests.tournament(
            "ROUND_ROBIN", entrants=_entrants(2), bouts_per_pairing=count
        ),
        begins,
    )
    trial.edge(
        "max_bouts",
        limits.max_bouts,
        "in a matchup",
        requests.matchup,
        lambda request: call(trial.bouts.SimulateMatchup, request).matchup.bouts == request.bouts,
    )
    saved = call(trial.bouts.SimulateBout, requests.bout(through_round=0)).bout
    orders = len(saved.red.legal_orders.tactics) * len(saved.red.legal_orders.styles)
    too_many = AdviseRequest(
        resume=saved.setup, side=SIDE_RED, bouts=limits.max_bouts // orders + 1
    )
    what = f"{too_many.bouts:,} bouts for each of {orders} orders"
    trial.refused("max_bouts", limits.max_bouts, what, partial(call, trial.bouts.Advise, too_many))


def test_requests_of_nothing_but_empty_items(trial):
    """An empty item takes two bytes of a request, and many more once it is parsed."""
    limits = trial.limits
    count = limits.max_message_bytes // 2 - 10
    items = embed(1, b"") * count
    for limit, rpc, encoded in (
        ("max_batch", "AdjudicationService/ResolveBatch", items),
        ("max_batch", "BoutService/SimulateBouts", items),
        ("max_entrants", "TournamentService/ReplayTournamentBout", embed(1, items)),
    ):
        method = trial.channel.unary_unary(f"/titlebout.v1.{rpc}")
        what = f"{count:,} empty items for {rpc.partition('/')[2]}"
        # Twice, since a server that kept a refused request would then pass its cap.
        for _ in range(2):
            trial.refused(limit, getattr(limits, limit), what, partial(call, method, encoded))
