"""Carries a pack's text in a saved tournament or game, so that it needs no other file."""

from titlebout import TitleBoutError
from titlebout.toolkit import BlockingMethods
from titlebout_cli.backends.in_process import listing_faults
from titlebout_cli.failures import FaultyFileError, naming_flags
from titlebout_engine.charts.loader import DEFAULT_EDITION, PRINTED_EDITIONS, load_pack
from titlebout_engine.charts.pack import Pack
from titlebout_engine.house_rules.files import id_problems, parse_pack


def pack_text(edition: str, client: BlockingMethods) -> str:
    """Empty for a printed edition, since no house pack can take its id."""
    if edition in ("", *PRINTED_EDITIONS):
        return ""
    with naming_flags({"edition": "--edition"}.get):
        text = client.editions(edition=edition)[0].source
    if not text:
        message = f"--server: does not give the text of the pack {edition!r}; upgrade the server"
        raise TitleBoutError(message, code="FAILED_PRECONDITION")
    return text


def pack_in_use(edition: str, client: BlockingMethods) -> Pack:
    """The pack that the client means by this id."""
    pack = saved_pack("--edition", edition, pack_text(edition, client))
    return pack or load_pack(edition or DEFAULT_EDITION)


def saved_pack(file: str, edition: str, text: str) -> Pack | None:
    if not text:
        return None
    if any(id_problems(edition)):
        raise FaultyFileError(f"{file}: has house_rules, but its edition is not a house pack's id")
    with listing_faults():
        # JSON can hold half of a surrogate pair, which no message can.
        return parse_pack(edition, text.encode(errors="replace").decode(), f"{file}: house_rules")
