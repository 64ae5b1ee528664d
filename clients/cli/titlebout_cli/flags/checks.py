"""A check's flags, derived from its builder in the SDK."""

import re
import shlex
from collections.abc import Mapping

from titlebout import checks
from titlebout.toolkit import KINDS, CheckBuilder
from titlebout.v1.adjudication_pb2 import Check
from titlebout_cli.flags.flag import Flag, flag_at
from titlebout_cli.flags.options import FINGERPRINT_FLAG
from titlebout_cli.wording import dashed

_CARD_HELP = {
    "d20": "The d20 of each card turned.",
    "rn": "The random number of each card turned.",
    "judge": "The judge's lean on the card turned.",
    "injury": "The number in the Injury column of the card turned.",
    "special": "The number in the Special Action column of the card turned.",
}


class CheckFlags:
    """All the flags of one check."""

    def __init__(self, kind: CheckBuilder) -> None:
        self.kind = kind
        self.command = dashed(kind.name)
        self.inputs = [
            Flag(Check, name, f"{kind.name}.{spec.path}", spec.about)
            for name, spec in kind.inputs.items()
            if not spec.needs_whole_card
        ]
        cards = [Flag(Check, n, f"cards.{n}", _CARD_HELP[n], is_card=True) for n in kind.reads]
        self.all = self.inputs + cards

    def build(self, values: Mapping[str, object]) -> Check:
        parsed = {flag.name: flag.parse(values[flag.name]) for flag in self.all}
        return self.kind.build({**values, **parsed})

    def flag_of(self, field: str) -> str | None:
        """The flag that sets a field of a request, or a part of it."""
        path = re.sub(r"\[\d+]", "", field).removeprefix("check.")
        if path in ("edition", "seed"):
            return f"--{path}"
        if path == "expected_fingerprint":
            return FINGERPRINT_FLAG
        return flag_at(path, self.all)


FLAGS = {name: CheckFlags(kind) for name, kind in KINDS.items() if name in checks.__all__}


def command_line(check: Check, rules: str | None = None) -> str:
    """The command that resolves a check, as far as the check is filled in."""
    flags = FLAGS[check.WhichOneof("kind") or ""]
    words = [word for flag in flags.inputs for word in flag.words(check)]
    edition = ["--edition", check.edition] if check.edition else []
    folder = ["--rules", rules] if rules else []
    return shlex.join(["titlebout", "check", flags.command, *words, *edition, *folder])
