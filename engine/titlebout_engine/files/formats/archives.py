"""Decompresses an XLSX file within the limits."""

import zlib
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from titlebout_engine.faults import Refusal
from titlebout_engine.files.limits import MAX_FILE_BYTES, MAX_PARTS, check_bytes
from titlebout_engine.files.problems import Unreadable

_DECOMPRESSED = "the file, once decompressed,"


def xml_parts(content: bytes) -> dict[str, bytes]:
    try:
        with ZipFile(BytesIO(content)) as archive:
            members = archive.infolist()
            check_bytes(sum(member.file_size for member in members), _DECOMPRESSED)
            if len(members) > MAX_PARTS:
                raise Unreadable(f"the file is an archive of over {MAX_PARTS:,} parts")
            parts, size = {}, 0
            for member in members:
                part = _decompressed(archive, member, MAX_FILE_BYTES - size + 1)
                size += len(part)
                check_bytes(size, _DECOMPRESSED)
                if member.filename.lower().endswith((".xml", ".rels")) and b"\0" not in part:
                    parts[member.filename] = part
    except Refusal:
        raise
    except (BadZipFile, EOFError, OverflowError, RuntimeError, ValueError, zlib.error):
        raise damaged() from None
    return parts


def _decompressed(archive: ZipFile, member: ZipInfo, most: int) -> bytes:
    # The other methods cannot be stopped part of the way.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise damaged()
    # The stated size may be false, so only the end of the data or `most` stops the reading.
    member.file_size = 2 * MAX_FILE_BYTES
    with archive.open(member) as part:
        return part.read(most)


def damaged() -> Unreadable:
    return Unreadable("the file is not a readable XLSX workbook; save it again as XLSX or CSV")
