"""The life of one worker, inside its own process."""

import asyncio
import pickle
import socket
import sys

from titlebout_server.ledger import Ledger
from titlebout_server.lifetime import run_fast, stop_signal
from titlebout_server.listeners import Listeners
from titlebout_server.logs import make_log
from titlebout_server.settings import StartError
from titlebout_server.workers.messages import News, Orders


def main() -> None:
    run_fast(_work(pickle.load(sys.stdin.buffer)))


async def _work(orders: Orders) -> None:
    stopping, settings = stop_signal(), orders.settings
    log = make_log(settings.log_format).bind(worker=orders.number)
    channel = socket.socket(fileno=orders.channel_descriptor)
    try:
        ledger = Ledger(orders.ledger_descriptor)
        listeners = Listeners(settings, orders.keys, orders.tls, ledger, log)
    except StartError as error:
        channel.sendall(News.CANNOT_START.line(str(error)))
        sys.exit(1)
    hearing, telling = await asyncio.open_connection(sock=channel)
    await listeners.start(hearing.readline, lambda: telling.write(News.BOUTS_READY.line()))
    telling.write(News.LISTENING.line())
    await stopping.wait()
    await listeners.stop()
