"""Runs the examples of the README and the manual against a real server.

A `python` block must run, and print the `text` block that directly follows it. In a `console`
block, each `$` command must print the lines below it, where `...` is any text. An example
of hosted games gets a server that has them.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server.games.hosted import KEY, hosted
from titlebout_engine import Reason

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
DOCUMENTED_ADDRESS = "127.0.0.1:50051"
DOCUMENTED_HTTP = "127.0.0.1:8080"
HOSTED = re.compile(r"sign_in_guest|\.games\(|GameService")
PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def examples(pattern):
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for match in re.finditer(pattern, text, re.MULTILINE | re.DOTALL):
            line = text.count("\n", 0, match.start()) + 1
            yield pytest.param(*match.groups(), id=f"{page.name}:{line}")


@pytest.fixture(scope="module")
def game_server(tmp_path_factory):
    with hosted(str(tmp_path_factory.mktemp("games") / "games.db"), rates=()) as host:
        yield host.server


def server_for(example, request):
    if not HOSTED.search(example):
        return request.getfixturevalue("server")
    request.getfixturevalue("monkeypatch").setenv("TITLEBOUT_API_KEY", KEY)
    return request.getfixturevalue("game_server")


def assert_shows(expected, printed):
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    assert doctest.OutputChecker().check_output(expected, printed, flags), printed


@pytest.mark.parametrize(
    ("code", "expected"), list(examples(r"^```python\n(.*?)^```\n(?:\n?```text\n(.*?)^```)?"))
)
def test_python_example(code, expected, request, capsys, tmp_path, monkeypatch):
    server = server_for(code, request)
    code = re.sub(r"Client\((?=\)|token=|api_key=)", f"Client({DOCUMENTED_ADDRESS!r}, ", code)
    monkeypatch.chdir(tmp_path)
    exec(code.replace(DOCUMENTED_ADDRESS, server.address), {"__name__": "__main__"})
    assert_shows(expected or "...", capsys.readouterr().out)


@pytest.mark.parametrize(("command", "expected"), list(examples(r"^\$ (.*?)\n(.*?)(?=^\$ |^```)")))
@pytest.mark.slow
def test_console_example(command, expected, request, tmp_path):
    server = server_for(command, request)
    if (program := command.split()[0]).endswith("curl") and not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run(
        command.replace(DOCUMENTED_ADDRESS, server.address).replace(
            DOCUMENTED_HTTP, server.http_address
        ),
        shell=True,
        cwd=tmp_path,
        env={**os.environ, "PATH": PATH, "COLUMNS": "100"},
        capture_output=True,
        encoding="utf-8",
    )
    shows_a_mistake = expected.startswith("titlebout: ")
    assert bool(done.returncode) == shows_a_mistake, done.stderr
    assert_shows(expected, done.stderr if shows_a_mistake else done.stdout)


@pytest.mark.slow
@pytest.mark.timeout(300)
def test_the_season_runs_from_the_example_workbook(tmp_path):
    """Its blocks follow on from one another, so one shell runs them all."""
    page = (ROOT / "docs/league.md").read_text(encoding="utf-8")
    scripts, shown = zip(
        *re.findall(r"(?ms)^```sh\n(.*?)^```\n```text\n(.*?)^```", page), strict=True
    )
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    done = subprocess.run(
        ["sh", "-ec", "".join(scripts)],
        cwd=tmp_path,
        env={**os.environ, "PATH": PATH, "COLUMNS": "100"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, len(scripts)) == (0, page.count("```sh")), done.stderr
    assert_shows("".join(shown), done.stdout)
    assert "Okonjo" in (tmp_path / "rankings.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_reason_that_a_call_can_give_is_documented():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    assert [reason for reason in Reason if f"`{reason}`" not in page] == []
