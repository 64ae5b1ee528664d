"""A loopback server that gives prepared replies, for failures that the real one will not show."""

import base64
import json
import ssl
import struct
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

HANG, HANG_UP = "hang", "hang up"


def frame(message, flag=0):
    body = json.dumps(message).encode()
    return struct.pack(">BI", flag, len(body)) + body


def connect_error(code, *details):
    packed = [
        {
            "type": detail.DESCRIPTOR.full_name,
            "value": base64.b64encode(detail.SerializeToString()).decode().rstrip("="),
        }
        for detail in details
    ]
    return {"code": code, "message": "prepared", "details": packed}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        script, seen = self.server.script, self.server.seen
        reply = script[min(len(seen), len(script) - 1)]
        body = self.rfile.read(int(self.headers["content-length"]))
        seen.append({"path": self.path, "headers": self.headers, "body": body})
        if reply not in (HANG, HANG_UP):
            status, content, *_ = reply
            self.send_response(status)
            self.end_headers()
            self.wfile.write(content if type(content) is bytes else json.dumps(content).encode())
        if reply == HANG or reply[-1] == HANG:
            self.server.closing.wait(60)

    def log_message(self, *_):
        pass


@contextmanager
def scripted(*script, cert=None):
    """A reply is HANG, HANG_UP, (status, body) or (status, body, HANG). The last one repeats."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.script, server.seen, server.closing = script, [], threading.Event()
        server.address = f"{'https' if cert else 'http'}://127.0.0.1:{server.server_port}"
        if cert:
            cert.configure_cert(context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
