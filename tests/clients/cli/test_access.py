import pytest
import typer

from tests.clients.mock_proxy import mock_proxy
from tests.clients.python.locked import KEY, WRONG_KEY
from titlebout_cli.backends.access import key_in
from titlebout_cli.main import app

CHECK = "check cut --seed 7"
FLAGS = {"--tls", "--ca-file", "--client-cert", "--client-key", "--api-key-file"}


@pytest.fixture
def key_file(tmp_path):
    def write(text, encoding="utf-8"):
        (path := tmp_path / "key.txt").write_bytes(text.encode(encoding))
        return str(path)

    return write


@pytest.fixture
def files(certificates):
    client = certificates.client
    return {"ca-file": certificates.ca, "client-cert": client.cert, "client-key": client.key}


def typed(files):
    return [f"--{name}={path}" for name, path in files.items() if path]


def assert_fails(result, status, start):
    assert (result.status, result.out, result.err.count("\n")) == (status, "", 1)
    assert result.err.startswith(f"titlebout: {start}")
    assert KEY not in result.err


def test_every_command_with_a_server_has_the_flags():
    commands = typer.main.get_command(app).commands.values()
    spellings = [{word for each in command.params for word in each.opts} for command in commands]
    assert [FLAGS - words for words in spellings if "--server" in words] == [set()] * 12


def test_flags_let_a_command_in_and_beat_variables(titlebout, locked, files, key_file, monkeypatch):
    monkeypatch.setenv("TITLEBOUT_API_KEY", WRONG_KEY)
    monkeypatch.setenv("TITLEBOUT_CA_FILE", "missing.pem")
    flags = ("--server", locked.address, "--api-key-file", key_file(KEY), *typed(files))
    assert titlebout(CHECK, *flags) == (0, titlebout(CHECK).out, "")


def test_variables_let_a_command_in(titlebout, locked, files, monkeypatch):
    for name, value in {**files, "api-key": KEY}.items():
        monkeypatch.setenv(f"TITLEBOUT_{name.upper().replace('-', '_')}", str(value))
    assert titlebout("chart --server", locked.address) == (0, titlebout("chart").out, "")


def test_a_refusal_names_the_flag(titlebout, locked, server, files, certificates, monkeypatch):
    stranger = {"client-cert": certificates.stranger.cert, "client-key": certificates.stranger.key}
    for given, start in [
        ({}, "--tls: "),
        (files | {"ca-file": None}, "--ca-file: the TLS handshake"),
        ({"ca-file": files["ca-file"]}, "--client-cert: "),
        (files | stranger, "--client-cert: "),
        (files, f"--api-key-file: {locked.address} needs an API key"),
    ]:
        assert_fails(titlebout(CHECK, "--server", locked.address, *typed(given)), 1, start)
    assert_fails(titlebout("roster --tls --server", server.address), 1, "--tls: the TLS handshake")
    monkeypatch.setenv("TITLEBOUT_API_KEY", WRONG_KEY)
    refused = titlebout(CHECK, "--server", locked.address, *typed(files))
    assert_fails(refused, 1, f"TITLEBOUT_API_KEY: {locked.address} does not accept this key")


def test_a_mistake_names_the_flag(titlebout, server, files, key_file, monkeypatch):
    line = f"{CHECK} --server {server.address}"
    assert_fails(titlebout(f"{CHECK} --tls"), 2, "--tls: needs --server")
    assert_fails(titlebout(f"{CHECK} --server http://{server.address}"), 2, "--server: must be")
    assert_fails(titlebout(line, "--ca-file="), 2, "--ca-file: cannot read")
    assert_fails(titlebout(line, *typed(files | {"client-key": None})), 2, "--client-key: is need")
    assert_fails(titlebout(line, "--api-key-file", KEY), 2, "--api-key-file: cannot read")
    for text, words in [
        ("# nothing\n", "the file holds no key"),
        (f"{KEY}\n\n{KEY}\n", "the file must hold one key, but has text on lines 1 and 3"),
        (f"Bearer {KEY}", "must have only visible ASCII"),
    ]:
        refused = titlebout(line, "--api-key-file", key_file(text))
        assert_fails(refused, 2, f"--api-key-file: {words}")
    huge = key_file(KEY * 100_000)
    assert_fails(titlebout(line, "--api-key-file", huge), 2, f"--api-key-file: {huge} is past")
    monkeypatch.setenv("TITLEBOUT_CA_FILE", "missing.pem")
    assert_fails(titlebout(line), 2, "TITLEBOUT_CA_FILE: cannot read 'missing.pem'")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_key_file_may_be_saved_by_any_editor(key_file, encoding):
    assert key_in(key_file(f"# Zoë's key\r\n {KEY}\t# staging\r\n\r\n", encoding)) == KEY


def test_a_key_in_the_clear_gets_a_warning(titlebout, server, monkeypatch):
    monkeypatch.setattr("titlebout._connection.clients.is_local", lambda _: False)
    monkeypatch.setenv("TITLEBOUT_API_KEY", KEY)
    status, _, err = titlebout(CHECK, "--server", server.address)
    warning = f"the API key goes to {server.address} unencrypted; add --tls"
    assert (status, err) == (0, f"titlebout: warning: {warning}\n")


def test_a_loopback_call_never_goes_to_a_proxy(titlebout, server):
    with mock_proxy("http_proxy", "https_proxy", "grpc_proxy") as was_called:
        status, _, err = titlebout(CHECK, "--server", server.address)
        assert (status, err, was_called()) == (0, "", False)
