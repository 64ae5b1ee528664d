"""The life of one worker, inside its own process."""

import asyncio
import pickle
import socket
import sys
from functools import partial

from titlebout_server.process.lifetime import run_fast, stop_signal
from titlebout_server.process.listeners import Listeners
from titlebout_server.process.workers.messages import (
    HEARTBEAT_SECONDS,
    LONGEST_NOTICE,
    Assignment,
    Notice,
    read_notice,
)
from titlebout_server.settings import StartError
from titlebout_server.telemetry.counters import Counters
from titlebout_server.telemetry.logs import make_log
from titlebout_server.telemetry.metrics import Series
from titlebout_server.telemetry.stderr import never_wait_for_stderr


def main() -> None:
    run_fast(_work(pickle.load(sys.stdin.buffer)))


async def _work(assignment: Assignment) -> None:
    stopping, settings = stop_signal(), assignment.settings
    log = make_log(settings.log_format).bind(worker=assignment.number)
    channel = socket.socket(fileno=assignment.channel_descriptor)
    counters = Counters(assignment.counters_descriptor)
    never_wait_for_stderr(partial(counters.add, (Series.LOG_LINES_DROPPED,)))
    try:
        listeners = Listeners(settings, assignment.keys, assignment.tls, counters, log)
    except StartError as error:
        channel.sendall(Notice.CANNOT_START.line(str(error)))
        sys.exit(1)
    reader, writer = await asyncio.open_connection(sock=channel, limit=LONGEST_NOTICE)

    async def compiled() -> str:
        _, code = read_notice(await reader.readline())
        return code

    await listeners.start(compiled, lambda: writer.write(Notice.BOUTS_READY.line()))
    writer.write(Notice.LISTENING.line())
    _beat(writer)
    await stopping.wait()
    await listeners.stop()


def _beat(writer: asyncio.StreamWriter) -> None:
    """On the event loop, so that it ends whenever calls would go unanswered."""
    if not writer.is_closing():
        writer.write(Notice.HEARTBEAT.line())
        asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, _beat, writer)
