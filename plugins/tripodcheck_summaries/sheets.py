"""Reading a summary table: its columns under their usual names, each checked for what it must hold."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tripodcheck.api import DataColumn, DataTable, InputError, Problem, listed, read_table
from tripodcheck.stats.arrays import Flags, Floats
from tripodcheck_summaries.options import Sheet

Names = Mapping[str, Sequence[str]]
"""Our name for a column, and the others that it goes by."""

PATIENTS = ("patients", "size", "count", "total", "n_patients", "participants")
EVENTS = ("n_events", "deaths", "cases", "observed_events")
PREDICTED = ("predicted", "mean_risk", "mean_pred", "predicted_risk", "mean_predicted_risk", "prob_pred")
THRESHOLD = ("thresholds", "raw_threshold", "cutoff", "cut_off", "cutoffs", ".threshold")
SENSITIVITY = ("tpr", "sensitivities", "sens", "true_positive_rate", "recall")
SPECIFICITY = ("specificities", "spec", "tnr")
TOTAL = re.compile(r"(grand )?totals?:?|(all|overall|pooled|combined)\b.*", re.IGNORECASE)
MOST_PATIENTS = 10**10


class DisagreementError(Exception):
    """A table that could be right contradicts the other summaries, so it is set aside. The text says how."""


@dataclass(frozen=True)
class Rows:
    table: DataTable
    names: Names

    @classmethod
    def read(cls, folder: Path, sheet: Sheet, names: Names, most: int) -> "Rows":
        wanted = [each for name in names for each in _spellings(name, names)]
        table = read_table(folder / sheet.file.replace("\\", "/"), wanted, sheet=sheet.sheet, encoding=sheet.encoding)
        if len(table) > most:
            raise InputError(
                Problem(f"{table.file.name} has {len(table):,} rows; the limit for such a table is {most:,}.")
            )
        return cls(table, names)

    @property
    def name(self) -> str:
        return self.table.file.name

    def __contains__(self, name: str) -> bool:
        return any(each in self.table for each in _spellings(name, self.names))

    def __getitem__(self, name: str) -> DataColumn:
        for each in _spellings(name, self.names):
            if each in self.table:
                return self.table[each]
        fix = f'Head it "{name}". The headings are {listed([*filter(None, self.table.headings)])}.'
        raise InputError(Problem(f'there is no column "{name}" in {self.name}.', fix))

    def keep(self, rows: Flags) -> "Rows":
        if not rows.any():
            raise InputError(Problem(f"{self.name} has no row that can be used."))
        return Rows(self.table.take(np.flatnonzero(rows)), self.names)

    def labels(self) -> list[str]:
        return next(iter(self.table.columns.values())).texts()

    def without_total(self) -> "Rows":
        """A row of totals is named as one, and is larger than any other."""
        sizes = np.nan_to_num(self["n"].numbers())
        named = np.array([bool(TOTAL.fullmatch(label)) for label in self.labels()])
        return self.keep(~(named & ((sizes == 0) | (sizes >= sizes[~named].sum())))) if not named.all() else self

    def numbers(self, name: str, low: float, high: float, *, blanks: bool = False) -> Floats:
        """With `blanks`, a gap or an absent column is NaN."""
        if blanks and name not in self:
            return np.full(len(self.table), np.nan)
        column = self[name]
        values = column.fractions()
        if column.name.rstrip(")").endswith("%"):
            values = column.numbers() / 100
        if not blanks:
            self.require(name, ~np.isnan(values), "must have a value in every row", "are blank", "Fill them in.")
        fix = "Correct them." + (" Write a percentage with its % sign." if high == 1 else "")
        rule = f"must hold numbers from {low:,} to {high:,}"
        self.require(name, ~((values < low) | (values > high)), rule, "are outside that range", fix)
        return values

    def shares(self, name: str, *, blanks: bool = False) -> Floats:
        return self.numbers(name, 0, 1, blanks=blanks)

    def counts(self, name: str) -> Floats:
        values = self.numbers(name, 0, MOST_PATIENTS)
        fix = "Give counts. If a point marks thousands, remove it."
        self.require(name, values == np.round(values), "must hold whole numbers", "are not whole", fix)
        return values

    def events(self, sizes: Floats) -> Floats:
        events = self.counts("events")
        fix = "Check that the two columns are not swapped."
        self.require("events", events <= sizes, "cannot be more than the patients", "are more", fix)
        return events

    def require(self, name: str, right: Flags, rule: str, fault: str, fix: str) -> None:
        if not right.all():
            raise self[name].refusal(rule, ~right, fault, fix)

    def whole(self, name: str, rates: Floats, totals: Floats | int, of: str) -> Floats:
        """The counts behind rates. Within its rounding, each rate must be a whole number of its total."""
        found = np.round(rates * totals)
        if (wrong := np.abs(rates * totals - found) > rounding(rates) * totals + 1e-9).any():
            column = self[name]
            raise DisagreementError(
                f'in its column "{column.name}", {wrong.sum():,} of {len(rates):,} rates are no whole number of {of} '
                f"({column.place(wrong)}). They may be of other patients, weighted, smoothed or averaged over folds"
            )
        return found


def _spellings(name: str, names: Names) -> list[str]:
    return [f"{each}{unit}" for each in (name, *names[name]) for unit in ("", " (%)", " %")]


def rounding(values: Floats) -> Floats:
    """The most that each of a column of rates can be off, whether it kept so many decimals or so many figures."""
    decimals = np.full(len(values), 7)  # single precision is no finer
    for places in range(6, 1, -1):
        decimals[np.abs(np.round(values, places) - values) < 1e-12] = places
    magnitude = np.floor(np.log10(np.where(values > 0, values, 1e-9)))
    return 0.5 * 10.0 ** -np.minimum(decimals.max(), (decimals + magnitude).max() - magnitude)
