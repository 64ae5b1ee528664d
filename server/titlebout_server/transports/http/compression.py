"""Lets the thread that makes a reply also compress it, which would stall the event loop."""

from connectrpc.compression.gzip import GzipCompression

_QUICKEST = 1


class _Prepacked(bytes):
    packed: bytes


class Gzip(GzipCompression):
    def __init__(self) -> None:
        super().__init__(_QUICKEST)

    def compress(self, data: bytes | bytearray | memoryview) -> bytes:
        return data.packed if isinstance(data, _Prepacked) else super().compress(data)

    def prepacked(self, reply: bytes) -> bytes:
        """The same bytes, which `compress` then has no work with."""
        both = _Prepacked(reply)
        both.packed = self.compress(reply)
        return both
