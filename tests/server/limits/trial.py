"""Tries one limit from both sides, on a real server."""

import http.client
import json
import re
import resource
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass

import grpc

from load.harness.launch import TITLEBOUT, Server, running_server
from load.harness.watching import soon
from load.harness.wire import connect, path_of
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub
from titlebout_server.settings import Limits

CAP = 2**30
# RLIMIT_DATA counts all private memory that can be written, whether or not it has been touched.
CAPPED = ("prlimit", f"--data={CAP}")
# OpenBLAS would else reserve memory for every core of the machine, though nothing here calls it.
_ENVIRONMENT = {"TITLEBOUT_CHECKS_ONLY": "false", "OPENBLAS_NUM_THREADS": "1"}


EXHAUSTED, INVALID = "RESOURCE_EXHAUSTED", "INVALID_ARGUMENT"
# In place of a code, for a file that a reply lists as faulty.
IN_THE_REPLY = "in the reply"
PATIENCE_SECONDS = 100
_LONGEST_CALL_SECONDS = 900


class Refused(Exception):
    def __init__(self, code, message):
        super().__init__(f"{code}: {message}")
        self.code, self.message = code, message


@dataclass
class Trial:
    server: Server
    channel: grpc.Channel
    limits: Limits

    def __post_init__(self):
        self.checks = AdjudicationServiceStub(self.channel)
        self.bouts = BoutServiceStub(self.channel)
        self.tournaments = TournamentServiceStub(self.channel)

    def edge(
        self,
        limit,
        allowed,
        where,
        request,
        answers,
        code=EXHAUSTED,
    ):
        """`request` makes one of a given size. `answers` sends it, and says if all came back."""
        at, past = request(allowed), request(allowed + 1)
        self.answered(limit, f"{allowed:,} {where}", lambda: answers(at))
        self.refused(limit, allowed, "one more", lambda: answers(past), code)

    def answered(self, limit, what, answers):
        assert answers(), f"{limit}: {what}"

    def refused(self, limit, allowed, what, call, code=EXHAUSTED):
        """The refusal must have the limit's name and its figure."""
        outcome = outcome_of(call)
        assert isinstance(outcome, Refused), f"{limit}: {what} was answered"
        assert outcome.code == code, outcome
        assert limit in outcome.message
        assert re.search(rf"\b{allowed:.15g}\b", outcome.message.replace(",", ""))

    def post(self, method, body, headers):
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

    def reaches(self, gauge, value):
        return soon(lambda: self.server.metric(gauge) == value)


def call(method, request):
    return method(request, timeout=_LONGEST_CALL_SECONDS)


@contextmanager
def capped_trial(limits, keys=(), **env):
    """A server whose memory the system caps. It serves bouts, but its kernel is not ready yet."""
    flags = [
        f"--{name.replace('_', '-')}={value}"
        for name, value in asdict(limits).items()
        if value != getattr(Limits, name)
    ]
    env |= _ENVIRONMENT | ({"TITLEBOUT_API_KEYS": ",".join(keys)} if keys else {})
    with (
        running_server(*flags, env=env, command=(*CAPPED, *TITLEBOUT, "serve")) as server,
        connect(server.address) as channel,
    ):
        server.headers = {"x-api-key": keys[0]} if keys else {}
        yield Trial(server, channel, limits)
        assert resource.prlimit(server.process.pid, resource.RLIMIT_DATA)[0] == CAP
        assert not server.metric("titlebout_calls_total", code="INTERNAL")


def outcome_of(attempt):
    try:
        return attempt()
    except grpc.RpcError as error:
        return Refused(error.code().name, error.details() or "")
    except Refused as refused:
        return refused
