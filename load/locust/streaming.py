"""A platform's visit: one stream, on which each check waits for the reply to the last."""

from queue import Queue

import grpc

from load.harness.wire import DEADLINE_SECONDS
from titlebout.v1.adjudication_pb2 import (
    ResolveBatchRequest,
    ResolveBatchResponse,
    ResolveStreamRequest,
)
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub


def one_by_one(channel: grpc.Channel, batch: bytes) -> bytes:
    """Asks a batch's checks on a stream, and gives the reply that the batch would have got."""
    requests, whole = Queue[ResolveStreamRequest | None](), ResolveBatchResponse()
    unsent = (ResolveStreamRequest(check=c) for c in ResolveBatchRequest.FromString(batch).checks)
    stream = AdjudicationServiceStub(channel).ResolveStream
    requests.put(next(unsent))
    for reply in stream(iter(requests.get, None), timeout=DEADLINE_SECONDS):
        whole.results.add(ruling=reply.ruling)
        requests.put(next(unsent, None))
    return whole.SerializeToString()
