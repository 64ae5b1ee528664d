"""Keys and certificates. test_every_rpc.py tries them on every transport of a real server."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from pathlib import Path

import grpc
import pytest
import trustme
from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from cryptography.hazmat.primitives.serialization import (
    BestAvailableEncryption,
    Encoding,
    NoEncryption,
    PrivateFormat,
)

from load.harness.launch import LOOPBACK, TITLEBOUT, running_server
from tests.server.calling import PATIENCE_SECONDS, refusal
from titlebout.v1.adjudication_pb2 import ListEditionsRequest
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout_engine import Refusal
from titlebout_server import Content, Services
from titlebout_server.process.endpoint import announce
from titlebout_server.security.keys import Keys, read_keys
from titlebout_server.security.tls_files import read_tls
from titlebout_server.settings import Access, LogFormat, Settings, StartError
from titlebout_server.telemetry.logs import make_log

KEY, OTHER = "first-key-0123456789", "second#key/+=0123456789"


def verdict(keys, **headers):
    try:
        keys.check([(name.replace("_", "-"), value) for name, value in headers.items()])
    except Refusal as refused:
        return refused.reason
    return "admitted"


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"authorization": f"Bearer {KEY}"}, "admitted"),
        ({"authorization": f"bearer  {OTHER} "}, "admitted"),
        ({"authorization": "Basic cHJveHk=", "x_api_key": KEY}, "admitted"),
        ({}, "API_KEY_MISSING"),
        ({"authorization": "Bearer ", "x_api_key": ""}, "API_KEY_MISSING"),
        ({"authorization": f"Basic {KEY}"}, "API_KEY_MISSING"),
        ({"authorization": f"Bearer {KEY}x"}, "API_KEY_INVALID"),
        ({"x_api_key": KEY.upper()}, "API_KEY_INVALID"),
        ({"x_api_key": f"{KEY},{OTHER}"}, "API_KEY_INVALID"),
        ({"x_api_key": "\udcff" * 20}, "API_KEY_INVALID"),
    ],
)
def test_only_a_whole_key_is_admitted(headers, expected):
    assert verdict(Keys([KEY, OTHER]), **headers) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_of_keys_reads_however_it_was_saved(tmp_path, encoding):
    path = tmp_path / "keys"
    path.write_bytes(f"# café, old one\r\n\r\n  {KEY}\t# phones\r\n{OTHER}".encode(encoding))
    keys = read_keys(Access(api_keys_file=path, api_keys=f"{KEY}-2, {KEY}-3,"))
    for key in (KEY, OTHER, f"{KEY}-2", f"{KEY}-3"):
        assert verdict(keys, x_api_key=key) == "admitted"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot read"),
        ("# none yet\n", "holds no key"),
        (f"{KEY}\nsecret\n", "line 2: a key is 16 to 256"),
        (f'"secret{KEY}"', "line 1"),
        (f"phones secret{KEY}", "line 1"),
        ("\n".join(f"secret{KEY}{number}" for number in range(1001)), "1 to 1000"),
        ("secret" * 200_000, "past the limit"),
    ],
    ids=range(7),
)
def test_a_faulty_file_of_keys_stops_the_start_and_is_not_quoted(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "keys").write_text(content)
    with pytest.raises(StartError, match=cause) as caught:
        read_keys(Access(api_keys_file=tmp_path / "keys"))
    assert "secret" not in str(caught.value)


def saved(path, key, password=None):
    locking = BestAvailableEncryption(password) if password else NoEncryption()
    path.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, locking))
    return path


def test_faulty_certificates_are_named_and_no_key_is_shown(certificates, tmp_path):
    cert, key = certificates.server.cert, certificates.server.key
    locked = saved(tmp_path / "locked", ec.generate_private_key(ec.SECP256R1()), b"password")
    (damaged := tmp_path / "damaged").write_bytes(cert.read_bytes()[:200])
    faults = [
        ("needs both", None, None, certificates.ca),
        ("--tls-key: cannot read", cert, Path(key.read_text()), None),
        ("--tls-cert: .* no whole certificate", key, cert, None),
        ("--tls-key: .* no whole private key", cert, cert, None),
        ("not that of the", cert, certificates.client.key, None),
        ("has a password", cert, locked, None),
        ("only RSA", cert, saved(tmp_path / "ed", ed25519.Ed25519PrivateKey.generate()), None),
        ("only RSA", cert, saved(tmp_path / "521", ec.generate_private_key(ec.SECP521R1())), None),
        ("--tls-client-ca: .* no whole certificate", cert, key, damaged),
    ]
    for cause, tls_cert, tls_key, tls_client_ca in faults:
        with pytest.raises(StartError, match=cause) as caught:
            read_tls(Access(tls_cert=tls_cert, tls_key=tls_key, tls_client_ca=tls_client_ca))
        assert "PRIVATE" not in str(caught.value)


def test_an_expired_certificate_is_warned_of(tmp_path, capsys):
    old = trustme.CA().issue_cert("localhost", not_after=datetime(2020, 1, 2))
    old.private_key_and_cert_chain_pem.write_to_path(both := tmp_path / "both")
    tls = read_tls(Access(tls_cert=both, tls_key=both))
    announce(Settings(), None, tls, make_log(LogFormat.JSON))
    assert (
        '"on": "2020-01-02T00:00:00+00:00", "event": "the certificate has'
        in capsys.readouterr().err
    )


def test_certificates_saved_on_windows_serve_and_the_probe_gets_through(certificates, tmp_path):
    files = {"CERT": certificates.server.cert, "KEY": certificates.server.key}
    env = {"TITLEBOUT_API_KEYS": KEY}
    for name, path in (files | {"CLIENT_CA": certificates.ca}).items():
        (tmp_path / name).write_text(path.read_text(), encoding="utf-8-sig", newline="\r\n")
        env[f"TITLEBOUT_TLS_{name}"] = str(tmp_path / name)
    own = (certificates.ca, certificates.client.key, certificates.client.cert)
    credentials = grpc.ssl_channel_credentials(*(path.read_bytes() for path in own))
    with (
        running_server(env=env) as server,
        grpc.secure_channel(server.address, credentials) as channel,
    ):
        stub = AdjudicationServiceStub(channel)
        assert stub.ListEditions(ListEditionsRequest(), metadata=[("x-api-key", KEY)]).editions
        env["TITLEBOUT_HTTP_PORT"] = server.http_address.rpartition(":")[2]
        identity = {"TITLEBOUT_CLIENT_KEY": str(own[1]), "TITLEBOUT_CLIENT_CERT": str(own[2])}
        probe = [sys.executable, "-m", "titlebout_server.probe"]
        codes = [subprocess.call(probe, env=os.environ | env | more) for more in (identity, {})]
        assert codes == [0, 1]


@pytest.mark.parametrize("name", ["TITLEBOUT_API_KEYS", "TITLEBOUT_TLS_CLIENT_CA"])
def test_an_empty_secret_does_not_leave_the_doors_open(name):
    env = os.environ | LOOPBACK | {name: ""}
    ended = subprocess.run(
        [*TITLEBOUT, "serve"], env=env, capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )
    assert ended.returncode == 1
    assert f"{name} is empty" in ended.stderr


@pytest.mark.parametrize(
    ("host", "keys", "warned"),
    [
        ("0.0.0.0", None, True),
        ("::", None, True),
        ("0.0.0.0", Keys([KEY]), False),
        ("127.0.0.1", None, False),
        ("::1", None, False),
    ],
)
def test_listening_beyond_loopback_without_keys_is_warned_of(capsys, host, keys, warned):
    announce(Settings(host=host), keys, None, make_log(LogFormat.JSON))
    assert ('"level": "warning"' in capsys.readouterr().err) is warned


def test_a_hosts_threaded_server_asks_for_keys_too():
    server = grpc.server(ThreadPoolExecutor(1))
    Services(content=Content(checks_only=True), api_keys=[KEY]).add_to(server)
    port = server.add_insecure_port("127.0.0.1:0")
    server.start()
    with grpc.insecure_channel(f"127.0.0.1:{port}") as channel:
        call = AdjudicationServiceStub(channel).ListEditions
        assert call(ListEditionsRequest(), metadata=[("x-api-key", KEY)]).editions
        refused = refusal(call, ListEditionsRequest())
    server.stop(None)
    assert (refused.code, refused.info.reason) == (
        grpc.StatusCode.UNAUTHENTICATED,
        "API_KEY_MISSING",
    )


@pytest.mark.parametrize("keys", [[], KEY, ["short"]])
def test_a_host_cannot_set_useless_keys(keys):
    with pytest.raises(ValueError, match="key"):
        Services(api_keys=keys)
