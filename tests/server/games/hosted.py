"""A server with games, guests and one API key."""

from contextlib import contextmanager

import grpc
import sqlalchemy
from google.rpc import error_details_pb2
from grpc_status import rpc_status

from load.harness.players import KEY, UNLIMITED, Player, hosting


class Host:
    def __init__(self, server, channel, database):
        self.server, self.channel, self.database = server, channel, database
        self.key = Player(channel, KEY)

    def guest(self):
        return Player(self.channel)


@contextmanager
def hosted(database, *flags, rates=UNLIMITED):
    with hosting(database, "--log-every=1", *flags, rates=rates) as (server, channel):
        yield Host(server, channel, database)


def refusal(call, *arguments, **fields):
    """The code, the reason and the first faulty field."""
    try:
        call(*arguments, **fields)
    except grpc.RpcError as error:
        info, faults = error_details_pb2.ErrorInfo(), error_details_pb2.BadRequest()
        for detail in rpc_status.from_call(error).details:
            detail.Unpack(info) or detail.Unpack(faults)
        field = faults.field_violations[0].field if faults.field_violations else ""
        return f"{error.code().name} {info.reason} {field}".strip()
    return "accepted"


@contextmanager
def connected(database):
    address = database.replace("postgresql:", "postgresql+psycopg:")
    engine = sqlalchemy.create_engine(address if "://" in address else f"sqlite:///{address}")
    with engine.begin() as connection:
        yield connection
    engine.dispose()
