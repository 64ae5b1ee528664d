"""Pack files for the tests."""

from pathlib import Path

import pytest

from titlebout_engine import Refusal, read_pack

RULES = Path(__file__).parents[3] / "examples/rules"
EXAMPLE = RULES / "club.toml"


def written(folder, body, parent="revised", name="house.toml", format=1):
    path = folder / name
    path.write_text(f'format = {format}\nparent = "{parent}"\n{body}', encoding="utf-8")
    return path


def faults_of(path, read=read_pack):
    with pytest.raises(Refusal) as refused:
        read(path)
    lines = [str(fault) for fault in refused.value.faults]
    assert all(line.startswith(str(path)) for line in lines)
    return [line.removeprefix(str(path)).lstrip(":/ ") for line in lines]
