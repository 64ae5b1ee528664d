"""The server's log. It has a logger of its own, so a host program's logging is left alone."""

import sys
from contextlib import suppress

import structlog
from structlog.typing import FilteringBoundLogger, Processor

from titlebout_server.settings import LogFormat

Log = FilteringBoundLogger


class _Stderr:
    """A log that cannot be written must not fail a call."""

    def _write(self, line: str) -> None:
        with suppress(AttributeError, OSError, ValueError):
            sys.stderr.write(line + "\n")
            sys.stderr.flush()

    info = warning = error = _write


def make_log(log_format: LogFormat = LogFormat.AUTO) -> Log:
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    renderer: Processor = structlog.processors.JSONRenderer()
    if log_format is LogFormat.CONSOLE or (log_format is LogFormat.AUTO and on_terminal):
        renderer = structlog.dev.ConsoleRenderer(
            colors=on_terminal,
            repr_native_str=True,
            pad_event_to=10,
            exception_formatter=structlog.dev.plain_traceback,
        )
    log: Log = structlog.wrap_logger(
        _Stderr(),
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.format_exc_info,
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger("info"),
        context_class=dict,
    ).bind()
    return log


def silent_log() -> Log:
    return structlog.make_filtering_bound_logger("critical")(None, [], {})  # type: ignore[call-arg]
