import pytest

from tests.server.games.hosted import KEY, refusal
from tests.server.transports.grpc.test_check_streams import CUT, opened

pytestmark = pytest.mark.slow


def test_only_a_key_may_open_one(host):
    assert next(opened(host.channel, [CUT], KEY)).HasField("ruling")
    as_a_player = opened(host.channel, [CUT], host.guest().token)
    assert refusal(next, as_a_player) == "PERMISSION_DENIED NOT_ALLOWED"
    assert refusal(next, opened(host.channel, [CUT], "wrong")) == "UNAUTHENTICATED TOKEN_INVALID"
