"""What a list says of a bout beside its result, and the year that its date sets."""

from typing import NamedTuple

from titlebout import TitleBoutError
from titlebout_engine.files import date_of


class Billing(NamedTuple):
    title: str = ""
    # In ISO 8601.
    date: str = ""
    division: str = ""

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date else None

    def contradiction(self, year: int | None, source: str = "--year") -> str:
        """What is wrong with the date beside this year, if anything."""
        is_wrong = self.date and year is not None and year != self.year
        return f"is {self.date}, but {source} is {year}; a date sets the year" if is_wrong else ""


def dated(flag: str | None, year: int | None, source: str = "--year") -> Billing:
    """Reads --date."""
    try:
        billing = Billing(date="" if flag is None else date_of(flag))
    except ValueError as error:
        raise TitleBoutError(f"--date: {error}") from None
    if fault := billing.contradiction(year, source):
        raise TitleBoutError(f"--date: {fault}")
    return billing
