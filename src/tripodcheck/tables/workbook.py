"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from itertools import islice
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tripodcheck import limits
from tripodcheck.errors import suggest
from tripodcheck.tables import grid
from tripodcheck.tables.grid import Row
from tripodcheck.tables.names import listed, places
from tripodcheck.tables.table import Request, Table

CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')


def read_workbook(data: bytes, request: Request) -> Table:
    if data.startswith(b"PK"):
        _enforce_size(data, request)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = {name: book.get_sheet_by_name(name) for name in _candidates(book, request)}
    heads = {name: list(islice(_rows(sheet), limits.HEADING_ROWS)) for name, sheet in sheets.items()}
    found = {name: grid.find_heading(rows, request.wanted) for name, rows in heads.items()}
    scores = {name: (named, regular > 1) for name, ((named, regular), _) in found.items()}
    name, *rivals = (name for name in scores if scores[name] == max(scores.values()))
    if rivals and (scores[name][0] or (scores[name][1] and not request.wanted)):
        cause = f"has several sheets that could be the table: {listed([name, *rivals])}."
        raise request.refusal(cause, "Name one with `sheet` beside the `file` (for `init`, `--sheet`).")
    place = found[name][1]
    headings = grid.read_heading(request, heads[name], place)
    how = f'workbook, sheet "{name}"' + (f", headings on row {heads[name][place][0]}" if place else "")
    return grid.read_rows(request, headings, islice(_rows(sheets[name]), place + 1, None), how, "row")


def _candidates(book: CalamineWorkbook, request: Request) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if request.sheet is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible] or names
    if found := places(request.sheet, names):
        return [names[found[0]]]
    raise request.refusal(f'has no sheet "{request.sheet}".', suggest(request.sheet, names))


def _rows(sheet: Any) -> Iterator[Row]:
    if sheet.start is not None:
        for line, cells in enumerate(sheet.iter_rows(), start=1):
            yield line, [_text(cell) for cell in cells]


def _text(cell: object) -> str:
    if not isinstance(cell, float):
        return str(cell)
    return str(int(cell)) if cell.is_integer() else repr(cell)


def _enforce_size(data: bytes, request: Request) -> None:
    """A sheet is held as a full rectangle, so one stray cell in a far corner would fill the memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size = sum(member.file_size for member in archive.infolist())
        limits.enforce(request.name, size, limits.unpacked(len(data)), "bytes once unpacked")
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                letters, rows = set(), 0
                for cell in CELL.finditer(archive.read(name)):
                    letters.add(cell[1])
                    rows = max(rows, int(cell[2]))
                columns = max(map(_column_number, letters), default=0)
                limits.enforce(request.name, rows * columns, limits.SHEET_CELLS, "cells up to a sheet's last")


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
