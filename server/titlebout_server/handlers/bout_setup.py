"""Works out a request's fighters, deck and rules, and names its faults as the caller would."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from titlebout.v1.ring_pb2 import Fighter as FighterMessage
from titlebout_engine import (
    BoutOptions,
    Cancelled,
    Deck,
    Fault,
    Fighter,
    Job,
    Reason,
    Refusal,
    Setup,
    Simulator,
    rosters,
)
from titlebout_engine.bout.commentary.languages import (
    DEFAULT_LANGUAGE,
    SHIPPED_LANGUAGES,
    Languages,
    read_languages,
)
from titlebout_engine.charts.pack import expect_fingerprint
from titlebout_engine.rosters import FighterIndex, RosterEntry
from titlebout_engine.simulator import WHAT_DECIDES_A_BOUT, bout_fingerprint, with_columns
from titlebout_server.codec.bouts import read_setup
from titlebout_server.codec.cards import (
    REFEREE_OPTIONS,
    read_deck,
    read_fighter,
    read_options,
)
from titlebout_server.codec.fields import optional
from titlebout_server.handlers.packs import Packs
from titlebout_server.limits import has_too_much_text, text_faults, too_long
from titlebout_server.settings import Content, Limits
from titlebout_server.speedups.bouts import remembered, simulator_for

T = TypeVar("T")

_SAVED_FIELDS = ("red", "blue", "red_name", "blue_name", "options")
# Where the message differs from the engine's value, in a request or in its saved game.
_RENAMED = {
    r"\bdeck\b": "deck.cards",
    **{rf"options\.{name}$": f"options.referee.{field}" for field, name in REFEREE_OPTIONS.items()},
}


class Defaults(NamedTuple):
    """What the server brings to a request that does not bring its own."""

    packs: Packs
    roster: Sequence[RosterEntry]
    deck: Deck | None
    max_text: int
    # Takes a name and the field that gave it.
    find: Callable[[str, str], RosterEntry]
    officials: rosters.Officials
    # What was left unread in the files of the deck and the officials.
    warnings: Sequence[str]
    languages: Languages

    def language(self, asked: str) -> str:
        """A request's field, once it is known not to be too long."""
        if len(asked) > self.max_text:
            raise Refusal([too_long("language", asked, self.max_text)])
        return _negotiate(asked, self.languages) or asked

    def accepted_language(self, header: str) -> str:
        """The best for an Accept-Language header, which is never refused."""
        return _negotiate(f"{header[: self.max_text]},*;q=0.001", self.languages)


def _negotiate(wanted: str, languages: Languages) -> str:
    """The best language on offer for a list like Accept-Language's, or "" if none will do."""
    if tag := languages.nearest(wanted):
        return tag
    # Here, so that a command that names one language does not wait for it.
    from werkzeug.datastructures import LanguageAccept
    from werkzeug.http import parse_accept_header

    # Werkzeug alone would put any exact match above "es-MX", and break a tie by our order.
    ranges = parse_accept_header(wanted, LanguageAccept)
    asked = [((weight and languages.nearest(tag)) or tag, weight) for tag, weight in ranges]
    offers = [tag for tag, _ in asked if tag in languages.tags]
    return LanguageAccept(asked).best_match([*offers, DEFAULT_LANGUAGE, *languages.tags], "")


def load_defaults(packs: Packs, content: Content, limits: Limits) -> Defaults:
    if content.roster is None:
        roster = rosters.sample_roster()
    else:
        roster = rosters.read_roster(
            content.roster, content.sheet, limits.max_text, encoding=content.encoding
        )
    warnings = [f"{content.roster}: {warning}" for warning in roster.warnings]
    deck = None
    if content.deck is not None:
        deck = rosters.read_deck(content.deck, warnings.append, content.encoding)
    officials = rosters.read_officials(
        content.officials, limits.max_text, warnings.append, content.encoding
    )
    for pack in packs.all:
        with suppress(Refusal):  # A pack that reads a faulty column of the deck has no bouts.
            packs.bout_fingerprints[pack] = Simulator(pack, deck).fingerprint_for(BoutOptions())
    find = FighterIndex(roster.entries).find
    languages = read_languages(content.commentary) if content.commentary else SHIPPED_LANGUAGES
    return Defaults(
        packs, roster.entries, deck, limits.max_text, find, officials, warnings, languages
    )


class BoutSetup:
    """One request. Its faults are collected, with a stand-in for each faulty part."""

    def __init__(self, defaults: Defaults, request: Any) -> None:
        self._defaults = defaults
        self._request = request
        self._faults: list[Fault] = []
        self._metadata: dict[str, str] = {}
        self.resumes = hasattr(request, "resume") and request.HasField("resume")
        # A deck that the request brings, alone or in its saved game.
        self.deck = optional(request, "deck")
        if self.resumes and self.deck is None:
            self.deck = optional(request.resume, "deck")
        self.simulator = self._find_simulator()
        # A tournament works out its own fingerprint, and holds the request to that.
        if self.is_sound and not hasattr(request, "format") and request.expected_fingerprint:
            fingerprint = self.simulator.fingerprint_for(self.options())
            expect_fingerprint(request.expected_fingerprint, fingerprint, WHAT_DECIDES_A_BOUT)

    def fighter(self, side: str) -> Fighter:
        defaults, name = self._defaults, getattr(self._request, f"{side}_name")
        with self.collecting():
            if self._request.HasField(side):
                if name:
                    message = f"is given beside `{side}`; give one of the two"
                    self._faults.append(Fault(Reason.CONFLICTING_FIELDS, f"{side}_name", message))
                return self.card(getattr(self._request, side), side)
            if not name:
                message = f"is missing; give a fighter card, or `{side}_name`"
                raise Refusal.of(Reason.MISSING_FIELD, side, message)
            if len(name) > defaults.max_text:
                raise Refusal([too_long(f"{side}_name", name, defaults.max_text)])
            return defaults.find(name, f"{side}_name").fighter
        return defaults.roster[0].fighter

    def options(self) -> BoutOptions:
        message = (self._request.resume if self.resumes else self._request).options
        with self.collecting("resume" if self.resumes else ""):
            return remembered(read_options, message)
        return BoutOptions()

    @property
    def is_sound(self) -> bool:
        return not self._faults

    def saved(self, *also_replaced: str) -> Setup:
        """The request's saved game, which takes the place of its fighters and options."""
        saved, replaced = self._request.resume, (*_SAVED_FIELDS, *also_replaced)
        for field, _ in self._request.ListFields():
            if field.name in replaced:
                message = "is given beside `resume`, which holds it; leave it out"
                self._faults.append(Fault(Reason.CONFLICTING_FIELDS, field.name, message))
        red, blue = self.card(saved.red, "resume.red"), self.card(saved.blue, "resume.blue")
        return read_setup(saved, red, blue, self.options())

    def card(self, message: FighterMessage, path: str) -> Fighter:
        if has_too_much_text(message, self._defaults.max_text):
            self._faults += text_faults(message, path, self._defaults.max_text)
            # Without it, since the engine remembers the cards that it has validated.
            return read_fighter(message)._replace(name="", nickname="", short_name="", traits=())
        return remembered(read_fighter, message)

    @contextmanager
    def collecting(self, parent: str = "") -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._faults += (refusal.under(parent) if parent else refusal).faults
            self._metadata |= refusal.metadata

    def run(self, work: Callable[..., T], job: Job) -> T:
        """Put the request to the engine, which validates it.

        With a fault already, the engine gets a cancelled job, so it only adds the faults it finds.
        """
        with self.collecting():
            if self.is_sound:
                return work(job=job)
            (cancelled := Job()).cancel()
            with suppress(Cancelled):
                work(job=cancelled)
        raise Refusal(dict.fromkeys(_as_sent(self._faults)), self._metadata)

    def _find_simulator(self) -> Simulator:
        defaults, request = self._defaults, self._request
        edition, faulty = (request.resume if self.resumes else request).options.edition, None
        try:
            pack = defaults.packs.pack(edition)
        except Refusal as refusal:
            pack, faulty = defaults.packs.default, refusal
        simulator = simulator_for(pack, defaults.deck, defaults.languages)
        if self.deck is not None:
            with self.collecting("" if request.HasField("deck") else "resume"):
                simulator = simulator_for(pack, read_deck(self.deck), defaults.languages)
        if self.resumes and (same := self._with_fingerprint(request.resume.fingerprint, simulator)):
            return same
        if faulty:
            self._faults[:0] = faulty.under("resume.options" if self.resumes else "options").faults
        return simulator

    def _with_fingerprint(self, saved: str, named: Simulator) -> Simulator | None:
        """A save goes on under the pack with which it began, whatever that is now called."""
        if saved == named.fingerprint or saved == named.whole_deck_fingerprint:
            return named
        for pack in self._defaults.packs.all if saved else ():
            plain = bout_fingerprint(pack, named.deck)
            if saved in (plain, with_columns(plain, named.deck)):
                return simulator_for(pack, named.deck, named.languages)
        return None


def _as_sent(faults: list[Fault]) -> Iterator[Fault]:
    found = set(faults)
    for fault in faults:
        # A fatigued rating that was left out repeats the fresh one, and so its fault.
        fresh = fault._replace(field=fault.field.replace(".fatigued_ratings.", ".ratings."))
        if fresh == fault or fresh not in found:
            field = fault.field
            for name, as_sent in _RENAMED.items():
                field = re.sub(name, as_sent, field)
            yield fault._replace(field=field)
