"""The languages on offer. Fluent is imported only to speak one."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from io import BytesIO, TextIOWrapper
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Fault, Reason, Refusal, quoted

if TYPE_CHECKING:
    from titlebout_engine.bout.commentary.catalogue import Catalogue

DEFAULT_LANGUAGE = "en"
SUFFIX = ".ftl"

_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")
_ASKED = re.compile(r"[a-z0-9-]+")


@cache
def _shipped() -> dict[str, str]:
    found = (each for each in files(__package__).iterdir() if each.name.endswith(SUFFIX))
    return {each.name.removesuffix(SUFFIX): each.read_text(encoding="utf-8") for each in found}


class Languages:
    """Those that come with the engine, and over them an operator's own texts, by language tag."""

    def __init__(self, own: Mapping[str, str] | None = None) -> None:
        self._own = dict(own or {})
        self._catalogues: dict[str, Catalogue] = {}
        self.tags = sorted({*_shipped(), *self._own})

    def nearest(self, wanted: str) -> str | None:
        """The language on offer for one tag, as "es" is for "es-MX"."""
        tag = wanted.strip().lower().replace("_", "-") or DEFAULT_LANGUAGE
        found = (each for each in _shorter(tag) if each in self.tags)
        return next(found, None) if _ASKED.fullmatch(tag) else None

    def catalogue(self, wanted: str, job: Job) -> "Catalogue":
        """Raises `Refusal`."""
        if not (tag := wanted if wanted in self._catalogues else self.nearest(wanted)):
            message = f"is {quoted(wanted)}; must be one of {', '.join(self.tags)}"
            raise Refusal.of(Reason.UNKNOWN_VALUE, "language", message)
        if tag not in self._catalogues:
            job.expect_delay()
            from titlebout_engine.bout.commentary.catalogue import Catalogue

            self._catalogues[tag] = Catalogue(tag, self.texts(tag))
        return self._catalogues[tag]

    def load_all(self) -> None:
        """For a server, which may be out of descriptors by the time of the first call."""
        for tag in self.tags:
            self.catalogue(tag, Job())

    def texts(self, tag: str) -> list[tuple[str, str]]:
        """Each with its language, from English to the tag itself. Later ones override."""
        tags = dict.fromkeys([DEFAULT_LANGUAGE, *reversed(list(_shorter(tag)))])
        return [(each, of[each]) for each in tags for of in (_shipped(), self._own) if each in of]


def _shorter(tag: str) -> Iterator[str]:
    """As "es-mx" gives itself and "es"."""
    while tag:
        yield tag
        tag = tag.rpartition("-")[0]


SHIPPED_LANGUAGES = Languages()


def read_languages(folder: str | PathLike[str]) -> Languages:
    """With a folder's catalogues, each named for its language. Raises `Refusal`."""
    # These take time to import, and the shipped languages do without them.
    from titlebout_engine.bout.commentary.problems import catalogue_problems
    from titlebout_engine.files import read_file

    paths = {
        p.stem.lower().replace("_", "-"): p for p in sorted(Path(folder).glob(f"[!.]*{SUFFIX}"))
    }
    problems = [] if paths else [(str(folder), f"is not a folder with {SUFFIX} files")]
    texts = {}
    for tag, path in paths.items():
        if not _TAG.fullmatch(tag):
            problems.append((str(path), f"must be named for its language, such as pt-BR{SUFFIX}"))
        try:
            texts[tag] = TextIOWrapper(BytesIO(read_file(path)), "utf-8-sig").read()
        except UnicodeDecodeError:
            problems.append((str(path), "is not UTF-8, as a Fluent file must be"))
    languages = Languages(texts)
    for tag in texts:
        found = catalogue_problems(languages.texts(tag))
        problems += ((f"{paths[tag]}: line {line}", what) for line, what in found)
    if problems:
        raise Refusal(Fault(Reason.INVALID_FILE, *each) for each in problems)
    return languages
