"""Finding the table among rows of text: below any title, above any notes, around any blank rows."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

import numpy as np
import pyarrow as pa

from tripodcheck import limits
from tripodcheck.results import Finding, InputFile
from tripodcheck.tables import arrow
from tripodcheck.tables.arrow import Cells
from tripodcheck.tables.column import Column, Lines
from tripodcheck.tables.names import heading_key, tidy
from tripodcheck.tables.numbers import decimal_mark
from tripodcheck.tables.table import Request, Table

Row = tuple[int, Sequence[str]]
"""A line number and the cells that start on it."""

NUMBER = re.compile(r"\s*[+-]?[\d.,]*\d([eE][+-]?\d+)?%?\s*")
BATCH_CELLS = 500_000


def filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell and not cell.isspace())


def find_heading(rows: Sequence[Row], wanted: Sequence[str]) -> tuple[tuple[int, int], int]:
    """How well these rows make a table, and which of them heads it.

    That is the first row with the most wanted names or, with none, the first as full as those below it.
    """
    keys = {heading_key(name) for name in wanted}
    widths = Counter(len(cells) for _, cells in rows if filled(cells) > 1)
    width, regular = widths.most_common(1)[0] if widths else (0, 0)
    named = []
    for _, cells in rows:
        named.append(len(keys.intersection(map(heading_key, set(cells)))) if keys else 0)
        if keys and named[-1] == len(keys):
            break
    if any(named):
        return (max(named), regular), named.index(max(named))
    counts = [filled(cells) if abs(len(cells) - width) <= 1 else 0 for _, cells in rows]
    usual = max(counts, default=0)
    full = [
        place for place, count in enumerate(counts) if count >= max(2, 0.7 * usual) or count == usual - 1 > 1
    ]
    return (0, regular), next(iter(full), next((i for i, row in enumerate(rows) if filled(row[1])), 0))


def read_heading(request: Request, rows: Sequence[Row], place: int) -> list[str]:
    if not rows or not filled(rows[place][1]):
        raise request.refusal("is empty.", "It needs a row of headings, then a row for each patient.")
    headings = [tidy(cell) for cell in rows[place][1]]
    named = {heading_key(name) for name in request.wanted}.intersection(map(heading_key, headings))
    numeric = [heading for heading in headings if NUMBER.fullmatch(heading)]
    if not named and numeric and (request.wanted or any(not text.isdigit() for text in numeric)):
        cause = f"has no row of headings that names its columns in its first {limits.HEADING_ROWS} rows."
        raise request.refusal(cause, "Put the names of the columns above the first patient.")
    return headings


def read_rows(request: Request, headings: list[str], rows: Iterable[Row], how: str, unit: str) -> Table:
    """The table whose body is these rows."""
    chosen = request.chosen(headings)
    findings: list[Finding] = []
    body = _body(request, headings, rows, unit, findings)
    chunks: dict[int, list[Cells]] = {place: [] for place in chosen}
    lines, count = [np.empty(0, np.int32)], 0
    while batch := list(islice(body, max(100, BATCH_CELLS // len(headings)))):
        count += len(batch)
        limits.enforce_shape(request.name, count, len(chosen))
        lines.append(np.array([line for line, _ in batch], np.int32))
        for place, parts in chunks.items():
            parts.append(arrow.from_strings([cells[place] for _, cells in batch]))
    columns = {place: pa.chunked_array(parts, pa.string()) for place, parts in chunks.items()}
    return assemble(request, headings, columns, np.concatenate(lines), how, unit, findings)


def assemble(
    request: Request,
    headings: list[str],
    cells: dict[int, Cells],
    lines: Lines,
    how: str,
    unit: str,
    findings: Sequence[Finding] = (),
) -> Table:
    sample = [
        chunk for column in cells.values() if column.type == pa.string() for chunk in column[:500].chunks
    ]
    mark = decimal_mark(pa.chunked_array(sample, pa.string())) if unit == "line" else ""
    columns = {
        place: Column(headings[place], column, request.name, lines, unit, mark=mark)
        for place, column in cells.items()
    }
    how += ", decimal comma" if mark == "," else ""
    return Table(InputFile(name=request.name, sha256="", read_as=how), headings, columns, lines, findings)


def _body(
    request: Request, headings: list[str], rows: Iterable[Row], unit: str, findings: list[Finding]
) -> Iterator[Row]:
    """Rows as wide as the headings. Blank rows and repeats of the headings go; so do notes, with a finding."""
    width, last = len(headings), headings[-1]
    notes, short, after_gap = [], [], False
    held: list[Row] = []
    for line, cells in chain(rows):
        if not "".join(cells).strip():
            after_gap = True
            continue
        if (
            len(cells) >= width
            and cells[width - 1].strip() == last
            and [*map(tidy, cells[:width])] == headings
        ):
            continue
        if len(cells) > width and filled(cells[width:]):
            cause = f"has {len(cells)} cells on {unit} {line}, but {width} headings."
            raise request.refusal(cause, "Put quotes round any value that holds the separator, such as 0,35.")
        if _is_note(cells, width, after_gap):
            notes.append(line)
            held.append((line, [*cells, *[""] * (width - len(cells))]))
            continue
        yield from (row for row in held if not _is_comment(row[1]))
        del notes[len(notes) - len(held) :]
        notes += [row[0] for row in held if _is_comment(row[1])]
        held, after_gap = [], False
        if len(cells) < width:
            short.append(line)
            cells = [*cells, *[""] * (width - len(cells))]
        yield line, cells
    for found, what in (
        (notes, "read as a note, not a patient"),
        (short, "ended early; the rest was read as blank"),
    ):
        if found:
            text = f"In {request.name}, {len(found):,} of the {unit}s, first {unit} {found[0]}: {what}."
            findings.append(Finding(text=text, warning=found is short))


def _is_note(cells: Sequence[str], width: int, after_gap: bool) -> bool:
    """Words alone in the first cell. Below the last patient they are a note; above, only a comment is."""
    if width < 2 or (len(cells) > 1 and cells[1].strip() and not cells[0].startswith("#")):
        return False
    if filled(cells[1:]):
        return len(cells) < width and _is_comment(cells)
    return not NUMBER.fullmatch(cells[0]) and (after_gap or len(cells) == 1 or " " in cells[0].strip())


def _is_comment(cells: Sequence[str]) -> bool:
    return cells[0].startswith("#")
