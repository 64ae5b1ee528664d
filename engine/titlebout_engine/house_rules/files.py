"""Reads house rule packs from files and from text."""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from titlebout_engine.charts.loader import PRINTED_EDITIONS
from titlebout_engine.charts.pack import Pack
from titlebout_engine.charts.problems import PackProblem, refusal
from titlebout_engine.charts.schema import MAX_ID_BYTES
from titlebout_engine.faults import Fault, Refusal, quoted

MAX_PACKS = 100
SUFFIX = ".toml"

_PLAIN_ID = re.compile(rf"[A-Za-z0-9][A-Za-z0-9_.-]{{0,{MAX_ID_BYTES - 1}}}")
# Hidden files, and the locks and autosaves of editors.
_NOT_A_PACK = (".", "~", "#")


def read_pack(path: str | PathLike[str]) -> Pack:
    """A house pack, whose id is the file's stem. Raises `Refusal`, with every fault."""
    # These bring in NumPy and the readers of files, which the printed editions do without.
    from titlebout_engine.files import Unreadable
    from titlebout_engine.house_rules.pack_text import text_of

    file = Path(path)
    try:
        text = text_of(file)
    except Unreadable as error:
        raise refusal([("", str(error))], str(file)) from None
    return _pack(file.stem, text, str(file), list(id_problems(file.stem)))


def parse_pack(pack_id: str, text: str, origin: str = "") -> Pack:
    """The pack of a text, such as a pack's `source`, under any id.

    Raises `Refusal`, with every fault, each placed in `origin`.
    """
    return _pack(pack_id, text, origin, [])


def _pack(pack_id: str, text: str, origin: str, problems: list[PackProblem]) -> Pack:
    from titlebout_engine.files import Unreadable
    from titlebout_engine.house_rules.house_pack import HousePack
    from titlebout_engine.house_rules.pack_text import document_of

    try:
        house = HousePack(document_of(text))
    except Unreadable as error:
        raise refusal([("", str(error))], origin) from None
    if problems := problems + house.problems:
        raise refusal(problems, origin)
    return house.build(pack_id, text)


def read_packs(folder: str | PathLike[str]) -> tuple[Pack, ...]:
    """The packs of a folder's TOML files, by name. Raises `Refusal`, with every fault of each."""
    packs: list[Pack] = []
    faults: list[Fault] = []
    by_id: dict[str, Path] = {}
    for file in _pack_files(Path(folder)):
        if (first := by_id.setdefault(file.stem.casefold(), file)) != file:
            faults += refusal([("", f"has the same id as {first.name}")], str(file)).faults
        try:
            packs.append(read_pack(file))
        except Refusal as refused:
            faults += refused.faults
    if faults:
        raise Refusal(faults)
    return tuple(packs)


def id_problems(pack_id: str) -> Iterator[PackProblem]:
    named = f"the file's name gives the id {quoted(pack_id)}"
    # A house pack may have had the name of a later edition first, and then takes its place.
    if pack_id.casefold() in PRINTED_EDITIONS:
        yield "", f"{named}, which is an edition's; rename it"
    elif not _PLAIN_ID.fullmatch(pack_id):
        allowed = f"up to {MAX_ID_BYTES} of A-Z, a-z, 0-9, '_', '.' and '-'"
        yield "", f"{named}; use {allowed}, starting with a letter or a digit"


def _pack_files(folder: Path) -> list[Path]:
    try:
        files = sorted(
            path
            for path in folder.iterdir()
            if path.suffix.lower() == SUFFIX and not path.name.startswith(_NOT_A_PACK)
        )
    except (OSError, ValueError) as error:
        problem = f"cannot be read as a folder of packs: {getattr(error, 'strerror', error)}"
    else:
        if 0 < len(files) <= MAX_PACKS:
            return files
        problem = f"has {len(files) or 'no'} {SUFFIX} files; it needs 1-{MAX_PACKS} packs"
    raise refusal([("", problem)], str(folder))
