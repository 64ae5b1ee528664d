"""Requests to BoutService, and ways to watch a server work on them."""

from contextlib import contextmanager
from importlib.resources import files

from load.harness.launch import running_server
from load.harness.wire import connect
from tests.server.calling import PATIENCE_SECONDS
from titlebout.v1 import bout_service_pb2 as api
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub

SERVICE = "titlebout.v1.BoutService"
NAMES = {"red_name": "Granberry", "blue_name": "Okonjo"}
# The default limit: minutes of work, so a test always ends it early.
MOST_BOUTS = 50_000_000
SAMPLE_ROSTER = next(files("titlebout_engine").rglob("*roster.csv")).read_bytes()


def with_fighters(fields):
    named = {key: name for key, name in NAMES.items() if key.removesuffix("_name") not in fields}
    return named | fields


def bout_request(**fields):
    return api.SimulateBoutRequest(**with_fighters(fields))


def matchup_request(bouts, **fields):
    return api.SimulateMatchupRequest(bouts=bouts, **with_fighters(fields))


def fight(stub, **fields):
    return stub.SimulateBout(bout_request(**fields), timeout=PATIENCE_SECONDS).bout


def fight_all(stub, requests):
    request = api.SimulateBoutsRequest(bouts=requests)
    return stub.SimulateBouts(request, timeout=PATIENCE_SECONDS).results


def roster_file(fighters, wide=False):
    """A CSV file of copies of one card. About 2,400 wide ones fill a reply."""
    heading, first, *_ = SAMPLE_ROSTER.splitlines(keepends=True)
    rest = first[first.index(b",") :]
    if wide:
        rest = rest.replace(b"The Anvil,7,S,", "{0},7,S,{0}".format("🥊" * 200).encode())
    return heading + b"".join(b"F%05d%s" % (number, rest) for number in range(fighters))


def assert_pages_hold_every_row(page_from, fighters):
    pages = [page_from(0)]
    while pages[-1].next_offset:
        pages.append(page_from(pages[-1].next_offset))
    assert [entry.row for page in pages for entry in page.fighters] == list(range(2, fighters + 2))
    sizes = [page.ByteSize() for page in pages]
    assert max(sizes) < 4 * 2**20 < sum(sizes)


@contextmanager
def bout_server(*flags):
    with running_server(*flags, bouts=True) as server, connect(server.address) as channel:
        yield server, BoutServiceStub(channel)
