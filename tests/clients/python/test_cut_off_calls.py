"""The ways in which a proxy ends a call whose server has died, played as HTTP/2 frames."""

import socketserver
import threading

import pytest

from titlebout import TitleBoutError
from titlebout.v1.adjudication_pb2 import ResolveResponse
from titlebout.v1.tournament_service_pb2 import RunTournamentResponse

DATA, HEADERS, RST_STREAM, SETTINGS, PING = 0, 1, 3, 4, 6
END_STREAM = ACK = 1
END_HEADERS = 4
PREFACE_BYTES = 24


def headers(fields, flags=0):
    texts = [text.encode() for field in fields.items() for text in field]
    sized = [bytes([len(text)]) + text for text in texts]
    block = b"".join(b"\0" + sized[at] + sized[at + 1] for at in range(0, len(sized), 2))
    return HEADERS, END_HEADERS | flags, block


def data(message, cut=None):
    body = message.SerializeToString()
    return DATA, 0, (len(body).to_bytes(5) + body)[:cut]


def reset(code):
    return RST_STREAM, 0, code.to_bytes(4)


def page(status):
    opening = headers({":status": status, "content-type": "text/html"})
    return [opening, (DATA, END_STREAM, b"<html><body>No server</body></html>")]


def bouts(*numbers):
    return RunTournamentResponse(bouts={"bouts": [{"number": number} for number in numbers]})


BEGUN = headers({":status": "200", "content-type": "application/grpc"})
OK = headers({"grpc-status": "0"}, END_STREAM)
RULING = ResolveResponse(ruling={"sentence": "answered"})
ENDINGS = {
    "no status": (DATA, END_STREAM, b""),
    "reset with no error": reset(0),
    "reset as a protocol error": reset(1),
    "reset as an internal error": reset(2),
    "reset as cancelled": reset(8),
}


class Playing(socketserver.StreamRequestHandler):
    """Answers each request with the next of the server's `replies`."""

    def handle(self):
        self.rfile.read(PREFACE_BYTES)
        self.send(SETTINGS, 0, b"")
        while head := self.rfile.read(9):
            kind, flags, payload = head[3], head[4], self.rfile.read(int.from_bytes(head[:3]))
            if kind in (SETTINGS, PING) and not flags & ACK:
                self.send(kind, ACK, payload if kind == PING else b"")
            elif kind == DATA and flags & END_STREAM:
                for frame in self.server.replies.pop(0):
                    self.send(*frame, stream=head[5:])

    def send(self, kind, flags, payload, stream=bytes(4)):
        self.wfile.write(len(payload).to_bytes(3) + bytes([kind, flags]) + stream + payload)


@pytest.fixture
def proxy():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Playing) as server:
        server.daemon_threads = True
        server.address = f"127.0.0.1:{server.server_address[1]}"
        threading.Thread(target=server.serve_forever, args=[0.005]).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr("titlebout._calls.retries.FIRST_PAUSE_SECONDS", 0.001)


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_call_that_is_cut_off_is_repeated(connect, proxy, ending):
    proxy.replies = [
        [BEGUN, ENDINGS[ending]],
        [BEGUN, data(RULING, cut=9), ENDINGS[ending]],
        [BEGUN, data(RULING), OK],
    ]
    assert connect(proxy.address).cut().sentence == "answered"


def test_a_call_that_gets_an_error_page_is_repeated(connect, proxy):
    proxy.replies = [page("502"), page("503"), page("504"), [BEGUN, data(RULING), OK]]
    assert connect(proxy.address).cut().sentence == "answered"


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_stream_that_is_cut_off_is_resumed(connect, proxy, ending):
    start, summary = data(RunTournamentResponse(start={})), data(RunTournamentResponse(summary={}))
    proxy.replies = [
        [BEGUN, start, data(bouts(1)), data(bouts(2, 3), cut=9), ENDINGS[ending]],
        [BEGUN, start, data(bouts(1, 2, 3)), summary, OK],
    ]
    result = connect(proxy.address).tournament(format="swiss", bouts=True)
    assert [bout.number for bout in result.bouts] == [1, 2, 3]


def test_without_retries_a_cut_is_reported_as_unavailable(connect, proxy):
    proxy.replies = [[BEGUN, ENDINGS["no status"]]]
    with pytest.raises(TitleBoutError) as caught:
        connect(proxy.address, retry=False).cut()
    assert caught.value.code == "UNAVAILABLE"


def test_a_fault_that_the_server_reports_is_final_whatever_its_words(connect, proxy):
    fault = {"grpc-status": "13", "grpc-message": "under RST_STREAM", "x-request-id": "RST_STREAM"}
    proxy.replies = [[BEGUN, headers(fault, END_STREAM)], [BEGUN, data(RULING), OK]]
    with pytest.raises(TitleBoutError) as caught:
        connect(proxy.address).cut()
    assert caught.value.code == "INTERNAL"
