import json
import sys
from concurrent.futures import ThreadPoolExecutor

from titlebout.v1.game_service_pb2 import GetGameResponse
from titlebout_server.speedups import json_replies


def test_a_new_servers_first_replies_may_be_written_at_the_same_time():
    reply = GetGameResponse(game={"id": "a", "bout": {"events": [{"round": 1}]}})

    def written(_):
        return json.loads(json_replies.from_binary(GetGameResponse, reply.SerializeToString()))

    # Only the classes are left to be made, which is what two threads must not do together.
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as threads:
            for _ in range(10):
                json_replies._protobuf_py_type.cache_clear()
                json_replies._registry.cache_clear()
                json_replies._registry(GetGameResponse.DESCRIPTOR.file)
                assert list(threads.map(written, range(8))) == [written(0)] * 8
    finally:
        sys.setswitchinterval(usual)
