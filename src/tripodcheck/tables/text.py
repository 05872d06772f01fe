"""CSV, TSV and their kin. Arrow reads a regular body quickly; the `csv` module reads any other."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from tripodcheck import limits
from tripodcheck.tables import arrow, grid
from tripodcheck.tables.grid import Row
from tripodcheck.tables.table import Request, Table

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
HEAD_BYTES = 2_000_000


def read_text(data: bytes, request: Request) -> Table:
    data, encoding = _as_utf8(data, request)
    heads = {separator: _head(data, separator) for separator in SEPARATORS}
    found = {separator: grid.find_heading(rows, request.wanted) for separator, rows in heads.items()}
    separator = max(
        found, key=lambda each: (found[each][0][0], each != " " and found[each][0][1] > 1, found[each][0][1])
    )
    head, place = heads[separator], found[separator][1]
    headings = grid.read_heading(request, head, place)
    start = head[place + 1][0] if place + 1 < len(head) else None
    body = _offset(data, start) if start else len(data)
    if _has_row_names(data[body : body + 20], head[place + 1 :], len(headings), separator):
        headings.insert(0, "")
    how = f"text, {encoding}, separated by {SEPARATORS[separator]}"
    how += f", headings on line {head[place][0]}" if place else ""
    heading = data[_offset(data, head[place][0]) : body].strip()
    table = _read_regular(request, data, body, start or 0, heading, headings, separator, how)
    if table is None:
        rows = _checked_rows(request, data, body, start or 0, separator, len(headings))
        table = grid.read_rows(request, headings, rows, how, "line")
    if heading.startswith(b'"') and heading.endswith(b'"') and b'"NA"' not in data:
        # R quotes all text, so its bare NA is never a name
        columns = {at: replace(column, missing=frozenset({"na"})) for at, column in table.columns.items()}
        return replace(table, columns=columns)
    return table


def _as_utf8(data: bytes, request: Request) -> tuple[bytes, str]:
    encoding = request.encoding or chardet.detect(data, prefer_superset=False)["encoding"]
    if encoding is None:
        raise request.refusal("is not a table in a format that tripodcheck reads.", "Save it as CSV.")
    try:
        name = codecs.lookup(encoding).name
        if name not in ("ascii", "utf-8") or not data.isascii():
            data = data.decode("utf-8" if name == "ascii" else name).encode()
    except (LookupError, UnicodeError) as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        fix = "Name its `encoding` beside the `file`, such as `windows-1252`, or save it as UTF-8."
        raise request.refusal(f"cannot be read as {encoding} on line {line}.", fix) from None
    return data.removeprefix(codecs.BOM_UTF8).removesuffix(b"\x1a"), name


def _lines(data: bytes, offset: int = 0) -> io.TextIOWrapper:
    stream = io.BytesIO(data)
    stream.seek(offset)
    return io.TextIOWrapper(stream, encoding="utf-8", errors="ignore", newline="")


def _offset(data: bytes, line: int) -> int:
    """Where a line starts."""
    return sum(len(text.encode()) for text in islice(_lines(data), line - 1))


def _head(data: bytes, separator: str) -> list[Row]:
    reader = csv.reader(_lines(data[:HEAD_BYTES]), delimiter=separator, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    try:
        for cells in islice(reader, limits.HEADING_ROWS + 1):
            rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error:
        rows.append((line, []))
    return rows


def _has_row_names(start: bytes, rows: list[Row], width: int, separator: str) -> bool:
    """R's `write.table` gives the row names no heading. One comma too many is more likely a decimal."""
    body = [cells for _, cells in rows if grid.filled(cells)]
    longer = all(len(cells) == width + 1 for cells in body) and any(cells[-1].strip() for cells in body)
    return longer and (separator != "," or start.startswith(b'"1",'))


def _checked_rows(
    request: Request, data: bytes, offset: int, start: int, separator: str, width: int
) -> Iterator[Row]:
    padded = re.compile(rf'(?<=") +(?={re.escape(separator)}|\r?$)')
    lines = (
        padded.sub("", text) if '" ' in text and separator != " " else text for text in _lines(data, offset)
    )
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = start
    cells: list[str] = []
    try:
        for cells in reader:
            yield line, cells
            line = start + reader.line_num
    except csv.Error:
        cause = f"has a quotation mark that is not closed, or an overlong cell, on line {line}."
        raise request.refusal(cause, 'Close it. Inside quotes, write " as "".') from None
    if 1 < len(cells) < width and not data.endswith((b"\n", b"\r")):
        raise request.refusal(
            f"stops in the middle of line {line - 1}.", "It may have been cut short: export it again."
        )


def _read_regular(
    request: Request,
    data: bytes,
    offset: int,
    start: int,
    heading: bytes,
    headings: list[str],
    separator: str,
    how: str,
) -> Table | None:
    """The table, if each line below the headings is one whole row of it."""
    chosen = request.chosen(headings)
    end = len(data)
    while end > offset and data[end - 1] in b"\r\n":
        end -= 1
    count = data.count(b"\n", offset, end) + 1
    limits.enforce_shape(request.name, count, len(chosen))
    spaced_quote = data.find(b'"', offset) >= 0 and f'{separator} "'.encode() in data
    if not chosen or separator == " " or spaced_quote or data.find(heading, offset) >= 0:
        return None
    names = [str(place) for place in range(len(headings))]
    try:
        read = pyarrow.csv.read_csv(
            pa.BufferReader(pa.py_buffer(data)[offset:end]),
            pyarrow.csv.ReadOptions(column_names=names, block_size=max(1 << 22, 2000 * len(names))),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(
                include_columns=[names[place] for place in chosen],
                column_types={names[place]: pa.string() for place in chosen},
                null_values=[""],
                strings_can_be_null=True,
                check_utf8=False,
            ),
        )
    except pa.ArrowInvalid:
        return None
    known = np.zeros(read.num_rows, np.int32)
    for column in read.columns:
        known += arrow.flags(pc.is_valid(column)) if column.null_count else 1
    if read.num_rows != count or known.min() == 0 or known[-1] == 1 or _has_blank_row(read.column(0)):
        return None
    lines = np.arange(start, start + count, dtype=np.int32)
    return grid.assemble(request, headings, dict(zip(chosen, read.columns, strict=True)), lines, how, "line")


def _has_blank_row(cells: arrow.Cells) -> bool:
    return bool(arrow.flags(pc.ascii_is_space(cells)).any())
