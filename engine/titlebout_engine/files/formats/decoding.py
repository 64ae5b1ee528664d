"""Turns the bytes of a text file into text, whichever way it was saved.

Libraries choose one encoding for a whole file, which garbles the names in a roster whose rows were
pasted together from UTF-8 and Windows-1252. Such files must keep opening.
"""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import BinaryIO

from titlebout_engine.faults import quoted
from titlebout_engine.files.problems import WHOLE_FILE, Problems, Unreadable

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_SNIFFED_BYTES = 2000
BLOCK_BYTES = 100_000
# A byte order mark, padding, and the end-of-file mark of DOS.
_WRAPPING = "\ufeff\0\x1a"
# Python counts these as text encodings, but no file is saved in them, and some take minutes.
_NOT_FOR_FILES = ("idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape")
_NOT_UNICODE = (
    "the file is not Unicode, and was read as Windows-1252; "
    "if names look wrong, give its encoding, as in --encoding cp932"
)


def decoded(content: bytes, encoding: str = "", warnings: Problems | None = None) -> str:
    """The text, with every line ending made a line feed.

    One `encoding` serves all the files of a command, so it is only for those that are not Unicode.
    """
    if encoding:
        _check_name(encoding)
    text = _as_unicode(content, encoding)
    if text is None:
        text = _as_named(content, encoding) if encoding else _as_western(content, warnings)
    text = text.strip(_WRAPPING)
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Unreadable(f"the file is not text: line {line} has a NUL byte; use CSV or JSON")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decoded_blocks(
    file: BinaryIO, start: bytes, encoding: str, warnings: Problems
) -> Iterator[str]:
    """The text of `start` and the rest of the file, in blocks of whole lines."""
    # In UTF-16 and UTF-32 the byte of a line feed need not end a line.
    block = start + file.read(-1 if _wide_encoding(start) else BLOCK_BYTES)
    before, lines = warnings.count, 0
    while block := block + file.readline():
        try:
            text = decoded(block, encoding, warnings if warnings.count == before else None)
        except Unreadable as error:
            raise Unreadable(f"after line {lines}, {error}") if lines else error from None
        yield text
        block, lines = file.read(BLOCK_BYTES), lines + text.count("\n")


def _check_name(encoding: str) -> None:
    with suppress(LookupError, ValueError):
        if codecs.lookup(encoding).name not in _NOT_FOR_FILES and "a".encode(encoding):
            return
    raise Unreadable(f"{quoted(encoding)} is not an encoding of text, such as cp932 or mac-roman")


def _as_unicode(content: bytes, named: str) -> str | None:
    wide = _wide_encoding(content)
    # ISO-2022 and unmarked UTF-16 can pass for UTF-8, but for their escapes and zeros.
    if named and not wide and (b"\x1b" in content or b"\0" in content):
        return None
    try:
        return content.decode(wide or "utf-8")
    except UnicodeDecodeError as error:
        if wide and not named:
            message = f"the file is not text, or is {wide.upper()} cut at byte {error.start}"
            raise Unreadable(message) from None
    return None


def _as_named(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeError as error:
        place = f": see byte {error.start}" if isinstance(error, UnicodeDecodeError) else ""
        raise Unreadable(f"the file is not in the encoding {quoted(encoding)}{place}") from None


def _as_western(content: bytes, warnings: Problems | None) -> str:
    if warnings:
        warnings.add(WHOLE_FILE, "", _NOT_UNICODE)
    return "".join(map(_decoded_line, BytesIO(content.removeprefix(codecs.BOM_UTF8))))


def _wide_encoding(content: bytes) -> str | None:
    for marks, encoding in _MARKS.items():
        if content.startswith(marks):
            return encoding
    # Digits and Latin letters leave every other byte of UTF-16 zero.
    head = content[:_SNIFFED_BYTES]
    surplus = head[1::2].count(0) - head[::2].count(0)
    if abs(surplus) > len(head) // 4:
        return "utf-16-le" if surplus > 0 else "utf-16-be"
    return None


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
