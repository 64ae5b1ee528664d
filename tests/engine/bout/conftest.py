import pytest

from titlebout_engine.simulator import load_kernel


@pytest.fixture(scope="session", autouse=True)
def compiled_kernel():
    """Single bouts would otherwise be interpreted or not, by the order of the tests."""
    load_kernel()
