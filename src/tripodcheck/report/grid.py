"""A table as it is printed: its cells formatted, and its columns fitted to the width of a page."""

from collections.abc import Sequence
from dataclasses import dataclass

from tripodcheck.exhibits import Cell, Table
from tripodcheck.report.text import parts

PAGE = 118
"""The width of a page, in digits."""

GUTTER = 2.5
TEXT_WIDTH = 22
SCREEN_ROWS, PAPER_ROWS = 600, 120


@dataclass(frozen=True)
class Column:
    """Each cell is a value and its interval. `width` is in digits."""

    label: str
    numeric: bool
    cells: Sequence[tuple[str, str]]

    def width(self, *, stacked: bool) -> float:
        join = max if stacked else sum
        longest = max(
            (join([len(value), 0.8 * len(ends) + 2 * bool(ends)]) for value, ends in self.cells), default=0
        )
        heading = max(map(len, self.label.split()), default=0)
        return max(heading, longest if self.numeric else min(longest, TEXT_WIDTH)) + GUTTER


@dataclass(frozen=True)
class Grid:
    """Columns that fit across a page. If `stacked`, they do so with each interval under its value."""

    columns: Sequence[Column]
    stacked: bool

    @property
    def rows(self) -> list[tuple[tuple[str, str], ...]]:
        return list(zip(*(column.cells for column in self.columns), strict=True))


def column_cells(table: Table, index: int) -> list[Cell]:
    return [row[index] if index < len(row) else "" for row in table.rows]


def grids(table: Table, most_rows: int, page: float = PAGE) -> list[Grid]:
    """The first rows of a table. One too wide for a page is cut into several, each with the first column."""
    columns = [_column(table, index, most_rows) for index in range(len(table.columns))]
    if sum(column.width(stacked=False) for column in columns) <= page:
        return [Grid(columns, stacked=False)]
    first, *rest = columns
    for pieces in range(1, len(rest) + 1):
        size = -(-len(rest) // pieces)
        groups = [[first, *rest[start : start + size]] for start in range(0, len(rest), size)]
        if size == 1 or all(sum(column.width(stacked=True) for column in group) <= page for group in groups):
            return [Grid(group, stacked=True) for group in groups]
    return [Grid(columns, stacked=True)]


def note(table: Table, most_rows: int, name: str) -> str:
    """The table's own note, and where to find any rows that are not printed."""
    if len(table.rows) <= most_rows:
        return table.note
    shown = f"These are the first {most_rows} of {len(table.rows):,} rows"
    return f"{shown}; tables/{name}.csv has them all (--format tables). {table.note}".strip()


def _column(table: Table, index: int, most_rows: int) -> Column:
    column, cells = table.columns[index], column_cells(table, index)[:most_rows]
    units = [*table.row_units, *[column.unit] * len(cells)]
    printed = [parts(cell, unit) for cell, unit in zip(cells, units, strict=False)]
    figures = any(not isinstance(cell, str) for cell in cells) and (
        column.unit != "text" or bool(table.row_units)
    )
    short = all(len(cell) <= TEXT_WIDTH for cell in cells if isinstance(cell, str))
    return Column(column.label, figures and short, printed)
