"""What a drill reports through."""

from typing import TypeVar

T = TypeVar("T")


class Drill:
    """A short drill runs in seconds, and only its wrong answers can fail it."""

    def __init__(self, short: bool) -> None:
        self.short = short
        self.failures: list[str] = []

    def size(self, full: T, short: T) -> T:
        return short if self.short else full

    def note(self, figure: str) -> None:
        self._say("", figure)

    def require(self, holds: bool, claim: str) -> None:
        self._say("ok" if holds else "FAILED", claim)
        if not holds:
            self.failures.append(claim)

    def aim(self, holds: bool, claim: str) -> None:
        """A claim that depends on the machine's speed, or on a run of full length."""
        if self.short:
            self._say("" if holds else "missed", claim)
        else:
            self.require(holds, claim)

    @staticmethod
    def _say(verdict: str, text: str) -> None:
        print(f"  {verdict:<7}{text}", flush=True)
