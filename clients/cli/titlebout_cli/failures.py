"""Turns every failure into an exit status and one line, or a line for each fault of a file."""

import io
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import typer

from titlebout import TitleBoutError
from titlebout_cli.wording import printable
from titlebout_server.settings import StartError

FAILED = 1
MISUSED = 2
INTERRUPTED = 130


class FaultyFileError(Exception):
    """Its arguments are the faults of a file, a line each."""


def exit_status(command: Callable[[], int | None]) -> int:
    """Runs a command, reporting on standard error whatever stops it."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = command()
        if sys.stdout:
            sys.stdout.flush()
        return status or 0
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        hint = f" (see '{context.command_path} --help')" if context else ""
        return _report(error.exit_code, error.format_message() + hint)
    except TitleBoutError as error:
        return _report(MISUSED if error.code == "INVALID_ARGUMENT" else FAILED, str(error))
    except FaultyFileError as error:
        return _report(MISUSED, *error.args)
    except StartError as error:
        return _report(FAILED, str(error))
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    except OSError as error:
        # A reader that has seen enough, as `head` does, needs no message.
        return FAILED if isinstance(error, BrokenPipeError) else _report(FAILED, str(error))
    finally:
        _discard_unwritable_output()


@contextmanager
def naming_flags(flag_of: Callable[[str], str | None]) -> Iterator[None]:
    """Rewords a refusal, so that it names flags where the API names fields."""
    try:
        yield
    except TitleBoutError as error:
        # A failed handshake names an argument of the client, not a field of the request.
        if not error.faults or error.reason == "TLS_FAILED":
            raise
        # A card is asked for by the number that it must show.
        number = f".{error.metadata['number']}" if error.reason == "CARD_NEEDED" else ""
        faults = (f"{flag_of(f.field + number) or f.field}: {f.message}" for f in error.faults)
        message = "; ".join(dict.fromkeys(faults))
        raise TitleBoutError(message, code=error.code, reason=error.reason) from error


def note(message: str) -> None:
    """Writes one line to standard error. Work goes on if that is closed."""
    if sys.stderr:
        with suppress(OSError):
            print("titlebout:", printable(" ".join(message.split())), file=sys.stderr)


def _report(status: int, *lines: str) -> int:
    for line in lines:
        note(line)
    return status


def _discard_unwritable_output() -> None:
    """Stops Python from failing again as it flushes an unwritable stream on the way out."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
