import pytest

from tests.clients.web.node import toolbox


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with toolbox.browser(tmp_path_factory) as visit:
        yield visit
