"""Calls over gRPC, Connect JSON and gRPC-Web that can be read slowly or given up at any point."""

import base64
import http.client
import json
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

import grpc
from google.protobuf import json_format
from google.protobuf.message import Message
from google.rpc import code_pb2, status_pb2
from google.rpc.error_details_pb2 import ErrorInfo, RetryInfo
from grpc_status import rpc_status

from load.harness.launch import Server
from load.harness.wire import connect
from titlebout_server.handlers.registry import RpcMethod

PATIENCE_SECONDS = 120
# What precedes a message in gRPC-Web and in a Connect stream: its flags, and its size.
ENVELOPE = struct.Struct(">BI")


class Refused(Exception):
    """A call ended with something other than OK."""

    def __init__(self, status: status_pb2.Status) -> None:
        info, retry = ErrorInfo(), RetryInfo()
        for detail in status.details:
            if not detail.Unpack(info):
                detail.Unpack(retry)
        self.code: str = code_pb2.Code.Name(status.code)
        self.reason: str = info.reason
        self.limit: str = info.metadata.get("limit", "")
        self.retry_seconds: float = retry.retry_delay.ToNanoseconds() / 1e9
        super().__init__(f"{self.code}: {status.message}")


class Call(Protocol):
    def __next__(self) -> bytes:
        """The next reply, still encoded. Raises `Refused`."""

    def __iter__(self) -> Iterator[bytes]: ...

    def cancel(self) -> None: ...


class Caller:
    """One transport. Threads may share it."""

    name: str

    def start(self, method: RpcMethod, body: bytes, seconds: float = PATIENCE_SECONDS) -> Call:
        raise NotImplementedError

    def encode(self, request: Message) -> bytes:
        return request.SerializeToString()

    def decode(self, method: RpcMethod, reply: bytes) -> Any:
        return method.response_type.FromString(reply)


class Grpc(Caller):
    name = "gRPC"

    def __init__(self, channel: grpc.Channel) -> None:
        self._channel = channel

    def start(self, method: RpcMethod, body: bytes, seconds: float = PATIENCE_SECONDS) -> Call:
        # On the wire, a unary call is a stream of one reply.
        rpc: Any = self._channel.unary_stream(_path(method))
        return _GrpcCall(rpc(body, timeout=seconds))


class ConnectJson(Caller):
    name = "Connect JSON"

    def __init__(self, address: str) -> None:
        self._address = address

    def start(self, method: RpcMethod, body: bytes, seconds: float = PATIENCE_SECONDS) -> Call:
        headers = {
            "content-type": "application/connect+json" if method.streams else "application/json",
            "connect-timeout-ms": str(round(seconds * 1000)),
        }
        sent = framed(body) if method.streams else body
        return _HttpCall(self._address, _path(method), headers, sent)

    def encode(self, request: Message) -> bytes:
        return json_format.MessageToJson(request, indent=None).encode()

    def decode(self, method: RpcMethod, reply: bytes) -> Any:
        return json_format.Parse(reply, method.response_type())


class GrpcWeb(Caller):
    name = "gRPC-Web"

    def __init__(self, address: str) -> None:
        self._address = address

    def start(self, method: RpcMethod, body: bytes, seconds: float = PATIENCE_SECONDS) -> Call:
        headers = {
            "content-type": "application/grpc-web+proto",
            "grpc-timeout": f"{round(seconds * 1000)}m",
        }
        return _HttpCall(self._address, _path(method), headers, framed(body))


@contextmanager
def callers_of(server: Server) -> Iterator[tuple[Grpc, ConnectJson, GrpcWeb]]:
    with connect(server.address) as channel:
        yield Grpc(channel), ConnectJson(server.http_address), GrpcWeb(server.http_address)


def framed(message: bytes) -> bytes:
    return ENVELOPE.pack(0, len(message)) + message


def _path(method: RpcMethod) -> str:
    return f"/{method.service}/{method.name}"


class _GrpcCall(Iterator[bytes]):
    def __init__(self, call: Any) -> None:
        self._call = call

    def __next__(self) -> bytes:
        try:
            return bytes(next(self._call))
        except grpc.RpcError:
            call = self._call
            plain = status_pb2.Status(code=call.code().value[0], message=call.details())
            raise Refused(rpc_status.from_call(call) or plain) from None

    def cancel(self) -> None:
        self._call.cancel()


class _HttpCall(Iterator[bytes]):
    def __init__(self, address: str, path: str, headers: Mapping[str, str], body: bytes) -> None:
        self._connection = http.client.HTTPConnection(address, timeout=PATIENCE_SECONDS)
        self._connection.request("POST", path, body, headers)
        self._replies = self._read()

    def __next__(self) -> bytes:
        return next(self._replies)

    def cancel(self) -> None:
        self._connection.close()

    def _read(self) -> Iterator[bytes]:
        try:
            reply = self._connection.getresponse()
            if reply.status != http.HTTPStatus.OK:
                raise Refused(_connect_status(json.load(reply)))
            if reply.headers["content-type"] == "application/json":
                yield reply.read()
            else:
                yield from _frames(reply)
        finally:
            self._connection.close()


def _frames(reply: http.client.HTTPResponse) -> Iterator[bytes]:
    while True:
        is_last, size = ENVELOPE.unpack(reply.read(ENVELOPE.size))
        if is_last:
            break
        yield reply.read(size)
    end = reply.read(size).decode()
    if "connect" in reply.headers["content-type"]:
        if error := json.loads(end).get("error"):
            raise Refused(_connect_status(error))
        return
    trailers = dict(line.split(": ", 1) for line in end.splitlines())
    if details := trailers.get("grpc-status-details-bin"):
        raise Refused(status_pb2.Status.FromString(_unpadded(details)))
    if code := int(trailers["grpc-status"]):
        raise Refused(status_pb2.Status(code=code, message=trailers.get("grpc-message")))


def _connect_status(error: Mapping[str, Any]) -> status_pb2.Status:
    details = [
        {"type_url": f"type.googleapis.com/{each['type']}", "value": _unpadded(each["value"])}
        for each in error.get("details", ())
    ]
    code = code_pb2.Code.Value(error["code"].upper().replace("CANCELED", "CANCELLED"))
    return status_pb2.Status(code=code, message=error.get("message"), details=details)


def _unpadded(text: str) -> bytes:
    return base64.b64decode(text + "==")
