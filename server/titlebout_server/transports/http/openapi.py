"""Serves the generated OpenAPI document, cut down to what this server offers."""

import json
import re
from collections.abc import Container
from functools import lru_cache
from pathlib import Path
from typing import Any

from titlebout_server.transports.http.asgi import App, Receive, Scope, Send, respond

_SCHEMA_NAME = re.compile(r'"#/components/schemas/(\w+)"')


def openapi_app(paths: Container[str], needs_key: bool) -> App:
    whole = Path(__file__).with_name("openapi.json").read_bytes()

    @lru_cache(maxsize=8)
    def body_under(root: str) -> bytes:
        document = _narrowed(json.loads(whole), paths)
        document["servers"] = [{"url": root or "/"}]
        if not needs_key:
            document["security"] = []
        return json.dumps(document, separators=(",", ":")).encode()

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] not in ("GET", "HEAD"):
            return await respond(send, 405, "Ask for it with GET.", [(b"allow", b"GET, HEAD")])
        body = body_under(scope.get("root_path", ""))
        headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        return await send({"type": "http.response.body", "body": body})

    return app


def _narrowed(document: dict[str, Any], paths: Container[str]) -> dict[str, Any]:
    """Only these paths, with the tags and schemas that they use."""
    kept = {path: item for path, item in document["paths"].items() if path in paths}
    services = {tag for item in kept.values() for tag in item["post"]["tags"]}
    components, schemas = document["components"], {}
    unread = [kept, components["responses"]]
    while unread:
        for name in _SCHEMA_NAME.findall(json.dumps(unread.pop())):
            if name not in schemas:
                schemas[name] = components["schemas"][name]
                unread.append(schemas[name])
    return document | {
        "tags": [tag for tag in document["tags"] if tag["name"] in services],
        "paths": kept,
        "components": components | {"schemas": dict(sorted(schemas.items()))},
    }
