"""Mutates the XML inside an XLSX file, since a changed byte of the archive fails its checksum."""

import re
from collections.abc import Iterator
from random import Random

from load.harness.sample_files import Rows, as_xlsx, unzipped, zipped
from tests.fuzzing.values import HUGE, mutated_bytes, mutated_text

_SHEET, _TEXTS = "xl/worksheets/sheet1.xml", "xl/sharedStrings.xml"
_VALUE = re.compile(rb'(?<==")[^"<>]*(?=")|(?<=>)[^<>]+(?=</)')
_CELL = re.compile(rb"<c\b.*?</c>")
_START_TAG = re.compile(rb"<([\w:]++)[^<>]*+>")
_ATTRIBUTES = [b"r", b"t", b"s", b"ref", b"count", b"uniqueCount", b"si", b"numFmtId", b"x:r"]
_VALUES = [
    *(
        b"A0",
        b"A1",
        b"a1",
        b"$A$1",
        b"XFD1",
        b"A100000",
        b"XFD1048576",
        b"ZZZZZZZ1",
        b"A4294967296",
    ),
    *(b"A1:XFD1048576", b"B2:A1", b"s", b"b", b"d", b"e", b"n", b"str", b"inlineStr", b"14", b"46"),
    *(b"1e308", b"-1e308", b"NaN", b"2024-02-30", b"&#0;", b"&#xD800;", b"&amp;", b"_xD800_"),
    *(b"_x0000_", b"/", b"../x.xml", b"/xl/workbook.xml", b"/xl/styles.xml", b"veryHidden"),
    *(str(number).encode() for number in HUGE),
]
_ELEMENTS = [
    *(b"<c/>", b"<c><v>1</v></c>", b'<c t="s"><v>0</v></c>', b'<c t="e"><v>#N/A</v></c>'),
    *(b'<c s="1"><v>1e18</v></c>', b'<c t="inlineStr"><is><r><t>x</t></r></is></c>', b"<v/>"),
    *(b'<f t="shared" si="0" ref="A1:B2">A1</f>', b"<row/>", b'<row r="99999"/>', b"<si/>"),
    *(b"<![CDATA[7]]>", b"<!-- -->", b"<!DOCTYPE a>", b"<sheetData/>", b"<rPh><t>x</t></rPh>"),
    *(b"<si><x/></si>", b"<si><rPh/></si>", b"<a:b:si/>", b"<a:b:row/>", b"<r><t/></r>", b"<is/>"),
    *(b'<mergeCells count="1"><mergeCell ref="A1:C3"/></mergeCells>', b'<dimension ref="A1"/>'),
    b'<definedNames><definedName name="a">A1</definedName></definedNames>',
    b'<workbookPr date1904="1"/>',
    *(b"<f>A1</f>", b"<c><f>A1</f><v>0</v></c>", b'<row hidden="1"><c><v>1</v></c></row>'),
]
WORDS = [word.decode() for word in _VALUES + _ELEMENTS if len(word) < 60]


def workbook(cells: dict[str, object] | None = None, **sheets: Rows) -> bytes:
    """Without the parts that no reader opens, one of which has the time of day."""
    parts = unzipped(as_xlsx(cells, **sheets))
    return zipped({n: part for n, part in parts.items() if not re.search("docProps|theme", n)})


def with_shared_texts(content: bytes) -> bytes:
    """As Excel saves it: each text stands in a part of its own, and its cell has an index."""
    parts, texts = unzipped(content), list[bytes]()

    def shared(cell: re.Match[bytes]) -> bytes:
        texts.append(b"<si>%b</si>" % cell[1])
        return b't="s"><v>%d</v>' % (len(texts) - 1)

    parts = {n: re.sub(rb't="inlineStr"><is>(.*?)</is>', shared, p) for n, p in parts.items()}
    head = b'<sst count="%d" uniqueCount="%d">' % (len(texts), len(texts))
    return zipped({**parts, _TEXTS: b"".join([head, *texts, b"</sst>"])})


def bombs(content: bytes) -> Iterator[bytes]:
    """Each would take gigabytes, so a mutant that gets past the limits fails the run."""
    parts, sheet = unzipped(content), b"<worksheet><sheetData><row>%b</row></sheetData></worksheet>"
    far = b'<c r="A1"><v>1</v></c><c r="XFD99999"><v>1</v></c>'
    yield zipped({**parts, _SHEET: sheet % far})
    text = b"<sst><si><t>a</t></si><si><t>%b</t></si></sst>" % (b"x" * 1_000_000)
    uses = sheet % (b'<c t="s"><v>%d</v></c>' * 1_500)
    yield zipped({**parts, _TEXTS: text, _SHEET: uses.replace(b"%d", b"1")})
    first = text.replace(b"<si><t>a</t></si>", b"")
    yield zipped({**parts, _TEXTS: first, _SHEET: uses.replace(b"%d", b"0")})


def mutated_workbook(content: bytes, random: Random) -> bytes:
    parts = unzipped(content)
    name = random.choices(list(parts), [{_SHEET: 8, _TEXTS: 4}.get(name, 1) for name in parts])[0]
    match random.randrange(30):
        case 0:
            del parts[name]
        case 1:
            parts[random.choice([name.upper(), mutated_text(name, random)])] = parts[name]
        case 2:
            parts[name] = random.choice(list(parts.values()))
        case 3 | 4 | 5:
            cell = random.choice(_CELL.findall(parts[name]))
            parts[name] = parts[name].replace(cell, _mutated_xml(cell, random))
        case _:
            parts[name] = _mutated_xml(parts[name], random)
    return zipped(parts)


def _mutated_xml(xml: bytes, random: Random) -> bytes:
    # The head of a part says how to read the rest, so it is picked as often.
    near = random.randint(0, random.choice([len(xml), min(len(xml), 600), min(len(xml), 30)]))
    tag, value = _START_TAG.search(xml, near), _VALUE.search(xml, near) or _VALUE.search(xml)
    if not tag or not value:
        return mutated_bytes(xml)
    start, inside = tag.span()
    closing = b"</%b>" % tag[1]
    end = inside if tag[0].endswith(b"/>") else xml.find(closing, inside) + len(closing)
    text = mutated_text(value[0][:100].decode(errors="replace"), random).encode(errors="replace")
    odd = random.choice([text, random.choice(_VALUES)])
    match random.randrange(9):
        case 0:
            return xml[:start] + xml[max(end, inside) :]
        case 1:
            at = random.choice([start, inside])
            return xml[:at] + xml[start:end] + xml[at:]
        case 2:
            return xml[:inside] + random.choice(_ELEMENTS) + xml[inside:]
        case 3:
            name = random.choice(_ATTRIBUTES)
            rest = re.sub(rb' %b="[^"]*"' % name, b"", xml[tag.end(1) : inside])
            return xml[: tag.end(1)] + b' %b="%b"' % (name, odd) + rest + xml[inside:]
        case 4:
            return xml[:start] + mutated_bytes(tag[0]) + xml[inside:]
    return xml[: value.start()] + odd + xml[value.end() :]
