"""How handlers report the work that they have done."""

from collections.abc import Iterable

from titlebout_engine import Job


class Tally:
    """Counts nothing; the server's metrics extend it."""

    def count_check(self, edition_and_kind: tuple[str, str]) -> None:
        pass

    def count_checks(self, editions_and_kinds: Iterable[tuple[str, str]]) -> None:
        pass

    def count_lookups(self, rolls: int) -> None:
        pass

    def count_bouts_of(self, job: Job, edition: str) -> None:
        """From now on, count the job's bouts under this edition."""
