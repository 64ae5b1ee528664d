"""Hosted games through the TypeScript package."""

import re

import pytest

from tests.clients import games
from tests.clients.typescript.test_typescript import PAGE, STRICTLY, project  # noqa: F401
from tests.clients.web.node import toolbox
from tests.server.games.hosted import hosted

# The first test installs the package, and the last starts two servers.
pytestmark = pytest.mark.timeout(300)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosted(str(tmp_path_factory.mktemp("games") / "games.db")) as started:
        yield started


@pytest.fixture(scope="module")
def program(project):  # noqa: F811
    return toolbox.program("node"), project / "games.js"


def test_the_documented_game_compiles_strictly_and_runs(program, host):
    code, printed = re.search(
        r"(?ms)^```typescript\n(.*?)^```\n\n```text\n(.*?)^```", PAGE
    ).groups()
    folder = program[1].parent
    code = code.replace("127.0.0.1:8080", host.server.http_address)
    (folder / "game.ts").write_text(code, encoding="utf-8")
    toolbox.run(folder, "npx", "--no", "--", "tsc", *STRICTLY, "game.ts")
    assert toolbox.run(folder, "node", "game.js") == printed


@pytest.mark.parametrize("check", games.CHECKS)
def test_a_player(program, host, check):
    check(program, host)


def test_a_watch_outlasts_every_failure_and_gives_each_thing_once(program, tmp_path):
    games.check_watching([(program, mode) for mode in games.WATCH_MODES], tmp_path)
