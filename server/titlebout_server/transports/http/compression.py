"""Gzip that does not stall the event loop."""

import zlib

from connectrpc.compression.gzip import GzipCompression

from titlebout_server.transports.http.bodies import enforce_body_size

_QUICKEST = 1
_GZIP_WINDOW = 31

Data = bytes | bytearray | memoryview


class _Precompressed(bytes):
    compressed: bytes


class Gzip(GzipCompression):
    def __init__(self) -> None:
        super().__init__(_QUICKEST)

    def compress(self, data: Data) -> bytes:
        return data.compressed if isinstance(data, _Precompressed) else super().compress(data)

    def precompressed(self, reply: bytes) -> bytes:
        """The same bytes, compressed ahead by the thread that made them."""
        both = _Precompressed(reply)
        both.compressed = self.compress(reply)
        return both

    def decompress(self, data: Data, read_max_bytes: int | None = None) -> bytes:
        """Takes one stream: connectrpc reads a run of them in time for the square of its size."""
        if not data:
            return b""
        most, stream = read_max_bytes or 0, zlib.decompressobj(_GZIP_WINDOW)
        message = stream.decompress(data, most + 1)
        enforce_body_size(most, len(message))
        if not stream.eof or stream.unused_data:
            raise ValueError("the body must be one whole gzip stream")
        return message


GZIP = Gzip()
