"""No key, a wrong key and an untrusted certificate are refused on every RPC and transport."""

import json
import secrets
import struct
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple

import grpc
import pytest
from google.rpc import code_pb2
from grpc_health.v1.health import SERVICE_NAME as HEALTH

from load.harness.certificates import Certificates, Identity
from load.harness.launch import running_server
from load.harness.wire import DEADLINE_SECONDS, OWN_CONNECTION
from tests.sizes import sized
from titlebout_server.handlers.registry import Handlers

pytestmark = pytest.mark.slow

NO_CONNECTION = "no connection"
UNAUTHENTICATED = "UNAUTHENTICATED"
# An empty request that is admitted has one of these answers.
ADMITTED = {"OK", "INVALID_ARGUMENT"}

_RPCS = {
    f"/{method.service}/{method.name}": method.streams for method in Handlers().methods.values()
}
_CHECK_STREAM = "/titlebout.v1.AdjudicationService/ResolveStream"
_REFLECTION = [
    f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo"
    for version in ("v1", "v1alpha")
]
_ENVELOPE = struct.Struct(">BI")
_STATUS_NAMES = {200: "OK", 401: UNAUTHENTICATED}


class Caller(NamedTuple):
    """Without `authority`, it speaks plain text."""

    authority: Certificates | None
    identity: Identity | None
    headers: dict[str, str]

    def channel(self, address):
        if self.authority is None:
            return grpc.insecure_channel(address, OWN_CONNECTION)
        own = (self.identity.key, self.identity.cert) if self.identity else ()
        files = (path.read_bytes() for path in (self.authority.ca, *own))
        return grpc.secure_channel(address, grpc.ssl_channel_credentials(*files), OWN_CONNECTION)

    def over_grpc(self, channel, path):
        method = channel.unary_stream(path)
        try:
            list(method(b"", metadata=[*self.headers.items()], timeout=DEADLINE_SECONDS))
        except grpc.RpcError as error:
            unreached = error.code() is grpc.StatusCode.UNAVAILABLE
            return NO_CONNECTION if unreached else error.code().name
        return "OK"

    def over_http(
        self,
        address,
        path,
        read,
        content=None,
    ):
        connection = HTTPConnection(address, timeout=DEADLINE_SECONDS)
        if self.authority:
            context = self.authority.context(self.identity)
            connection = HTTPSConnection(address, timeout=DEADLINE_SECONDS, context=context)
        try:
            with closing(connection):
                if content:
                    headers = self.headers | {"content-type": f"application/{content[0]}"}
                    connection.request("POST", path, content[1], headers)
                else:
                    connection.request("GET", path, headers=self.headers)
                reply = connection.getresponse()
                return read(reply.status, reply.read())
        except TimeoutError:
            return "no answer"
        except (OSError, HTTPException):
            return NO_CONNECTION

    def guarded_answers(self, server):
        with self.channel(server.address) as channel:
            yield from (
                self.over_grpc(channel, path) for path in (*_RPCS, _CHECK_STREAM, *_REFLECTION)
            )
        for path, streams in _RPCS.items():
            for codec, empty in (("json", b"{}"), ("proto", b"")):
                framed = _ENVELOPE.pack(0, len(empty)) + empty
                connect = (f"connect+{codec}", framed) if streams else (codec, empty)
                read = _connect_stream_code if streams else _connect_code
                yield self.over_http(server.http_address, path, read, connect)
                web = (f"grpc-web+{codec}", framed)
                yield self.over_http(server.http_address, path, _grpc_web_code, web)
        yield self.over_http(server.metrics_address, "/metrics", _page_code)

    def health_answers(self, server):
        with self.channel(server.address) as channel:
            yield self.over_grpc(channel, f"/{HEALTH}/Check")
        for path in ("/healthz", "/readyz"):
            yield self.over_http(server.http_address, path, _page_code)


def _last_frame(body):
    while (end := _ENVELOPE.size + _ENVELOPE.unpack_from(body)[1]) < len(body):
        body = body[end:]
    return body[_ENVELOPE.size :]


def _page_code(status, _):
    return _STATUS_NAMES.get(status, str(status))


def _connect_code(status, body):
    return "OK" if status == 200 else str(json.loads(body)["code"]).upper()


def _connect_stream_code(_, body):
    return str(json.loads(_last_frame(body)).get("error", {"code": "OK"})["code"]).upper()


def _grpc_web_code(_, body):
    trailers = dict(line.split(": ", 1) for line in _last_frame(body).decode().splitlines())
    return str(code_pb2.Code.Name(int(trailers["grpc-status"])))


@pytest.mark.parametrize(
    ("workers", "mutual"), [(1, False), (2, True), *sized([(1, True), (2, False)], [])]
)
def test_only_a_key_and_a_trusted_certificate_get_in(certificates, tmp_path, workers, mutual):
    filed, in_environment = secrets.token_urlsafe(), secrets.token_urlsafe()
    (keys_file := tmp_path / "keys").write_text(f"{filed}\n")
    flags = [*certificates.flags(mutual), f"--api-keys-file={keys_file}", f"--workers={workers}"]
    env = {"TITLEBOUT_API_KEYS": in_environment, "TITLEBOUT_LOG_EVERY": "1"}
    with running_server(*flags, bouts=True, env=env) as server:
        identity = certificates.client if mutual else None
        _try_callers(server, Caller(certificates, identity, {}), filed, in_environment)


def _try_callers(server, keyless, key, other_key):

    bearer = keyless._replace(headers={"authorization": f"Bearer {key}"})
    near_miss = keyless._replace(headers={"authorization": f"Bearer {key[:-1]}"})
    callers = {
        "the file's key": (bearer, ADMITTED),
        "the environment's key": (keyless._replace(headers={"x-api-key": other_key}), ADMITTED),
        "no key": (keyless, {UNAUTHENTICATED}),
        "a wrong key": (near_miss, {UNAUTHENTICATED}),
        "plain text": (bearer._replace(authority=None), {NO_CONNECTION}),
    }
    if keyless.identity:
        stranger = bearer._replace(identity=keyless.authority.stranger)
        callers["an untrusted certificate"] = (stranger, {NO_CONNECTION})
        callers["no certificate"] = (bearer._replace(identity=None), {NO_CONNECTION})
    for who, (caller, allowed) in callers.items():
        assert set(caller.guarded_answers(server)) <= allowed, who
    assert set(keyless.health_answers(server)) == {"OK"}
    log = server.log_path.read_text()
    assert key[:-1] not in log and other_key not in log, "the log holds no key"
    assert len(server.logs()) == len(log.splitlines()), "every line of the log is JSON"
