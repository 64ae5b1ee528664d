"""Hosted games through the Unity package."""

import re
import textwrap

import pytest

from scripts.generated import ROOT
from tests.clients import games
from tests.clients.unity import building
from tests.server.games.hosted import hosted

PLATFORMS = "dotnet", "mono", "webgl"
# The first test compiles the package, and the last starts two servers.
pytestmark = pytest.mark.timeout(300)


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with hosted(str(tmp_path_factory.mktemp("games") / "games.db")) as started:
        yield started


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    built = building.built(tmp_path_factory)
    return {name: [*building.driver_command(built, name), "--games"] for name in PLATFORMS}


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    for name, value in building.ENVIRONMENT.items():
        if name.startswith("DOTNET_"):
            monkeypatch.setenv(name, value)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_the_documented_game(programs, host, platform):
    section = (ROOT / "docs/unity.md").read_text(encoding="utf-8").split("## A hosted game\n")[1]
    code = textwrap.indent(section.split("```csharp\n")[1].split("```")[0], " " * 8)
    assert code in (building.HERE / "Games.cs").read_text(encoding="utf-8")
    *told, last = games.output(programs[platform], host, "manual").splitlines()
    assert len(told) > 1
    assert re.fullmatch(r"The winner is (Red|Blue|Even)\.", last)


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("check", games.CHECKS)
def test_a_player(programs, host, check, platform):
    check(programs[platform], host)


def test_a_watch_outlasts_every_failure_and_gives_each_thing_once(programs, tmp_path):
    watchers = [(programs["dotnet"], mode) for mode in games.WATCH_MODES]
    watchers += [(programs["mono"], "silent"), (programs["webgl"], "buffered")]
    games.check_watching(watchers, tmp_path)
