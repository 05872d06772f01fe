"""The rows of one cohort: its files read, filtered and joined."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np

from tripodcheck.errors import InputError, Key, Problem, suggest
from tripodcheck.protocol.data import DataFile
from tripodcheck.results import Exclusion, Finding
from tripodcheck.stats.arrays import Flags
from tripodcheck.study.labels import code_key
from tripodcheck.tables.column import Column
from tripodcheck.tables.names import fold, listed
from tripodcheck.tables.read import read_file
from tripodcheck.tables.table import Request, Table


@dataclass
class Log:
    """What was met on the way from files to patients. Problems are gathered, to be reported together."""

    problems: list[Problem] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    excluded: list[Exclusion] = field(default_factory=list)
    missing: dict[str, int] = field(default_factory=dict)

    @contextmanager
    def at(self, *key: str | int) -> Iterator[None]:
        """Bad input in this block is put down to a key of the protocol, and the work goes on after it."""
        try:
            yield
        except InputError as error:
            self.problems += [replace(problem, key=problem.key or key) for problem in error.problems]

    def stop_on_problems(self) -> None:
        if self.problems:
            raise InputError(*dict.fromkeys(self.problems))

    def note(self, text: str, *, warning: bool = False) -> None:
        self.findings.append(Finding(text=text, warning=warning))

    def exclude(self, reason: str, rows: int) -> None:
        if rows:
            self.excluded.append(Exclusion(reason=reason, rows=int(rows)))


@dataclass(frozen=True)
class Rows:
    """Tables whose rows line up. `absent` marks, by reason, the rows that a joined file does not have."""

    tables: Sequence[Table]
    absent: dict[str, Flags] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.tables[0])

    def __contains__(self, name: str) -> bool:
        return any(name in table for table in self.tables)

    @property
    def headings(self) -> list[str]:
        return [heading for table in self.tables for heading in table.headings if heading]

    def __getitem__(self, name: str) -> Column:
        found = [table[name] for table in self.tables if name in table]
        if not found:
            files = " or ".join(table.file.name for table in self.tables)
            raise InputError(
                Problem(f'there is no column "{name}" in {files}.', suggest(name, self.headings))
            )
        for other in found[1:]:
            _require_agreement(found[0], other)
        return min(found, key=lambda column: column.cells.null_count)


def open_file(spec: DataFile, folder: Path, wanted: Sequence[str]) -> Table:
    name = spec.file.replace("\\", "/")
    request = Request(Path(name).name, [*wanted, *spec.where], False, spec.sheet, spec.encoding)
    return with_conventions(read_file(folder / name, request), spec)


def with_conventions(table: Table, spec: DataFile) -> Table:
    missing, present = frozenset(map(fold, spec.missing)), frozenset(map(fold, spec.not_missing))
    columns = {
        place: replace(
            column, missing=column.missing - present | missing, present=present, date_order=spec.date_order
        )
        for place, column in table.columns.items()
    }
    return replace(table, columns=columns)


def selected(table: Table, spec: DataFile, key: Key, log: Log) -> Flags:
    """The rows that `where` keeps."""
    kept = np.ones(len(table), bool)
    for name, values in spec.where.items():
        with log.at(*key, "where", name):
            kept &= _holding(table[name], values)
    if not kept.any():
        log.problems.append(
            Problem(f"no row of {table.file.name} meets every condition.", key=(*key, "where"))
        )
    return kept


def _holding(column: Column, values: Sequence[str]) -> Flags:
    codes, texts = column.distinct(unknown=("",))
    kept = np.zeros(len(texts) + 1, bool)
    for value in values:
        for key in (fold, code_key):
            hits = [key(value) in (key(text), key(column.labels.get(text, text))) for text in texts]
            if any(hits):
                break
        else:
            fix = suggest(value, texts) if len(texts) <= min(50, len(column) / 10) else ""
            raise InputError(
                Problem(f'column "{column.name}" of {column.file} never holds {listed([value])}.', fix)
            )
        kept[:-1] |= hits
    return kept[codes]


def _require_agreement(first: Column, second: Column) -> None:
    keys: dict[str, int] = {}
    sides = []
    for column in (first, second):
        codes, texts = column.distinct()
        sides.append(np.array([*(keys.setdefault(code_key(text), len(keys)) for text in texts), -1])[codes])
    differs = (sides[0] != sides[1]) & (sides[0] >= 0) & (sides[1] >= 0)
    if differs.any():
        fault = f"are not as in {second.file}"
        raise first.refusal(
            "is in two files, which disagree", differs, fault, "Rename or remove one of them."
        )
