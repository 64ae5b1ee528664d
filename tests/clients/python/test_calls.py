import asyncio
from fractions import Fraction

import pytest

from tests.clients.python.examples import EXAMPLES
from titlebout import AsyncClient, Client, TitleBoutError, checks
from titlebout.v1.adjudication_pb2 import ResolveRequest


def test_a_common_check_is_one_call(client):
    # On the revised grid, KD1 3 and 17 is K1-10, which falls on a second card of 1-10.
    assert client.knockdown(kd1=3, d20=[17, 10]).knockdown.knocked_down
    assert not client.knockdown(kd1=3, d20=[17, 11]).knockdown.knocked_down


@pytest.mark.parametrize("edition", ["revised", "classic", "realistic"])
def test_every_method_resolves_its_own_check(client, stub, edition):
    for name, arguments in EXAMPLES.items():
        ruling = getattr(client, name)(**arguments, edition=edition, seed=7)
        check = getattr(checks, name)(**arguments, edition=edition, seed=7)
        assert (ruling.WhichOneof("kind"), ruling.edition) == (name, edition)
        assert ruling == stub.Resolve(ResolveRequest(check=check)).ruling


def test_a_picked_seed_replays_and_leaves_the_check_alone(client):
    check = checks.cut()
    ruling = client.resolve(check)
    assert not check.HasField("seed")
    assert client.cut(seed=ruling.seed) == ruling


def test_a_refusal_carries_its_reason_fields_and_request_id(client):
    with pytest.raises(TitleBoutError, match="kd1") as caught:
        client.knockdown(kd1=11, kp=81)
    error = caught.value
    assert (error.code, error.reason) == ("INVALID_ARGUMENT", "OUT_OF_RANGE")
    assert "check.knockdown.fighter.ratings.kd1" in error.fields
    assert error.request_id


def test_running_out_of_cards_names_the_next_number(client):
    with pytest.raises(TitleBoutError) as caught:
        client.cut(rn=35)
    assert caught.value.reason == "CARD_NEEDED"
    assert caught.value.metadata == {"chart": "cut_cause", "number": "d20"}


def test_odds(client):
    # Revised recovery carries over on rn 1-20 after a count of 5.
    odds = client.odds(checks.recovery(counts=[5]))
    assert {
        chance.ruling.recovery.carry_over: Fraction(chance.numerator, odds.denominator)
        for chance in odds.outcomes
    } == {True: Fraction(1, 4), False: Fraction(3, 4)}


def test_editions_and_charts(client):
    assert [edition.id for edition in client.editions()] == ["revised", "classic", "realistic"]
    assert client.chart("doctor").borrowed_from == "classic"
    assert client.chart("doctor", edition="classic").borrowed_from == ""


def test_a_closed_client_says_so(client):
    client.editions()
    client.close()
    with pytest.raises(TitleBoutError) as caught:
        client.editions()
    assert caught.value.reason == "CLIENT_CLOSED"


@pytest.mark.parametrize(
    "settings",
    [{"address": ""}, {"address": 50051}, {"retry": 3}, {"timeout": 0}, {"timeout": float("nan")}],
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(TitleBoutError) as caught:
        Client(**settings)
    assert caught.value.fields == tuple(settings)


def test_asyncio_calls_run_together(server):
    async def resolve_all():
        async with AsyncClient(server.address, timeout=float("inf")) as client:
            return await asyncio.gather(*(client.cut(seed=seed) for seed in range(20)))

    with Client(server.address) as client:
        assert asyncio.run(resolve_all()) == [client.cut(seed=seed) for seed in range(20)]
