import numpy as np
import pytest

from load.harness.launch import running_server
from titlebout import TitleBoutError, checks

MESSAGE_BYTES = 4096


@pytest.fixture(scope="module")
def small_server():
    limits = f"--max-batch 40 --max-lookups 3000 --max-message-bytes {MESSAGE_BYTES}"
    with running_server(*limits.split()) as started:
        yield started


@pytest.fixture
def limited(connect, small_server):
    return connect(small_server.address)


def test_a_long_batch_keeps_its_order_and_its_faults_apart(client):
    batch = [checks.cut(seed=seed) for seed in range(2001)]
    batch[1500] = checks.knockdown(kd1=11)
    results = client.resolve_batch(iter(batch))
    assert results.pop(1500).error.reason == "OUT_OF_RANGE"
    assert [result.ruling.seed for result in results] == [n for n in range(2001) if n != 1500]


def test_each_copy_of_a_check_gets_its_own_seed(client):
    check = checks.cut()
    assert len({result.ruling.seed for result in client.resolve_batch([check] * 50)}) == 50
    assert check == checks.cut()
    assert client.resolve_batch([]) == []


@pytest.mark.parametrize("traits", [[], ["x" * 150]], ids=["by count", "by bytes"])
def test_a_batch_adapts_to_lower_limits(client, limited, traits):
    batch = [checks.foul(rating="E", referee="strict", traits=traits, seed=n) for n in range(45)]
    results = limited.resolve_batch(batch)
    assert all(result.HasField("ruling") for result in results)
    assert results == client.resolve_batch(batch)


def test_a_check_larger_than_a_message_fails_alone(limited):
    huge = checks.foul(traits=["x" * 100] * MESSAGE_BYTES)
    results = limited.resolve_batch([checks.cut(), huge, checks.cut()])
    assert [result.error.reason for result in results] == ["", "LIMIT_EXCEEDED", ""]


def recovery_rows(client):
    return [row.id for row in client.chart("recovery").rows]


@pytest.mark.parametrize("rolls", [[4, 5], b"\x04\x05", np.array([4, 5]), np.uint8([4, 5])])
def test_look_up_takes_any_collection_of_rolls(client, rolls):
    # In the first column, a count of 1, the knockdown carries over on rn 1-4.
    rows = client.look_up("recovery", rolls, columns=0)
    assert [recovery_rows(client)[index] for index in rows] == ["carry_over", "recovered"]


def test_a_long_look_up_is_split(client, limited):
    carries, recovers = map(recovery_rows(client).index, ["carry_over", "recovered"])
    for each, times in ((client, 340_000), (limited, 1_400)):
        rows = each.look_up("recovery", b"\x04\x05\x08" * times, columns=b"\x00\x00\x01" * times)
        assert rows == bytes([carries, recovers, carries]) * times


@pytest.mark.parametrize(
    ("chart", "rolls", "columns", "field"),
    [
        ("recovery", [1] * 4000 + [81], 0, "rolls[4000]"),
        ("recovery", [1, 256], 0, "rolls[1]"),
        ("recovery", [1, 2], [0], "columns"),
        ("nothing", [], 0, "chart"),
    ],
)
def test_a_look_up_names_the_fault_in_the_whole_list(limited, chart, rolls, columns, field):
    with pytest.raises(TitleBoutError) as caught:
        limited.look_up(chart, rolls, columns=columns)
    assert caught.value.fields == (field,)
    assert field in str(caught.value)
