"""No key, a wrong key and an untrusted certificate are refused on every RPC and transport."""

import json
import secrets
import struct
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import grpc
from google.rpc import code_pb2
from grpc_health.v1.health import SERVICE_NAME as HEALTH

from load.drills.drill import Drill
from load.harness.certificates import Certificates, Identity, make_certificates
from load.harness.launch import Server, running_server
from load.harness.wire import DEADLINE_SECONDS, OWN_CONNECTION
from titlebout.v1 import adjudication_pb2, bout_service_pb2, tournament_service_pb2

NO_CONNECTION = "no connection"
UNAUTHENTICATED = "UNAUTHENTICATED"
# An empty request that gets past the doors has one of these answers.
ADMITTED = {"OK", "INVALID_ARGUMENT"}

_RPCS = {
    f"/{service.full_name}/{rpc.name}": rpc.server_streaming
    for module in (adjudication_pb2, bout_service_pb2, tournament_service_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for rpc in service.methods
}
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

    def channel(self, address: str) -> grpc.Channel:
        if self.authority is None:
            return grpc.insecure_channel(address, OWN_CONNECTION)
        own = (self.identity.key, self.identity.cert) if self.identity else ()
        files = (path.read_bytes() for path in (self.authority.ca, *own))
        return grpc.secure_channel(address, grpc.ssl_channel_credentials(*files), OWN_CONNECTION)

    def over_grpc(self, channel: grpc.Channel, path: str) -> str:
        method: Any = channel.unary_stream(path)
        try:
            list(method(b"", metadata=[*self.headers.items()], timeout=DEADLINE_SECONDS))
        except grpc.RpcError as error:
            unreached = error.code() is grpc.StatusCode.UNAVAILABLE
            return NO_CONNECTION if unreached else error.code().name
        return "OK"

    def over_http(
        self,
        address: str,
        path: str,
        read: Callable[[int, bytes], str],
        content: tuple[str, bytes] | None = None,
    ) -> str:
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

    def guarded_answers(self, server: Server) -> Iterator[str]:
        with self.channel(server.address) as channel:
            yield from (self.over_grpc(channel, path) for path in (*_RPCS, *_REFLECTION))
        for path, streams in _RPCS.items():
            for codec, empty in (("json", b"{}"), ("proto", b"")):
                framed = _ENVELOPE.pack(0, len(empty)) + empty
                connect = (f"connect+{codec}", framed) if streams else (codec, empty)
                read = _connect_stream_code if streams else _connect_code
                yield self.over_http(server.http_address, path, read, connect)
                web = (f"grpc-web+{codec}", framed)
                yield self.over_http(server.http_address, path, _grpc_web_code, web)
        yield self.over_http(server.metrics_address, "/metrics", _page_code)

    def health_answers(self, server: Server) -> Iterator[str]:
        with self.channel(server.address) as channel:
            yield self.over_grpc(channel, f"/{HEALTH}/Check")
        for path in ("/healthz", "/readyz"):
            yield self.over_http(server.http_address, path, _page_code)


def _last_frame(body: bytes) -> bytes:
    while (end := _ENVELOPE.size + _ENVELOPE.unpack_from(body)[1]) < len(body):
        body = body[end:]
    return body[_ENVELOPE.size :]


def _page_code(status: int, _: bytes) -> str:
    return _STATUS_NAMES.get(status, str(status))


def _connect_code(status: int, body: bytes) -> str:
    return "OK" if status == 200 else str(json.loads(body)["code"]).upper()


def _connect_stream_code(_: int, body: bytes) -> str:
    return str(json.loads(_last_frame(body)).get("error", {"code": "OK"})["code"]).upper()


def _grpc_web_code(_: int, body: bytes) -> str:
    trailers = dict(line.split(": ", 1) for line in _last_frame(body).decode().splitlines())
    return str(code_pb2.Code.Name(int(trailers["grpc-status"])))


def run(drill: Drill) -> None:
    with TemporaryDirectory() as folder:
        certificates = make_certificates(Path(folder))
        filed, in_environment = secrets.token_urlsafe(), secrets.token_urlsafe()
        (keys_file := Path(folder, "keys")).write_text(f"{filed}\n")
        setups = [(1, False), (2, True), (1, True), (2, False)]
        for workers, mutual in drill.size(setups, setups[:2]):
            drill.note(f"{'mutual TLS' if mutual else 'TLS'}, workers: {workers}")
            flags = [*certificates.flags(mutual), f"--api-keys-file={keys_file}"]
            env = {"TITLEBOUT_API_KEYS": in_environment, "TITLEBOUT_LOG_EVERY": "1"}
            with running_server(*flags, f"--workers={workers}", bouts=True, env=env) as server:
                identity = certificates.client if mutual else None
                _try_doors(drill, server, Caller(certificates, identity, {}), filed, in_environment)


def _try_doors(drill: Drill, server: Server, keyless: Caller, key: str, other_key: str) -> None:
    def expect(who: str, answers: Iterator[str], allowed: set[str]) -> None:
        got = list(answers)
        drill.require(
            set(got) <= allowed, f"{who}: {len(got)} calls, {', '.join(sorted(set(got)))}"
        )

    assert keyless.authority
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
        expect(who, caller.guarded_answers(server), allowed)
    expect("health without a key", keyless.health_answers(server), {"OK"})
    log = server.log_path.read_text()
    drill.require(key[:-1] not in log and other_key not in log, "the log holds no key")
    drill.require(len(server.logs()) == len(log.splitlines()), "every line of the log is JSON")
