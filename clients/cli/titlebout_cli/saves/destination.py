"""Checks where files are to go, and puts them there whole or not at all."""

import os
import re
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from titlebout import TitleBoutError
from titlebout_cli.interrupts import uninterrupted
from titlebout_cli.saves.file_header import RANKINGS_FILE

T = TypeVar("T")
FilePath = str | os.PathLike[str]
Write = Callable[[str], None]
Begin = Callable[[FilePath], Write]

_STANDINGS_OR_RANKINGS = re.compile(
    rf'\W*(place\W+name\W|date\W+outcome\W|file_type\W+{RANKINGS_FILE}")'.encode()
)


def check_writable(path: FilePath, flag: str) -> None:
    try:
        obstacle = _obstacle(_target(path))
    except OSError as error:
        obstacle = error.strerror
    if obstacle:
        raise TitleBoutError(f"{flag}: cannot write {str(path)!r}: {obstacle}")


def checked_format(path: FilePath, formats: Mapping[str, T], flag: str) -> T:
    """The format that the file's extension names. Refuses a file that could not be written."""
    check_writable(path, flag)
    if (extension := Path(path).suffix.lower()) not in formats:
        *others, last = formats
        raise TitleBoutError(f"{flag}: {str(path)!r} must end in {', '.join(others)} or {last}")
    return formats[extension]


def _obstacle(target: Path) -> str | None:
    if not target.parent.is_dir():
        return f"there is no folder {str(target.parent)!r}"
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
        if not stat.S_ISREG(mode):
            return "it is a folder" if stat.S_ISDIR(mode) else "it is not a regular file"
        if not os.access(target, os.W_OK):
            return "it is read-only"
    if not os.access(target.parent, os.W_OK | os.X_OK):
        return f"the folder {str(target.parent)!r} is not writable"
    return None


def check_replaceable(path: FilePath, flag: str) -> None:
    """Pages, standings and rankings are made to be renewed. Other data may be the only copy."""
    if Path(path).suffix.lower() not in (".csv", ".json") or not Path(path).exists():
        return
    with Path(path).open("rb") as file:
        start = file.read(100)
    if start and not _STANDINGS_OR_RANKINGS.match(start):
        raise TitleBoutError(
            f"{flag}: {str(path)!r} exists already; choose another name, or give --overwrite"
        )


class _Draft:
    """Lies beside its target until it is whole."""

    def __init__(self, path: FilePath, cleanup: ExitStack) -> None:
        self._path, self._target = path, _target(path)
        self._new = self._target.with_name(f".titlebout-{secrets.token_hex(8)}.tmp")
        self._old = self._new.with_suffix(".old")
        cleanup.callback(_ignoring_errors, self._new.unlink)
        with _naming_file(path):
            self._file = self._new.open("xb")
            cleanup.callback(_ignoring_errors, self._file.close)
            with suppress(FileNotFoundError):
                shutil.copymode(self._target, self._new)

    def write(self, text: str) -> None:
        with _naming_file(self._path):
            self._file.write(text.encode())

    def finish(self) -> None:
        with _naming_file(self._path):
            self._file.flush()
            os.fsync(self._file.fileno())
            self._file.close()

    def set_old_aside(self, undo: ExitStack) -> None:
        with _naming_file(self._path):
            if self._target.is_file():
                self._target.replace(self._old)
                undo.callback(self._old.replace, self._target)
            else:
                undo.callback(_ignoring_errors, self._target.unlink)

    def put_in_place(self) -> None:
        with _naming_file(self._path):
            self._new.replace(self._target)

    def discard_old(self) -> None:
        _ignoring_errors(self._old.unlink)


@contextmanager
def replacing() -> Iterator[Begin]:
    """All the files that the block begins take their places at its end, or none does."""
    drafts: list[_Draft] = []
    with ExitStack() as cleanup:

        def begin(path: FilePath) -> Write:
            drafts.append(_Draft(path, cleanup))
            return drafts[-1].write

        yield begin
        for draft in drafts:
            draft.finish()
        with uninterrupted(), ExitStack() as undo:
            for draft in drafts:
                # A later move can still fail, as when a spreadsheet on Windows has the file open.
                if draft is not drafts[-1]:
                    draft.set_old_aside(undo)
                draft.put_in_place()
            undo.pop_all()
            for draft in drafts:
                draft.discard_old()


def replace_all(texts: Mapping[str, str]) -> None:
    with replacing() as begin:
        for path, text in texts.items():
            begin(path)(text)


def _ignoring_errors(tidy: Callable[[], None]) -> None:
    """A full disk fails again on closing, which must not hide the first failure."""
    with suppress(OSError):
        tidy()


def _target(path: FilePath) -> Path:
    # Path.resolve reports a loop of links as a RuntimeError.
    return Path(os.path.realpath(path))


@contextmanager
def _naming_file(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(f"cannot write {str(path)!r}: {error.strerror or error}") from error
