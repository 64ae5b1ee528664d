"""Checks where a file is to go, and puts it there whole or not at all."""

import os
import secrets
import shutil
import stat
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from titlebout import TitleBoutError

FilePath = str | os.PathLike[str]
Write = Callable[[str], None]


def extension_of(path: FilePath, known: Collection[str], flag: str) -> str:
    extension = Path(path).suffix.lower()
    if extension not in known:
        *others, last = known
        raise TitleBoutError(f"{flag}: {str(path)!r} must end in {', '.join(others)} or {last}")
    return extension


def check_destination(path: FilePath, known: Collection[str], flag: str) -> None:
    try:
        obstacle = _obstacle(_target(path))
    except OSError as error:
        obstacle = error.strerror
    if obstacle:
        raise TitleBoutError(f"{flag}: cannot write {str(path)!r}: {obstacle}")
    extension_of(path, known, flag)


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
        cleanup.callback(_quietly, draft.unlink)
        with _blaming(path):
            file = draft.open("xb")
            cleanup.callback(_quietly, file.close)
            with suppress(FileNotFoundError):
                shutil.copymode(target, draft)

        def write(text: str) -> None:
            with _blaming(path):
                file.write(text.encode())

        yield write
        with _blaming(path):
            file.flush()
            os.fsync(file.fileno())
            file.close()
            draft.replace(target)


def _quietly(tidy: Callable[[], None]) -> None:
    """A full disk fails again on closing, which must not hide the first failure."""
    with suppress(OSError):
        tidy()


def _target(path: FilePath) -> Path:
    # Path.resolve reports a loop of links as a RuntimeError.
    return Path(os.path.realpath(path))


@contextmanager
def _blaming(path: FilePath) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(f"cannot write {str(path)!r}: {error.strerror or error}") from error
