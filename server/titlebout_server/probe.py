"""`python -m titlebout_server.probe` exits 0 if the server on this machine is serving."""

import os
import sys
from typing import Any

import grpc
from grpc_health.v1 import health_pb2, health_pb2_grpc

from titlebout_server.settings import ENV_PREFIX, Settings

_TIMEOUT_SECONDS = 3


def main() -> None:
    target = f"{Settings.host}:{os.environ.get(f'{ENV_PREFIX}PORT', Settings.port)}"
    with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]) as channel:
        health: Any = health_pb2_grpc.HealthStub(channel)
        try:
            reply = health.Check(health_pb2.HealthCheckRequest(), timeout=_TIMEOUT_SECONDS)
        except grpc.RpcError as error:
            sys.exit(f"{target} did not answer: {error.code().name}")
    if reply.status != health_pb2.HealthCheckResponse.SERVING:
        sys.exit(f"{target} is not serving")


if __name__ == "__main__":
    main()
