"""The people of an officials file, as a message."""

from titlebout.v1 import rosters_pb2
from titlebout_engine.rosters import Officials
from titlebout_server.codec.wire import fields_of


def officials_message(officials: Officials) -> rosters_pb2.Officials:
    return rosters_pb2.Officials(**fields_of(officials))
