import json
from io import BytesIO

import pytest

from titlebout_engine.files import ResultList

HEADINGS = "red_name,red_nickname,blue_name,blue_nickname,winner,method,seed\n"
SEEDS = [str(seed) for seed in range(300)]


@pytest.fixture(autouse=True)
def small_blocks(monkeypatch):
    for module in ("decoding", "documents"):
        monkeypatch.setattr(f"titlebout_engine.files.formats.{module}.BLOCK_BYTES", 50)


def as_csv(encoding="utf-8"):
    rows = (f'Zoë,"The\nReef",Bo,,RED,KO,{seed}\n' for seed in SEEDS)
    return (HEADINGS + "".join(rows)).encode(encoding)


def as_json(indent=1, **fields):
    bout = {"red": {"name": "Zoë", "nickname": "The Reef"}, "blue": {"name": "Bo"}}
    bouts = [bout | {"winner": "RED", "method": "KO", "seed": seed} for seed in SEEDS]
    saved = {"bouts": bouts, "file_type": "titlebout.bouts", "file_version": 1} | fields
    return json.dumps(saved, indent=indent).encode()


def faults_of(content):
    bouts = ResultList(BytesIO(content))
    list(bouts)
    return [str(fault) for fault in bouts.findings.faults.by_row()]


@pytest.mark.parametrize(
    "content", [as_csv(), as_csv("cp1252"), as_csv("utf-16"), as_json(), as_json(None)], ids=len
)
def test_blocks_change_no_value(content):
    bouts = ResultList(BytesIO(content))
    found = [(*row.values[:4], row.values[-1]) for row in bouts]
    assert found == [("Zoë", "The Reef", "Bo", None, seed) for seed in SEEDS]
    assert (bouts.findings.faults.count, bouts.is_other_kind) == (0, False)
    assert bouts.findings.warnings.count == (content == as_csv("cp1252"))


@pytest.mark.parametrize("content", [as_csv(), as_json()], ids=len)
def test_the_first_bout_comes_before_the_file_is_read(content):
    file = BytesIO(content)
    assert next(iter(ResultList(file))).values[-1] == "0"
    assert file.tell() < len(content) / 2


@pytest.mark.parametrize("damage", [lambda c: c[:-500], lambda c: c.replace(b'"250"', b"'250'")])
def test_invalid_json_is_placed_in_the_whole_file(damage):
    with pytest.raises(json.JSONDecodeError) as raised:
        json.loads(damage(as_json()))
    (fault,) = faults_of(damage(as_json()))
    assert f"line {raised.value.lineno}, character {raised.value.colno}:" in fault


def test_a_later_version_is_refused():
    (fault,) = faults_of(as_json(file_version=2))
    assert "upgrade titlebout" in fault
