"""The variables and metrics that the manual names exist, though no example runs them."""

import re
from pathlib import Path

import typer

from titlebout_cli.flags.options import RULES_VARIABLE
from titlebout_cli.flags.server import VARIABLES
from titlebout_cli.main import app
from titlebout_server.process.endpoint import EXPIRY_METRIC
from titlebout_server.settings import KEYS_VARIABLE
from titlebout_server.telemetry.exposition import registry_of
from titlebout_server.telemetry.metrics import Series

ROOT = Path(__file__).parents[2]
MANUAL = "".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))


def variables_of(command):
    yield from (parameter.envvar for parameter in command.params)
    if hasattr(command, "list_commands"):
        # Some groups build their commands as they parse.
        context = command.make_context("", ["?"], resilient_parsing=True)
        for name in command.list_commands(context):
            yield from variables_of(command.get_command(context, name))


def test_each_variable_is_read_by_a_flag_or_by_the_code():
    read = {KEYS_VARIABLE, RULES_VARIABLE, *VARIABLES, *variables_of(typer.main.get_command(app))}
    assert (named := set(re.findall(r"\bTITLEBOUT_[A-Z_]*[A-Z]\b", MANUAL)))
    assert named - read == set()


def test_each_metric_is_exported():
    with_games = registry_of(lambda: {(Series.DATABASE_UP,): 1})
    exported = {EXPIRY_METRIC, *(family.name for family in with_games.collect())}
    assert (named := set(re.findall(r"(?m)^\| `(titlebout_[a-z_]+?)(?:_total)?`", MANUAL)))
    assert named - exported == set()
