"""Checks where a file is to go, and puts it there whole or not at all."""

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from titlebout import TitleBoutError

T = TypeVar("T")
FilePath = str | os.PathLike[str]
Write = Callable[[str], None]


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


@contextmanager
def replacing(path: FilePath) -> Iterator[Write]:
    """What is written takes the file's place, if the block ends without an exception."""
    target = _target(path)
    draft = target.with_name(f".titlebout-{secrets.token_hex(8)}.tmp")
    with ExitStack() as cleanup:
        cleanup.callback(_ignoring_errors, draft.unlink)
        with _naming_file(path):
            file = draft.open("xb")
            cleanup.callback(_ignoring_errors, file.close)
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)

        def write(text: str) -> None:
            with _naming_file(path):
                file.write(text.encode())

        yield write
        with _naming_file(path):
            file.flush()
            os.fsync(file.fileno())
            file.close()
            draft.replace(target)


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
