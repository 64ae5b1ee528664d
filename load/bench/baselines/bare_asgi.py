"""The ceiling for Resolve over HTTP: uvicorn, and an app that reads and sends a fixed reply."""

import socket
import sys
from typing import Any

import uvicorn


def serve(reply: bytes) -> None:
    headers = [(b"content-length", b"%d" % len(reply))]

    async def app(scope: Any, receive: Any, send: Any) -> None:
        await receive()
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        await send({"type": "http.response.body", "body": reply})

    listening = socket.create_server(("127.0.0.1", 0))
    print(f"127.0.0.1:{listening.getsockname()[1]}", flush=True)
    config = uvicorn.Config(
        app,
        lifespan="off",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
    )
    uvicorn.Server(config).run([listening])


if __name__ == "__main__":
    serve(bytes.fromhex(sys.argv[1]))
