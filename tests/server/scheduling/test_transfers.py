"""Who may have room for a request, and that an unread reply is counted until it is dropped."""

import asyncio
import socket
from contextlib import ExitStack

import pytest

from titlebout_engine import Refusal
from titlebout_server.scheduling.transfers import WAITING, Hold, Transfers
from titlebout_server.transports.grpc.peers import disconnect

MB = 1_000_000


async def asking(hold, size):
    task = asyncio.create_task(hold.reserve(size))
    await asyncio.sleep(0)
    return task


def test_one_caller_gets_half_of_the_room_and_then_waits_for_its_own():
    async def share():
        transfers = Transfers(12 * MB)
        greedy = [Hold(transfers, "greedy") for _ in range(3)]
        tasks = [await asking(hold, 3 * MB) for hold in greedy]
        others = [await asking(Hold(transfers, name), 3 * MB) for name in "abc"]
        assert [task.done() for task in tasks + others] == [True, True, False] * 2
        greedy[0].count_reply(0)
        await others[2]
        assert not tasks[2].done()

    asyncio.run(share())


def test_a_lone_request_always_fits_and_only_so_many_wait():
    async def fill():
        transfers = Transfers(1)
        with ExitStack() as held:
            holds = [held.enter_context(Hold(transfers, "")) for _ in range(WAITING.allowed + 1)]
            tasks = [await asking(hold, MB) for hold in holds]
            assert sum(task.done() for task in tasks) == 1
            with pytest.raises(Refusal, match="max_waiting_requests"):
                await Hold(transfers, "").reserve(MB)
        assert (await asking(Hold(transfers, ""), MB)).done()

    asyncio.run(fill())


def test_a_request_as_large_as_the_room_still_fits_beside_a_running_call():
    async def share():
        transfers = Transfers(MB)
        await Hold(transfers, "a").keep(100)
        assert (await asking(Hold(transfers, "a"), 9 * MB)).done()

    asyncio.run(share())


def test_large_requests_are_kept_in_a_third_of_the_room_and_small_ones_always():
    transfers = Transfers(12 * MB)
    with Hold(transfers, "a") as first:
        asyncio.run(first.keep(3 * MB))
        asyncio.run(Hold(transfers, "b").keep(1_000))
        with pytest.raises(Refusal, match="max_bytes_in_flight"):
            asyncio.run(Hold(transfers, "b").keep(3 * MB))
    asyncio.run(Hold(transfers, "b").keep(3 * MB))


def test_no_work_is_begun_while_replies_overfill_the_room():
    transfers = Transfers(MB)
    with Hold(transfers, "a") as unread, pytest.raises(Refusal, match="max_bytes_in_flight"):
        unread.count_reply(2 * MB)
        transfers.require_room_for_replies()
    transfers.require_room_for_replies()


def test_only_the_named_peer_is_disconnected():
    with ExitStack() as held:
        listening = held.enter_context(socket.create_server(("127.0.0.1", 0)))
        where = listening.getsockname()
        gone, kept = (held.enter_context(socket.create_connection(where, 5)) for _ in range(2))
        ours = [held.enter_context(listening.accept()[0]) for _ in range(2)]
        disconnect(f"ipv4:127.0.0.1:{gone.getsockname()[1]}", where[1])
        disconnect(f"ipv4:127.0.0.1:{kept.getsockname()[1]}", where[1] + 1)
        ours[1].send(b"!")
        assert (gone.recv(1), kept.recv(1)) == (b"", b"!")
