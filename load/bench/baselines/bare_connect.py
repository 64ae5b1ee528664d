"""The ceiling for a JSON Resolve: connectrpc parsing the request and writing a fixed reply."""

import socket
import sys
from typing import Any

import uvicorn
from connectrpc.compat import google_protobuf_codecs
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.server import ConnectASGIApplication, Endpoint

from load.harness.wire import SERVICE, path_of
from titlebout.v1.adjudication_pb2 import ResolveRequest, ResolveResponse


class Bare(ConnectASGIApplication[None]):
    @property
    def path(self) -> str:
        return f"/{SERVICE}"


def serve(reply: ResolveResponse) -> None:
    async def resolve(request: ResolveRequest, context: Any) -> ResolveResponse:
        return reply

    method = MethodInfo(
        name="Resolve",
        service_name=SERVICE,
        input=ResolveRequest,
        output=ResolveResponse,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.UNARY,
    )
    endpoints = {path_of("Resolve"): Endpoint.unary(method, resolve)}
    app: Any = Bare(service=None, endpoints=lambda _: endpoints, codecs=google_protobuf_codecs())
    listening = socket.create_server(("127.0.0.1", 0))
    print(f"127.0.0.1:{listening.getsockname()[1]}", flush=True)
    config = uvicorn.Config(
        app, log_config=None, access_log=False, proxy_headers=False, server_header=False
    )
    uvicorn.Server(config).run([listening])


if __name__ == "__main__":
    serve(ResolveResponse.FromString(bytes.fromhex(sys.argv[1])))
