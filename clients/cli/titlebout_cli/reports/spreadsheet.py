"""CSV that a spreadsheet shows as it was written."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

# Without it, Excel reads UTF-8 in the machine's own code page.
BOM = "\ufeff"
LINE_END = csv.excel.lineterminator

_TEXT_MARK = "'"
# The mark itself is among them, so that a program can always take one off.
_FORMULA = re.compile(rf"[=+\-\u2212@#{_TEXT_MARK}]|(true|false)$")
_MONTHS = "january february march april may june july august september october november december"
# The only letters in a number, a date or a time.
_NUMERIC_WORDS = {"e", "t", "z", "a", "p", "am", "pm", "st", "nd", "rd", "th", "sept"} | {
    word for month in _MONTHS.split() for word in (month, month[:3])
}


def csv_cells(values: Iterable[object]) -> str:
    """Part of a line, in which every string stays text."""
    line = io.StringIO()
    csv.writer(line).writerow(_as_text(v) if isinstance(v, str) else v for v in values)
    return line.getvalue().removesuffix(LINE_END)


def _as_text(text: str) -> str:
    folded = unicodedata.normalize("NFKC", text).casefold()
    visible = "".join(filter(str.isprintable, folded)).strip()
    is_numeric = re.search(r"\d", visible) and _NUMERIC_WORDS.issuperset(
        re.findall(r"[^\W\d]+", folded)
    )
    needs_mark = is_numeric or _FORMULA.match(visible) or not text[:1].isprintable()
    return _TEXT_MARK + text if needs_mark else text
