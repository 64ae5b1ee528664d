"""Carries a house pack in a saved tournament or game, so that it needs no other file."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from titlebout.toolkit import BlockingMethods
from titlebout.v1.charts_pb2 import Chart, NamedValue
from titlebout_cli.backends.in_process import listing_faults
from titlebout_cli.backends.selection import rules_folder
from titlebout_cli.failures import FaultyFileError
from titlebout_cli.flags.server import Remote
from titlebout_cli.views.wording import band_text
from titlebout_engine import EDITIONS, read_packs
from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.charts.loader import DEFAULT_EDITION, load_pack
from titlebout_engine.charts.schema import FORMAT
from titlebout_engine.house_rules.files import SUFFIX, id_problems

# The API gives this list as one text.
_LISTS = ("printed_for_higher",)


def pack_text(
    edition: str, client: BlockingMethods, server: Remote | None, rules: str | None
) -> str:
    """The text of the house pack with this id; none for an edition, or for an unknown id."""
    if edition in ("", *EDITIONS):
        return ""
    if server is not None:
        return "".join(f"{line}\n" for line in _served_pack(client, edition))
    folder = rules_folder(rules)
    with listing_faults():
        packs = read_packs(folder) if folder else ()
    return next((pack.source for pack in packs if pack.id == edition), "")


@contextmanager
def as_folder(file: str, edition: str, text: str) -> Iterator[str | None]:
    """A folder that holds this pack, if there is one."""
    if not text:
        yield None
        return
    if any(id_problems(edition)):
        raise FaultyFileError(f"{file}: has house_rules, but its edition is not a house pack's id")
    with TemporaryDirectory() as folder:
        path = Path(folder, edition + SUFFIX)
        path.write_bytes(text.encode(errors="replace"))
        try:
            yield folder
        except FaultyFileError as error:
            lines = (line.replace(str(path), f"{file}: house_rules") for line in error.args)
            raise FaultyFileError(*lines) from error


def _served_pack(client: BlockingMethods, edition: str) -> Iterator[str]:
    """A server does not give out its files, so the pack is written out from its charts."""
    for pack in client.editions():
        if pack.id == edition:
            yield f"format = {FORMAT}\nparent = {_toml(DEFAULT_EDITION)}\nname = {_toml(pack.name)}"
            ids = [chart.id for chart in pack.charts]
            for name in sorted(load_pack().charts.keys() - ids):
                # A server that lacks a required chart is older than the chart.
                if KINDS[name].optional:
                    yield f"charts.{name}.remove = true"
            for name in ids:
                yield from _chart_lines(client.chart(name, edition=edition))


def _chart_lines(chart: Chart) -> Iterator[str]:
    yield f"\n[charts.{chart.id}]\nreplace = true"
    yield f"title = {_toml(chart.title)}\nkey = {_toml(chart.key)}"
    yield f"columns = {_toml([column.id for column in chart.columns])}"
    yield f"[charts.{chart.id}.settings]\nreplace = true"
    yield from _value_lines(chart.settings)
    for index, row in enumerate(chart.rows):
        yield f"[charts.{chart.id}.rows.{_toml(row.id)}]\ntext = {_toml(row.text)}"
        for column in chart.columns:
            for cell in column.cells:
                if cell.row_index == index:
                    yield f"bands.{_toml(column.id)} = {_toml(band_text(cell.band))}"
        yield from _value_lines(row.values)


def _value_lines(values: Iterable[NamedValue]) -> Iterator[str]:
    for each in values:
        (value,) = (value for field, value in each.ListFields() if field.name != "name")
        yield f"{each.name} = {f'[{value}]' if each.name in _LISTS else _toml(value)}"


def _toml(value: object) -> str:
    """JSON and TOML write texts, numbers, flags and lists alike."""
    return json.dumps(value, ensure_ascii=False)
