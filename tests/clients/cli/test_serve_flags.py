from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import pytest
import typer

from titlebout_cli.commands.serve import with_settings_flags
from titlebout_server.settings import About, Access, Content, Limits, Settings, StartError


@dataclass(frozen=True, kw_only=True)
class Extras:
    password: Annotated[str | None, About("A secret.")] = field(default=None, repr=False)
    listed: Annotated[bool, About("A switch that is on.")] = True
    days: Annotated[int, About("A number.", min=1, max=9)] = 3


@dataclass(frozen=True, kw_only=True)
class Extended(Settings):
    extras: Extras = Extras()


def settings_of(line):
    app, found = typer.Typer(), []
    app.command()(with_settings_flags(Extended, found.append))
    typer.main.get_command(app).main(line.split(), standalone_mode=False)
    return found[0]


def test_without_flags_every_setting_has_its_default():
    assert settings_of("") == Extended()


def test_flags_and_variables_reach_their_groups(monkeypatch):
    given = {"SHEET": "Light heavy", "API_KEYS": "a,b", "PASSWORD": "p", "MAX_BATCH": "7"}
    for name, value in given.items():
        monkeypatch.setenv(f"TITLEBOUT_{name}", value)
    line = "--host [::1] --workers 2 --cors-origins a,b --officials x --officials y --demo"
    assert settings_of(f"{line} --no-listed --days 9") == Extended(
        host="::1",
        workers=2,
        cors_origins=("a", "b"),
        demo=True,
        content=Content(sheet=("Light heavy",), officials=(Path("x"), Path("y"))),
        access=Access(api_keys="a,b"),
        limits=Limits(max_batch=7),
        extras=Extras(password="p", listed=False, days=9),
    )


@pytest.mark.parametrize("line", ["--days 10", "--workers 0", "--password p", "--api-keys a"])
def test_a_value_out_of_range_and_a_secret_as_a_flag_are_refused(line):
    with pytest.raises(typer.TyperException) as refused:
        settings_of(line)
    assert line.split()[0] in refused.value.format_message()


@pytest.mark.parametrize("name", ["TITLEBOUT_PASSWORD", "TITLEBOUT_TLS_CERT"])
def test_an_empty_secret_or_guard_is_refused(monkeypatch, name):
    monkeypatch.setenv(name, "")
    with pytest.raises(StartError, match=f"{name} is empty"):
        settings_of("")
