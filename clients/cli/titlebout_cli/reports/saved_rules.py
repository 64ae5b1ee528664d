"""Carries a house pack in a saved tournament or game, so that it needs no other file."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from titlebout import TitleBoutError
from titlebout.toolkit import BlockingMethods
from titlebout.v1.charts_pb2 import Chart, Edition, NamedValue
from titlebout_cli.backends.in_process import listing_faults
from titlebout_cli.backends.selection import rules_folder
from titlebout_cli.failures import FaultyFileError
from titlebout_cli.flags.server import Remote
from titlebout_cli.views.wording import band_text
from titlebout_engine import EDITIONS, read_packs
from titlebout_engine.charts.kinds import KINDS, SWITCHED
from titlebout_engine.charts.loader import DEFAULT_EDITION, PRINTED_EDITIONS, load_pack
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.schema import FORMAT
from titlebout_engine.house_rules.files import SUFFIX, id_problems

# The API gives this list as one text.
_LISTS = ("printed_for_higher",)


def pack_text(
    edition: str, client: BlockingMethods, server: Remote | None, rules: str | None
) -> str:
    """The text of the pack with this id; none for a printed edition, or for an unknown id."""
    if edition in ("", *PRINTED_EDITIONS):
        return ""
    if server is None:
        folder = rules_folder(rules)
        with listing_faults():
            texts = (
                [pack.source for pack in read_packs(folder) if pack.id == edition] if folder else []
            )
    else:
        served = (
            pack for pack in client.editions() if pack.id == edition and not _is_shipped(pack)
        )
        texts = ["".join(f"{line}\n" for line in _served_pack(client, pack)) for pack in served]
    if not texts and edition in EDITIONS:
        # Where the file is opened, a house pack may have taken the edition's name.
        return f"format = {FORMAT}\nparent = {_toml(edition)}\n"
    return "".join(texts)


def pack_in_use(
    edition: str, client: BlockingMethods, server: Remote | None, rules: str | None
) -> Pack:
    """The pack that the client means by this id."""
    if edition in ("", *PRINTED_EDITIONS):
        return load_pack(edition or DEFAULT_EDITION)
    if edition not in (known := [each.id for each in client.editions()]):
        raise TitleBoutError(f"--edition: {edition!r} is not one of {', '.join(known)}")
    text = pack_text(edition, client, server, rules)
    with as_folder("--edition", edition, text) as folder, listing_faults():
        return read_packs(str(folder))[0]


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


def _is_shipped(pack: Edition) -> bool:
    return pack.id in EDITIONS and pack.fingerprint == load_pack(pack.id).fingerprint


def _served_pack(client: BlockingMethods, pack: Edition) -> Iterator[str]:
    """A server does not give out its files, so the pack is written out from its charts."""
    # Some charts are off in bouts while they are borrowed, which only the same parent keeps so.
    is_classic = any(chart.borrowed_from == DEFAULT_EDITION for chart in pack.charts)
    parent = "classic" if is_classic else DEFAULT_EDITION
    yield f"format = {FORMAT}\nparent = {_toml(parent)}\nname = {_toml(pack.name)}"
    ids = [chart.id for chart in pack.charts]
    for name in sorted(load_pack(parent).charts.keys() - ids):
        # A server that lacks a required chart is older than the chart.
        if KINDS[name].optional:
            yield f"charts.{name}.remove = true"
    yield "\n[options]"
    yield from _value_lines(pack.options)
    # To name one of these charts below would turn it on.
    for switch in sorted(set(SWITCHED.values()) - {option.name for option in pack.options}):
        yield f"{switch} = false"
    for name in ids:
        yield from _chart_lines(client.chart(name, edition=pack.id))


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
