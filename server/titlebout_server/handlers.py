"""Every RPC, apart from any transport: a request message in, an encoded reply out.

Replies come encoded because most rulings are joined from pieces that were encoded once.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from titlebout_server.adjudication.service import AdjudicationService
from titlebout_server.library import Library
from titlebout_server.limits import enforce
from titlebout_server.settings import MAX_REPLY_BYTES, Limits
from titlebout_server.tally import Tally
from titlebout_server.wire import parse


class Method(NamedTuple):
    service: str
    name: str
    request_type: type[Message]
    response_type: type[Message]
    handle: Callable[[Any], bytes]
    max_message_bytes: int

    def answer(self, encoded: bytes) -> bytes:
        """The encoded reply to an encoded request. Raises `Refusal`."""
        if len(encoded) > self.max_message_bytes:
            enforce("max_message_bytes", self.max_message_bytes, len(encoded), "", "request bytes")
        reply = self.handle(parse(self.request_type, encoded))
        if len(reply) >= MAX_REPLY_BYTES:
            enforce("max_reply_bytes", MAX_REPLY_BYTES - 1, len(reply), "", "reply bytes")
        return reply


class Handlers:
    def __init__(self, limits: Limits | None = None, tally: Tally | None = None) -> None:
        limits = limits or Limits()
        services = [AdjudicationService(Library(limits.max_text), limits, tally or Tally())]
        self.methods = {
            rpc.name: Method(
                service.DESCRIPTOR.full_name,
                rpc.name,
                GetMessageClass(rpc.input_type),
                GetMessageClass(rpc.output_type),
                getattr(service, rpc.name),
                limits.max_message_bytes,
            )
            for service in services
            for rpc in service.DESCRIPTOR.methods
        }

    def call(self, name: str, request: Message) -> Any:
        """Make a call in this process and get its reply message. Raises `Refusal`."""
        method = self.methods[name]
        return method.response_type.FromString(method.answer(request.SerializeToString()))
