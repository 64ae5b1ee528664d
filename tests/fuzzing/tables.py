"""Seeds and mutations for what rosters and decks share: CSV, JSON and XLSX."""

import csv
import io
import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from random import Random

from load.harness.sample_files import Rows, as_csv, as_json, as_objects
from tests.fuzzing import workbooks
from tests.fuzzing.values import TEXTS, mutate_tree, mutated_bytes, mutated_text
from titlebout_engine.files import FileLayout

_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_SEPARATORS = ",,,;\t| :"
_SYNTAX = ["sep=;\n", "\r\n", '""', '"format": 2,', "\\ud800", "\\u0000", "null", "//\n", "%PDF-"]


def seeds_of(rows: Rows, kind: FileLayout) -> Iterator[bytes]:
    titled = [["Our club"], [], *rows]
    yield as_csv(rows)
    yield as_csv(titled, "utf-16", delimiter="\t")
    yield b"sep=;\r\n" + as_csv(titled, "cp1252", delimiter=";", quoting=csv.QUOTE_ALL)
    yield as_json({"format": 1, kind.list_key: as_objects(rows)})
    yield workbooks.with_shared_texts(workbooks.workbook(Main=rows))
    extras = {"A1": date(1975, 10, 1), "A2": timedelta(minutes=3), "B2": None}
    yield workbooks.workbook(dict(extras), Notes=[["A note"]], Main=titled)


def words_of(kind: FileLayout) -> list[str]:
    columns = [
        column for layout in (*kind.table_columns, kind.message_columns) for column in layout
    ]
    headings = {name for column in columns for name in (column.heading, *column.aliases)}
    texts = [text for text in TEXTS if len(text) < 10 and text != "\ud800"]
    return [*sorted(headings), kind.list_key, kind.item_key, *_SYNTAX, *texts, *workbooks.WORDS]


def mutated(content: bytes, random: Random) -> bytes:
    """Mostly within the file's structure; by its bytes when earlier mutations have broken that."""
    if random.random() < 0.85:
        with suppress(Exception):
            if content.startswith(b"PK"):
                return workbooks.mutated_workbook(content, random)
            if content.startswith((b"{", b"[")):
                mutate_tree(document := json.loads(content), random)
                return as_json(document)
            return _mutated_csv(content.decode(), random)
    return mutated_bytes(content)


def _mutated_csv(text: str, random: Random) -> bytes:
    rows = list(csv.reader(io.StringIO(text), delimiter=max(_SEPARATORS[:-2], key=text.count)))
    row = random.choice([rows[0], *random.choices(rows, k=3)])
    # Most cells are numbers, and more can go wrong with a text.
    (column,) = random.choices(range(len(row)), [1 if cell.isdigit() else 5 for cell in row])
    match random.randrange(10):
        case 0:
            rows.insert(random.randint(0, len(rows)), row[: random.choice([column, len(row)])])
        case 1:
            rows.remove(row)
        case 2:
            rows = [each[:column] + each[column + 1 :] for each in rows]
        case 3:
            rows = [each + each[column : column + 1] for each in rows]
        case 4:
            return as_csv(rows, random.choice(_ENCODINGS), delimiter=random.choice(_SEPARATORS))
        case _:
            row[column] = mutated_text(row[column], random)
    return as_csv(rows)
