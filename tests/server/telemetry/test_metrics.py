from collections import Counter
from contextlib import contextmanager
from importlib.metadata import version

import grpc
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.engine.checks.asking import check, resolve, results, rn
from tests.server.calling import raw, refusal
from titlebout.v1 import adjudication_pb2 as api


def samples(server):
    """Our own samples, by name and then label values in the order of the labels' names."""
    return Counter(
        {
            (sample.name, *(value for _, value in sorted(sample.labels.items()))): sample.value
            for family in text_string_to_metric_families(server.metrics_text())
            for sample in family.samples
            if sample.name.startswith("titlebout_")
        }
    )


@contextmanager
def growth(server):
    before, grown = samples(server), Counter()
    yield grown
    grown.update(samples(server) - before)


def named(grown, name):
    return {key[1:]: value for key, value in grown.items() if key[0] == name}


def test_metrics_add_up_to_the_calls_made(strict):
    stub, cut, faulty = strict.stub, check("revised", "cut", rn(1)), check("revised", "cut", rn(0))
    with growth(strict) as grown:
        for _ in range(7):
            resolve(stub, cut)
        refusal(stub.Resolve, api.ResolveRequest(check=faulty))
        refusal(raw(strict.channel, "Resolve"), b"\xff")
        results(stub, [cut, faulty, *[check("classic", "select_doctor", rn(1))] * 3])
        refusal(stub.ResolveBatch, api.ResolveBatchRequest(checks=[cut] * 6))
        stub.LookUp(api.LookUpRequest(chart="cuts", rolls=b"\x01" * 11))
        refusal(stub.LookUp, api.LookUpRequest(chart="cuts", rolls=bytes(4)))
        stub.ListEditions(api.ListEditionsRequest())

    assert named(grown, "titlebout_calls_total") == {
        ("OK", "Resolve"): 7,
        ("INVALID_ARGUMENT", "Resolve"): 2,
        ("OK", "ResolveBatch"): 1,
        ("RESOURCE_EXHAUSTED", "ResolveBatch"): 1,
        ("OK", "LookUp"): 1,
        ("INVALID_ARGUMENT", "LookUp"): 1,
        ("OK", "ListEditions"): 1,
    }
    timed = {("Resolve",): 9, ("ResolveBatch",): 2, ("LookUp",): 2, ("ListEditions",): 1}
    assert named(grown, "titlebout_call_seconds_count") == timed
    assert named(grown, "titlebout_call_seconds_sum").keys() == timed.keys()
    assert grown["titlebout_call_seconds_bucket", "+Inf", "Resolve"] == 9
    checks = {("revised", "cut"): 8, ("classic", "select_doctor"): 3}
    assert named(grown, "titlebout_checks_total") == checks
    assert named(grown, "titlebout_lookups_total") == {(): 11}
    assert named(samples(strict), "titlebout_calls_in_flight") == {(): 0}


def test_latency_buckets_go_from_25_microseconds_to_an_hour(strict):
    resolve(strict.stub, check("revised", "cut", rn(1)))
    buckets = named(samples(strict), "titlebout_call_seconds_bucket")
    assert min(float(top) for top, _ in buckets) == 25e-6
    assert max(float(top) for top, _ in buckets if top != "+Inf") == 3600


def test_the_build_info_gives_the_version(strict):
    assert named(samples(strict), "titlebout_build_info") == {(version("titlebout"),): 1}


def test_labels_take_no_text_from_a_caller(strict):
    stub, word = strict.stub, "caller_text"
    asked = check(word, "foul_type", rn(1), fighter={"name": word, "style": 1})
    refusal(stub.Resolve, api.ResolveRequest(check=asked), metadata=[("x-request-id", word)])
    refusal(stub.GetChart, api.GetChartRequest(chart=word))
    refusal(stub.LookUp, api.LookUpRequest(edition=word, chart=word))
    results(stub, [asked])
    with pytest.raises(grpc.RpcError) as caught:
        raw(strict.channel, word)(b"")
    assert caught.value.code() == grpc.StatusCode.UNIMPLEMENTED
    assert word not in strict.metrics_text()


def test_the_metrics_port_serves_one_page_whatever_the_headers(strict):
    address = strict.metrics_address
    assert b"titlebout_calls" in strict.fetch(address, "/metrics", headers={"Accept": "\xff"})
    with pytest.raises(OSError, match="404"):
        strict.fetch(address, "/")
