import pytest

from tests.server.limits.trial import capped_trial
from tests.sizes import sized
from titlebout_server.settings import Limits

_LIMITS = sized(
    Limits(max_body_seconds=10, max_stall_seconds=10),
    Limits(max_body_seconds=2, max_stall_seconds=2, max_bouts=20_000, max_entrants=2_001),
)


@pytest.fixture(scope="module")
def trial():
    with capped_trial(_LIMITS) as started:
        started.server.wait_for("bouts ready")
        yield started
