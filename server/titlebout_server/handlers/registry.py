"""Every RPC, apart from any transport: a request message in, an encoded reply out.

Replies come encoded because most rulings are joined from pieces that were encoded once.
"""

from collections.abc import AsyncGenerator, Awaitable, Callable, Generator, Iterable, Sequence
from typing import Any, NamedTuple, cast

from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from titlebout_engine import Job, read_packs
from titlebout_engine.bout.commentary.languages import SHIPPED_LANGUAGES
from titlebout_engine.charts.pack import Pack
from titlebout_server.codec.parsing import PIECE_BYTES, parse
from titlebout_server.handlers.adjudication import AdjudicationService
from titlebout_server.handlers.packs import Packs
from titlebout_server.limits import enforce, enforce_reply_size
from titlebout_server.scheduling.lanes import Lane, Needs, needs_of
from titlebout_server.settings import MAX_REPLY_BYTES, Content, Limits
from titlebout_server.telemetry.metrics import WorkCounts

# Reading an enum's member is slow enough to show on the path of a check.
_INLINE = Lane.INLINE


class RpcMethod(NamedTuple):
    service: str
    name: str
    request_type: type[Message]
    response_type: type[Message]
    handle: Callable[..., Any]
    streams: bool
    needs: Needs
    max_message_bytes: int
    # Gives the language for an Accept-Language header, if the request has such a field.
    accepted_language: Callable[[str], str] | None = None
    # For a request that names none.
    language: str = ""
    # With hosted games. Takes a call's headers and address, and gives the method as that caller may
    # use it, and a digest to count the caller by.
    admit: Callable[[Any, str], Awaitable[tuple["RpcMethod", bytes | None]]] | None = None

    @property
    def max_body_bytes(self) -> int:
        """What a transport reads: room for JSON, and for a near miss to be refused by name."""
        return 2 * self.max_message_bytes + 1024

    def needs_for(self, encoded: bytes, least: Lane = Lane.INLINE) -> Needs:
        """A request that is slow to parse leaves the event loop, however quick its handler is."""
        least = max(least, Lane.CHECKS if len(encoded) > PIECE_BYTES else _INLINE)
        if least is _INLINE:
            return self.needs
        return self.needs._replace(lane=max(self.needs.lane, least), usually_brief=False)

    def for_caller(self, headers: Callable[[], Iterable[tuple[str, Any]] | None]) -> "RpcMethod":
        """With the caller's Accept-Language as the default of the request's `language`."""
        if self.accepted_language is None:
            return self
        asked = ",".join(value for name, value in headers() or () if name == "accept-language")
        return self._replace(language=self.accepted_language(asked)) if asked else self

    def answer(self, encoded: bytes, job: Job | None = None) -> bytes:
        """The encoded reply to an encoded request. Raises `Refusal`."""
        request, is_inline = self._request(encoded), self.needs.lane is _INLINE
        reply: bytes = self.handle(request) if is_inline else self.handle(request, job or Job())
        if len(reply) >= MAX_REPLY_BYTES:
            enforce_reply_size(len(reply))
        return reply

    def stream(self, encoded: bytes, job: Job) -> Generator[bytes, None, None]:
        """The encoded replies of a streaming method, whose handler keeps each one small."""
        yield from self.handle(self._request(encoded), job)

    def follow(self, encoded: bytes) -> AsyncGenerator[bytes, None]:
        """The same for a stream that waits idle."""
        replies: AsyncGenerator[bytes, None] = self.handle(self._request(encoded))
        return replies

    def _request(self, encoded: bytes) -> Message:
        if len(encoded) > self.max_message_bytes:
            enforce("max_message_bytes", self.max_message_bytes, len(encoded), "", "request bytes")
        if not self.language:
            return parse(self.request_type, encoded)
        request: Any = parse(self.request_type, encoded)
        request.language = request.language or self.language
        return cast(Message, request)


class Handlers:
    def __init__(
        self,
        limits: Limits | None = None,
        counts: WorkCounts | None = None,
        content: Content | None = None,
        cached: bool = False,
        house_packs: tuple[Pack, ...] = (),
    ) -> None:
        """`cached` keeps rulings, and `house_packs` stand in for the content's folder of them.

        Raises `Refusal` if one of the content's files is faulty.
        """
        limits, counts, content = limits or Limits(), counts or WorkCounts(), content or Content()
        house_packs = house_packs or (read_packs(content.rules) if content.rules else ())
        packs = Packs(limits.max_text, house_packs)
        self._packs, self._counts, self._content, self._cached = packs, counts, content, cached
        self.file_warnings: Sequence[str] = ()
        self.languages = SHIPPED_LANGUAGES
        if not content.checks_only:
            from titlebout_server.handlers.bout_setup import load_defaults

            self.defaults = load_defaults(packs, content, limits)
            self.file_warnings, self.languages = self.defaults.warnings, self.defaults.languages
        self.methods = self.methods_under(limits)

    def methods_under(self, limits: Limits) -> dict[str, RpcMethod]:
        counts, content = self._counts, self._content
        services: list[Any] = [AdjudicationService(self._packs, limits, counts, self._cached)]
        if not content.checks_only:
            from titlebout_server.handlers.bouts import BoutService
            from titlebout_server.handlers.fighters import FighterService
            from titlebout_server.handlers.league import LeagueService
            from titlebout_server.handlers.tournaments import TournamentService
            from titlebout_server.handlers.world import WorldService

            services.append(BoutService(self.defaults, limits, counts))
            services.append(TournamentService(self.defaults, limits, counts, content.scheduler))
            services.append(LeagueService(limits))
            services.append(FighterService(self._packs, limits, counts))
            services.append(WorldService(self._packs, limits, counts))
        return {
            rpc.name: self.method(rpc, getattr(service, rpc.name), limits)
            for service in services
            for rpc in service.DESCRIPTOR.methods
            # The gRPC transport makes the stream of checks out of `Resolve`.
            if not rpc.client_streaming
        }

    def method(self, rpc: Any, handle: Callable[..., Any], limits: Limits) -> RpcMethod:
        needs, has_language = needs_of(handle), "language" in rpc.input_type.fields_by_name
        return RpcMethod(
            rpc.containing_service.full_name,
            rpc.name,
            GetMessageClass(rpc.input_type),
            GetMessageClass(rpc.output_type),
            handle,
            rpc.server_streaming,
            needs,
            max(limits.max_message_bytes, needs.least_message_bytes),
            self.defaults.accepted_language if has_language else None,
        )

    def call(self, name: str, request: Message, job: Job | None = None) -> Any:
        """Make a call in this process and get its reply message. Raises `Refusal`."""
        method = self.methods[name]
        return method.response_type.FromString(method.answer(request.SerializeToString(), job))

    def stream(
        self, name: str, request: Message, job: Job | None = None
    ) -> Generator[Any, None, None]:
        """Like `call`, for a method that streams its replies."""
        method = self.methods[name]
        for reply in method.stream(request.SerializeToString(), job or Job()):
            yield method.response_type.FromString(reply)
