import os
import traceback
import warnings

import pytest

from tests.clients.mock_proxy import mock_proxy
from tests.clients.python.locked import KEY, WRONG_KEY
from titlebout import Client, TitleBoutError, Tls

TRACEPARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
SECRET = "hush-hush-hush-hush"


@pytest.fixture
def tls(certificates):
    def with_changes(**changes):
        client = certificates.client
        return Tls(**{"ca": certificates.ca, "cert": client.cert, "key": client.key, **changes})

    return with_changes


def failure(call, *args, **kwargs):
    with pytest.raises(TitleBoutError) as caught:
        call(*args, **kwargs)
    return caught.value


def told(error):
    return "".join(traceback.format_exception(error)) + repr(error) + repr(vars(error))


def test_a_key_and_a_certificate_let_a_client_in(connect, locked, tls, client):
    admitted = connect(locked.address, api_key=f"{KEY}\n", tls=tls(server_name="localhost"))
    assert admitted.cut(seed=7) == client.cut(seed=7)


def test_a_stream_has_the_headers_too(connect, server):
    client = connect(server.address, headers={"X-Request-Id": "my-stream"})
    assert failure(client.tournament, format="swiss", repeat=0).request_id == "my-stream"


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
def test_pem_may_be_given_itself_as_an_editor_saved_it(locked, certificates, encoding):
    client = certificates.client
    ca, cert, key = (
        path.read_text().replace("\n", "\r\n")
        for path in (certificates.ca, client.cert, client.key)
    )
    tls = Tls(ca=ca.encode(encoding), cert=(key + cert).encode(encoding), key=key)
    with Client(locked.address, api_key=KEY, tls=tls) as admitted:
        assert admitted.editions()
    assert repr(tls) == "Tls(ca=..., cert=..., key=..., server_name=None)"


def test_without_a_ca_the_systems_roots_are_trusted(locked, certificates, tls, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificates.ca))
    with Client(locked.address, api_key=KEY, tls=tls(ca=None)) as client:
        assert client.editions()


@pytest.mark.parametrize(
    ("key", "reason"), [(None, "API_KEY_MISSING"), (WRONG_KEY, "API_KEY_INVALID")]
)
def test_a_refused_key_is_tried_once(connect, locked, tls, key, reason):
    attempts = []
    client = connect(
        locked.address, api_key=key, tls=tls(), headers=lambda: attempts.append(1) or {}
    )
    error = failure(client.editions)
    assert (error.code, error.reason, len(attempts)) == ("UNAUTHENTICATED", reason, 1)
    assert WRONG_KEY not in told(error)


def test_a_handshake_that_cannot_succeed_says_why_at_once(connect, locked, server, tls):
    for address, setting, field, words in [
        (locked.address, True, "tls.ca", "is not trusted: unable to get local issuer"),
        (locked.address, tls(server_name="other.test"), "tls.server_name", "for another name"),
        (server.address, tls(), "tls", "does not speak TLS"),
    ]:
        error = failure(connect(address, tls=setting).editions)
        assert (error.code, error.reason) == ("FAILED_PRECONDITION", "TLS_FAILED")
        assert error.fields == (field,)
        assert words in str(error)


def test_a_server_that_hangs_up_gets_a_guess(connect, locked, certificates, tls):
    stranger = certificates.stranger
    for setting, words in [
        (None, "needs TLS"),
        (tls(cert=None, key=None), "needs a client certificate"),
        (tls(cert=stranger.cert, key=stranger.key), "does not trust the client certificate"),
    ]:
        error = failure(connect(locked.address, api_key=KEY, tls=setting, retry=False).editions)
        assert error.code == "UNAVAILABLE"
        assert words in str(error)
        assert words in error.metadata["guess"]
        assert error.metadata["argument"] == ("tls.cert" if setting else "tls")


def test_headers_are_asked_for_at_each_call(connect, locked, tls):
    headers = {"traceparent": TRACEPARENT}
    client = connect(locked.address, api_key=KEY, tls=tls(), headers=lambda: headers)
    for name in ("first", "second"):
        headers["x-request-id"] = name
        assert failure(client.chart, "nothing").request_id == name
    assert TRACEPARENT in [line.get("traceparent") for line in locked.logs()]


@pytest.mark.parametrize("in_memory", [True, False])
def test_bad_tls_settings_are_refused_at_once(certificates, tls, in_memory, monkeypatch):
    if not in_memory:
        monkeypatch.delattr(os, "memfd_create", raising=False)
    key = certificates.client.key.read_text()
    for changes, words in [
        ({"ca": "missing.pem"}, "tls.ca: cannot read 'missing.pem': No such file"),
        ({"ca": certificates.ca.parent}, "tls.ca: cannot read"),
        ({"ca": b""}, "tls.ca: holds no certificate"),
        ({"ca": certificates.ca.read_bytes()[:300]}, "tls.ca: holds no certificate"),
        ({"ca": 3}, "tls.ca: must be a path or PEM"),
        ({"cert": key}, "tls.cert: holds no certificate"),
        ({"cert": None}, "tls.cert: is needed"),
        ({"key": None}, "tls.key: is needed"),
        ({"key": SECRET}, "tls.key: cannot read the file"),
        ({"key": certificates.client.cert}, "tls.key: holds no private key"),
        ({"key": key.replace("BEGIN", "BEGIN ENCRYPTED")}, "tls.key: is locked with a password"),
        ({"key": certificates.stranger.key}, "is not the key of the client certificate"),
        ({"server_name": ""}, "tls.server_name: "),
    ]:
        error = failure(tls, **changes)
        assert words in str(error)
        assert SECRET not in told(error)
        assert key.splitlines()[1] not in told(error)


@pytest.mark.parametrize(
    "settings",
    [
        {"api_key": ""},
        {"api_key": f"{SECRET} 2"},
        {"api_key": f"{SECRET}\r\nx: y"},
        {"api_key": f"{SECRET}é"},
        {"api_key": SECRET.encode()},
        {"tls": SECRET},
        {"headers": [("x", SECRET)]},
        {"headers": {f"x: {SECRET}": ""}},
        {"headers": {"grpc-timeout": "1S"}},
        {"headers": {"x": f"{SECRET}\n"}},
        {"headers": {"Authorization": SECRET}, "api_key": SECRET},
    ],
    ids=lambda settings: next(iter(settings)),
)
def test_other_bad_settings_are_refused_without_being_shown(settings):
    error = failure(Client, **settings)
    assert error.fields == (next(iter(settings)),)
    assert SECRET not in told(error)


@pytest.mark.parametrize(
    ("address", "warns"),
    [
        ("127.0.0.1:1", False),
        ("LocalHost:1", False),
        ("dns:///[::1]:1", False),
        ("ipv4:127.0.0.1:1,127.0.0.2:1", False),
        ("unix:/run/titlebout", False),
        ("localhost.:1", False),
        ("0.0.0.0:1", False),
        ("[::ffff:127.0.0.1]:1", False),
        ("[::ffff:192.0.2.1]:1", True),
        ("referee.example:1", True),
        ("127.0.0.1.example:1", True),
        ("ipv4:127.0.0.1:1,192.0.2.1:1", True),
    ],
)
def test_a_key_in_the_clear_gets_a_warning(address, warns, certificates):
    # No call is made, so nothing is sent to these addresses.
    with warnings.catch_warnings(record=True, action="always", category=UserWarning) as warned:
        Client(address)
        Client(address, api_key=KEY, tls=Tls(ca=certificates.ca))
        Client(address, api_key=KEY)
    expected = [(f"the API key goes to {address} unencrypted", __file__)]
    assert [(str(each.message), each.filename) for each in warned] == expected * warns


@pytest.mark.parametrize("variable", ["http_proxy", "https_proxy", "grpc_proxy"])
def test_a_loopback_call_never_goes_to_a_proxy(connect, server, locked, tls, variable):
    by_name = server.address.replace("127.0.0.1", "localhost")
    with mock_proxy(variable) as was_called:
        for address in (server.address, by_name):
            assert connect(address, api_key=KEY).editions()
        assert connect(locked.address, api_key=KEY, tls=tls()).editions()
        assert failure(connect(server.address, tls=tls()).editions).reason == "TLS_FAILED"
        assert not was_called()


def test_a_call_to_another_host_goes_to_the_proxy(connect, server, monkeypatch):
    monkeypatch.setattr("titlebout._connection.clients.is_local", lambda _: False)
    with mock_proxy("http_proxy") as was_called:
        failure(connect(server.address, timeout=0.5).editions)
        assert was_called()
