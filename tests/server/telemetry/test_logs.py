import json
from contextlib import contextmanager

import pytest

from tests.engine.checks.asking import check, resolve, results, rn
from tests.server.calling import SERVICE, refusal
from tests.server.transports.http.calls import JSON, send
from titlebout.v1 import adjudication_pb2 as api
from titlebout_server.settings import LogFormat
from titlebout_server.telemetry.logs import make_log

SOUND = check("revised", "cut", rn(1))
FAULTY = api.ResolveRequest(check=check("revised", "cut", rn(0)))
HOSTILE = '"}\n{"event":"x"}\r\x1b[2J\u2028\x9b%s{0}[red]'


@contextmanager
def new_lines(server):
    """The lines logged during the block; each must be JSON."""
    start, lines = server.log_path.stat().st_size, []
    yield lines
    text = server.log_path.read_bytes()[start:].decode()
    assert all(line.isprintable() for line in text.split("\n"))
    lines += map(json.loads, text.splitlines())


def test_each_call_logs_one_line_with_its_own_request_id(strict):
    with new_lines(strict) as lines:
        resolve(strict.stub, SOUND)
        results(strict.stub, [FAULTY.check] * 5)
        refused = [refusal(strict.stub.Resolve, FAULTY) for _ in range(2)]
    assert [(line["method"], line["code"]) for line in lines] == [
        ("Resolve", "OK"),
        ("ResolveBatch", "OK"),
        ("Resolve", "INVALID_ARGUMENT"),
        ("Resolve", "INVALID_ARGUMENT"),
    ]
    ids = [line["request_id"] for line in lines]
    assert len(set(ids) - {""}) == 4
    assert ids[2:] == [each.request_id for each in refused]


def test_a_callers_request_id_is_logged_and_returned_but_no_other_header(strict):
    def headers(request_id):
        return [("x-request-id", request_id), ("authorization", "Bearer not-for-logs")]

    with new_lines(strict) as lines:
        strict.stub.Resolve(api.ResolveRequest(check=SOUND), metadata=headers("first"))
        refused = refusal(strict.stub.Resolve, FAULTY, metadata=headers("second"))
    assert [line["request_id"] for line in lines] == ["first", "second"]
    assert refused.request_id == "second"
    assert "not-for-logs" not in strict.log_path.read_text()


def test_successes_are_sampled_as_the_flag_says_and_errors_are_not(other):
    with new_lines(other) as lines:
        for _ in range(20):
            resolve(other.stub, SOUND)
        for _ in range(3):
            refusal(other.stub.Resolve, FAULTY)
    assert [line["code"] for line in lines] == ["OK"] * 4 + ["INVALID_ARGUMENT"] * 3


def test_hostile_text_stays_text(strict):
    request_id = '"},{"event":"x"} %s {0} \\n'
    request = api.GetChartRequest(chart=HOSTILE)
    with new_lines(strict) as lines:
        refusal(strict.stub.GetChart, request, metadata=[("x-request-id", request_id)])
    assert [(line["method"], line["request_id"]) for line in lines] == [("GetChart", request_id)]


def test_the_console_format_is_readable_and_keeps_hostile_text_on_one_line(capsys):
    make_log(LogFormat.CONSOLE).warning("call", code="INVALID_ARGUMENT", error=HOSTILE)
    line = capsys.readouterr().err.removesuffix("\n")
    assert "code='INVALID_ARGUMENT'" in line
    assert line.isprintable()


TRACE = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"


@pytest.mark.parametrize(
    ("sent", "logged"),
    [
        (TRACE, TRACE),
        (f"01{TRACE[2:]}-later", f"01{TRACE[2:]}"),
        (f"{TRACE}-later", None),
        (f"ff{TRACE[2:]}", None),
        (f"00-{'0' * 32}{TRACE[35:]}", None),
        (TRACE.upper(), None),
    ],
)
def test_a_valid_traceparent_shows_in_the_line(strict, sent, logged):
    with new_lines(strict) as lines:
        strict.stub.Resolve(api.ResolveRequest(check=SOUND), metadata=[("traceparent", sent)])
        refusal(strict.stub.Resolve, FAULTY, metadata=[("traceparent", sent)])
        send(strict, f"/{SERVICE}/ListEditions", b"{}", JSON | {"Traceparent": sent})
    assert [line.get("traceparent") for line in lines] == [logged] * 3
