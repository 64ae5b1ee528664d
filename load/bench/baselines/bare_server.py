"""The ceiling for Resolve: grpc.aio parsing the request and serialising a fixed reply."""

import asyncio
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import grpc
import uvloop

from load.harness.wire import SERVICE
from titlebout.v1.adjudication_pb2 import ResolveRequest, ResolveResponse


@contextmanager
def running_bare_server(reply: bytes, module: str = __name__) -> Iterator[str]:
    """Serve `reply` from another process, and yield its address."""
    command = [sys.executable, "-m", module, reply.hex()]
    root = Path(__file__).parents[3]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            address = process.stdout.readline().strip()
            if not address:
                raise RuntimeError("The bare server did not start.")
            yield address
        finally:
            process.kill()


async def serve(reply: ResolveResponse) -> None:
    async def resolve(request: ResolveRequest, context: object) -> ResolveResponse:
        return reply

    handler: grpc.RpcMethodHandler[ResolveRequest, ResolveResponse]
    handler = grpc.unary_unary_rpc_method_handler(
        resolve, ResolveRequest.FromString, ResolveResponse.SerializeToString
    )
    server = grpc.aio.server(options=[("grpc.so_reuseport", 0)])
    server.add_generic_rpc_handlers(
        [grpc.method_handlers_generic_handler(SERVICE, {"Resolve": handler})]
    )
    port = server.add_insecure_port("127.0.0.1:0")
    await server.start()
    print(f"127.0.0.1:{port}", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    uvloop.run(serve(ResolveResponse.FromString(bytes.fromhex(sys.argv[1]))))
