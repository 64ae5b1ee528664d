"""Tries one limit from both sides, and says how the server answered."""

import http.client
import json
import re
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar

import grpc

from load.drills.drill import Drill
from load.drills.programs.watching import comes_true
from load.harness.launch import Server
from load.harness.wire import path_of
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub
from titlebout_server.settings import Limits

RequestT = TypeVar("RequestT")

EXHAUSTED, INVALID = "RESOURCE_EXHAUSTED", "INVALID_ARGUMENT"
# In place of a code, for a file that a reply lists as faulty.
IN_THE_REPLY = "in the reply"
PATIENCE_SECONDS = 100
_LONGEST_CALL_SECONDS = 900
_QUICK_SECONDS = 1.0
_LOG_CHARACTERS_SHOWN = 2_000


class Refused(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(f"{code}: {message}")
        self.code, self.message = code, message


@dataclass
class Trial:
    drill: Drill
    server: Server
    channel: grpc.Channel
    limits: Limits
    tried: set[str]

    def __post_init__(self) -> None:
        self.checks = AdjudicationServiceStub(self.channel)
        self.bouts = BoutServiceStub(self.channel)
        self.tournaments = TournamentServiceStub(self.channel)

    def edge(
        self,
        limit: str,
        allowed: int,
        where: str,
        request: Callable[[int], RequestT],
        answers: Callable[[RequestT], object],
        code: str = EXHAUSTED,
    ) -> None:
        """`request` makes one of a given size. `answers` sends it, and says if all came back."""
        at, past = request(allowed), request(allowed + 1)
        self.answered(limit, f"{allowed:,} {where}", lambda: answers(at))
        self.refused(limit, allowed, "one more", lambda: answers(past), code)

    def answered(self, limit: str, what: str, answers: Callable[[], object]) -> None:
        outcome, seconds = self.timed(answers)
        is_right = bool(outcome) and not isinstance(outcome, Refused)
        told = "answered" if is_right else f"NOT answered ({outcome})"
        self.drill.require(is_right, f"{limit}: {what}: {told} in {seconds:.2f} s")

    def refused(
        self,
        limit: str,
        allowed: float,
        what: str,
        call: Callable[[], object],
        code: str = EXHAUSTED,
        after_seconds: float = 0,
    ) -> None:
        outcome, seconds = self.timed(call)
        self.judge_refusal(limit, allowed, what, outcome, seconds - after_seconds, code)

    def judge_refusal(
        self, limit: str, allowed: float, what: str, outcome: object, seconds: float, code: str
    ) -> None:
        """The refusal must have the limit's name and its figure."""
        self.tried.add(limit)
        claim = f"{limit}: {what}: refused by name in {seconds * 1000:,.0f} ms"
        if not (
            isinstance(outcome, Refused)
            and outcome.code == code
            and limit in outcome.message
            and re.search(rf"\b{allowed:.15g}\b", outcome.message.replace(",", ""))
        ):
            self.drill.require(False, f"{limit}: {what}: NOT refused by name ({outcome})")
        elif seconds > _QUICK_SECONDS:
            self.drill.aim(False, f"{claim}, which is over {_QUICK_SECONDS:g} s")
        else:
            self.drill.require(True, claim)

    def post(self, method: str, body: bytes | Iterable[bytes], headers: Mapping[str, str]) -> bytes:
        """A call to AdjudicationService by Connect. Raises `Refused`."""
        connection = http.client.HTTPConnection(self.server.http_address, timeout=PATIENCE_SECONDS)
        with closing(connection):
            connection.request("POST", path_of(method), body, dict(headers))
            reply = connection.getresponse()
            content = reply.read()
        if reply.status != http.HTTPStatus.OK:
            if reply.headers.get_content_type() == "text/plain":
                raise Refused(str(reply.status), content.decode())
            error = json.loads(content)
            raise Refused(error["code"].upper(), error["message"])
        return content

    def reaches(self, gauge: str, value: int) -> bool:
        return comes_true(lambda: self.server.metric(gauge) == value)

    def timed(self, attempt: Callable[[], object]) -> tuple[object, float]:
        began = time.monotonic()
        try:
            outcome = attempt()
        except grpc.RpcError as error:
            if error.code() is grpc.StatusCode.UNAVAILABLE:
                log = self.server.log_path.read_text(errors="replace")[-_LOG_CHARACTERS_SHOWN:]
                raise RuntimeError(f"The server is gone:\n{log}") from error
            outcome = Refused(error.code().name, error.details() or "")
        except Refused as refused:
            outcome = refused
        return outcome, time.monotonic() - began


def call(method: Any, request: object) -> Any:
    return method(request, timeout=_LONGEST_CALL_SECONDS)
