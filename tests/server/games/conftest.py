import pytest

from load.harness.postgres import running_postgres
from tests.server.games.hosted import hosted


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as started:
        yield started


@pytest.fixture(
    scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]
)
def new_database(request, tmp_path_factory):
    if request.param == "sqlite":
        return lambda: str(tmp_path_factory.mktemp("games") / "games.db")
    return request.getfixturevalue("postgres").new_database


@pytest.fixture(scope="module")
def host(new_database):
    with hosted(new_database()) as started:
        yield started
