"""Who each row is, and the joining of files on that."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tripodcheck.errors import InputError, Problem
from tripodcheck.protocol.data import Identifier
from tripodcheck.stats.arrays import Flags, Ints
from tripodcheck.study.sources import Log, Rows
from tripodcheck.tables import arrow
from tripodcheck.tables.arrow import Cells
from tripodcheck.tables.column import Column
from tripodcheck.tables.table import Table

REPEATS = "Remove the extra rows or, if a patient can have several (admissions, say), write `id: {{column: {}, repeated: true}}`."


def identifiers(column: Column) -> Cells:
    """Ids are text: 007 is not 7, and a is not A."""
    cells = pc.utf8_trim_whitespace(column.strings)
    unknown = {form for word in column.unknown() for form in (word, word.upper(), word.title())} - {
        "Na",
        "Nan",
        "Nat",
    }
    return arrow.blanked(cells, arrow.among(cells, {*unknown, "NaN"}))


def repeats(cells: Cells) -> Flags:
    """The rows whose id is on an earlier row too."""
    codes, _ = arrow.encode(cells)
    return (codes >= 0) & (codes <= np.maximum.accumulate(np.append(-1, codes[:-1])))


def read_patients(column: Column, spec: Identifier) -> Ints | None:
    """Who each row is, if patients repeat."""
    cells = identifiers(column)
    again = repeats(cells)
    if not again.any():
        return None
    if not spec.repeated:
        raise column.refusal(
            "must name each patient once", again, "are on an earlier row too", REPEATS.format(spec.column)
        )
    if cells.null_count:
        blank = arrow.flags(pc.is_null(cells))
        raise column.refusal(
            "must say who each row is, as patients repeat", blank, "are blank", "Fill them in."
        )
    codes, found = arrow.encode(cells)
    return (arrow.to_numpy(pc.rank(found), np.int64, 0) - 1)[codes]


def join(tables: Sequence[Table], kept: Sequence[Flags], spec: Identifier, outcome: str, log: Log) -> Rows:
    """One row for each row of the leading file: that in which ids repeat, or else that with the outcome."""
    ids = [identifiers(table[spec.column]) for table in tables]
    eligible = [arrow.blanked(cells, ~keep) for cells, keep in zip(ids, kept, strict=True)]
    again = [repeats(cells) for cells in eligible]
    lead = max(range(len(tables)), key=lambda at: (again[at].any(), outcome in tables[at]))
    rows = np.flatnonzero(kept[lead])
    log.exclude("not selected by `where`", len(tables[lead]) - len(rows))
    joined, absent = [tables[lead].take(rows)], {}
    for at, table in enumerate(tables):
        if at == lead:
            continue
        if again[at].any():
            fix = "Ids may repeat in one file only, or rows cannot be paired."
            raise table[spec.column].refusal(
                "must name each patient once", again[at], "are on an earlier row too", fix
            )
        match = _find(ids[lead], eligible[at])[rows]
        spare = kept[at] & (_find(ids[at], ids[lead]) < 0)
        _require_same_spelling(joined[0][spec.column], match < 0, table[spec.column], spare)
        log.exclude(f"in {table.file.name} but not in {tables[lead].file.name}", spare.sum())
        part = "the rows selected from " if not kept[at].all() else ""
        absent[f"not in {part}{table.file.name}"] = match < 0
        if (match < 0).any():
            log.note(
                f"{(match < 0).sum():,} rows of {tables[lead].file.name} have no match in {part}{table.file.name}."
            )
        key = table[spec.column]
        others = {place: column for place, column in table.columns.items() if column is not key}
        joined.append(replace(table, columns=others).take(match))
    return Rows(joined, absent)


def _find(cells: Cells, among: Cells) -> Ints:
    return arrow.to_numpy(pc.index_in(cells, value_set=arrow.whole(among), skip_nulls=True), np.int64, -1)


def _require_same_spelling(left: Column, unmatched: Flags, right: Column, spare: Flags) -> None:
    """A spreadsheet that turned 007 into 7 must not cost those patients their place."""
    loose = [
        pc.replace_substring_regex(pc.utf8_lower(arrow.blanked(identifiers(column), ~rows)), r"^0+|\.0+$", "")
        for column, rows in ((left, unmatched), (right, spare))
    ]
    near = _find(pc.cast(loose[0], pa.string()), loose[1]) >= 0
    if near.any():
        fault = f"are in {right.file} only with other leading zeros, decimals or capitals"
        raise left.refusal("must be written alike in each file", near, fault, "Export the ids as text.")
    if unmatched.all():
        cause = f'no value of "{left.name}" in {left.file} is also in {right.file}.'
        raise InputError(
            Problem(cause, "Files are joined side by side. To add patients, put them in one file.")
        )
