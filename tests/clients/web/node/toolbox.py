"""Installs this folder's npm packages in a temporary copy, and runs its scripts there."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.sharing import made_once

ROOT = Path(__file__).parents[4]
PATIENCE_SECONDS = 100
QUIET = {"NPM_CONFIG_UPDATE_NOTIFIER": "false", "DO_NOT_TRACK": "1"}


def program(name):
    return shutil.which(name) or pytest.fail(f"Install {name} and put it on PATH.", pytrace=False)


def chromium():
    """The shell does less at each start, where it is installed."""
    return shutil.which("chromium-headless-shell") or program("chromium")


def run(folder, name, *arguments, stdin=""):
    done = subprocess.run(
        [program(name), *arguments],
        cwd=folder,
        env={**os.environ, **QUIET},
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE_SECONDS,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def installed(tmp_path_factory):
    return made_once(tmp_path_factory, "node", _install)


def _install(folder):
    unwanted = shutil.ignore_patterns("node_modules", "__pycache__")
    shutil.copytree(Path(__file__).parent, folder, dirs_exist_ok=True, ignore=unwanted)
    run(folder, "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")


def ask(folder, script, **question):
    """Gives a script JSON on its input, and reads JSON from its output."""
    return json.loads(run(folder, "node", script, stdin=json.dumps(question)))


@contextmanager
def browser(tmp_path_factory):
    """Gives a function that visits a page. Chromium takes longer to start than most visits do."""
    with subprocess.Popen(
        [program("node"), "browser.js", chromium(), str(PATIENCE_SECONDS)],
        cwd=installed(tmp_path_factory),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as node:

        def visit(**question):
            print(json.dumps(question), file=node.stdin, flush=True)
            report = json.loads(node.stdout.readline())
            assert "failure" not in report, report["failure"]
            return report

        yield visit
    assert node.returncode == 0


def documented_example(heading, http_address):
    """The code under a heading of docs/browser.md, aimed at this server, and what it prints."""
    section = (ROOT / "docs/browser.md").read_text(encoding="utf-8").split(f"## {heading}\n")[1]
    code, printed = (section.split(f"```{kind}\n")[1].split("```")[0] for kind in ("js", "text"))
    return code.replace("127.0.0.1:8080", http_address), printed.splitlines()
