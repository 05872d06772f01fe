"""Each column that the protocol names, read in its role."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from tripodcheck.errors import InputError, Key, Problem, suggest
from tripodcheck.protocol.data import OutcomeSpec, Stratum
from tripodcheck.protocol.model import Protocol
from tripodcheck.stats.arrays import Flags, Floats, Ints
from tripodcheck.study.join import read_patients
from tripodcheck.study.labels import bands, read_feature, read_groups, read_labels, read_sites
from tripodcheck.study.model import Horizon, Labels, Outcome, Study
from tripodcheck.study.outcome import horizons_of, read_status, read_time
from tripodcheck.study.risks import columns_of, read_risk, risk_columns
from tripodcheck.study.sources import Log, Rows
from tripodcheck.tables.column import Column
from tripodcheck.tables.dates import read_dates
from tripodcheck.tables.names import heading_key, matching, natural

T = TypeVar("T")
ROW_NUMBERS = re.compile(r"unnamed: \d+|__index_level_\d+__|\.\.\.\d+", re.IGNORECASE)


def reserved_columns(protocol: Protocol) -> list[str]:
    """The columns that no pattern of features may match."""
    outcome, weights = protocol.outcome, protocol.weights
    names = [outcome and outcome.column, outcome and outcome.time, protocol.id and protocol.id.column]
    names += [weights and weights.column, weights and weights.strata]
    return [*filter(None, names), *(name for model in protocol.models.values() for name in columns_of(model))]  # type: ignore[list-item]


def wanted_columns(protocol: Protocol) -> list[str]:
    names = [protocol.institution, protocol.date, *(stratum.column for stratum in protocol.case_mix)]
    names += [name for model in protocol.models.values() for name in model.features]
    return [*reserved_columns(protocol), *filter(None, names)]


@dataclass(frozen=True)
class Reader:
    """Reads every row, gaps and all. A side cohort is `lenient`: it needs only the outcome and weights."""

    protocol: Protocol
    spec: OutcomeSpec
    rows: Rows
    log: Log
    lenient: bool

    def study(self) -> Study:
        protocol, note = self.protocol, self.log.note
        outcome, risks = self._outcome(), self._risks()
        institution = self._read(
            ("institution",), protocol.institution, lambda column: read_sites(column, note)
        )
        date = self._read(("date",), protocol.date, read_dates)
        case_mix, numbers = self._case_mix()
        features = self._features()
        self.log.stop_on_problems()
        return Study(
            outcome,
            risks,
            institution=institution,
            date=date,
            case_mix=case_mix,
            numbers=numbers,
            features=features,
        )

    def _read(
        self, key: Key, name: str | None, read: Callable[[Column], T], *, needed: bool = False
    ) -> T | None:
        if name is None or (self.lenient and not needed and name not in self.rows):
            return None
        with self.log.at(*key):
            self._keep_ids_out(key, name)
            values = read(self.rows[name])
            if values is not None and (count := int(_unknown(values).sum())):
                self.log.missing[name] = count
            return values
        return None

    def _keep_ids_out(self, key: Key, name: str) -> None:
        identifier = self.protocol.id
        if identifier and key != ("id",) and heading_key(name) == heading_key(identifier.column):
            raise InputError(Problem(f'column "{name}" identifies patients, so it can have no other role.'))

    def _outcome(self) -> Outcome:
        spec, identifier = self.spec, self.protocol.id
        status = self._read(
            ("outcome",), spec.column, lambda each: read_status(each, spec, self.log.note), needed=True
        )
        time = self._read(("outcome", "time"), spec.time, read_time, needed=True)
        patient = identifier and self._read(
            ("id",), identifier.column, lambda each: read_patients(each, identifier)
        )
        status = np.zeros(len(self.rows), np.int8) if status is None else status
        weight, stratum = self._sampling(status == 1)
        return Outcome(status, time, horizons_of(spec), weight, stratum, patient)

    def _sampling(self, case: Flags) -> tuple[Floats | None, Ints | None]:
        spec = self.protocol.weights
        weight = spec and self._read(("weights",), spec.column, _read_weights)
        if spec is None or weight is None:
            return None, None
        strata = self._read(
            ("weights", "strata"), spec.strata, lambda each: read_labels(each, self.log.note), needed=True
        )
        codes = None if strata is None else strata.codes
        if spec.design == "survey":
            return weight, codes
        return weight, case.astype(np.intp) if codes is None else np.where(codes < 0, -1, 2 * codes + case)

    def _risks(self) -> dict[str, dict[Horizon, Floats]]:
        risks = {}
        for name, model in self.protocol.models.items():
            if model.learner is not None:
                continue
            with self.log.at("models", name):
                read = {
                    horizon: self._read(
                        ("models", name), column, lambda each: read_risk(each, model, name, self.log)
                    )  # noqa: B023
                    for horizon, column in risk_columns(model, horizons_of(self.spec)).items()
                }
                found = {horizon: risk for horizon, risk in read.items() if risk is not None}
                if len(found) == len(read):
                    risks[name] = found
        return risks

    def _case_mix(self) -> tuple[dict[str, Labels], dict[str, Floats]]:
        groups, numbers = {}, {}
        for at, stratum in enumerate(self.protocol.case_mix):
            found = self._read(("case_mix", at), stratum.column, self._stratum_reader(stratum))
            if isinstance(found, Labels):
                groups[stratum.column] = found
            elif found is not None:
                groups[stratum.column], numbers[stratum.column] = bands(found, stratum.cuts), found
        return groups, numbers

    def _stratum_reader(self, stratum: Stratum) -> Callable[[Column], Floats | Labels]:
        return Column.numbers if stratum.cuts else lambda column: read_groups(column, self.log.note)

    def _features(self) -> dict[str, Floats | Labels]:
        names: dict[str, tuple[Key, str]] = {}
        for model, spec in self.protocol.models.items():
            for pattern in spec.features:
                with self.log.at("models", model, "features"):
                    for name in self._expand(pattern):
                        names.setdefault(heading_key(name), (("models", model, "features"), name))
        read = {
            name: self._read(key, name, lambda each: read_feature(each, self.log.note))
            for key, name in names.values()
        }
        return {name: values for name, values in read.items() if values is not None}

    def _expand(self, pattern: str) -> list[str]:
        if "*" not in pattern:
            if matching([pattern], filter(None, (self.spec.column, self.spec.time))):
                raise InputError(
                    Problem(f'"{pattern}" is the outcome, so it cannot predict it.', "Remove it.")
                )
            return [pattern]
        reserved = set(map(heading_key, reserved_columns(self.protocol)))
        free = [
            name
            for name in self.rows.headings
            if heading_key(name) not in reserved and not ROW_NUMBERS.fullmatch(name)
        ]
        if not (found := matching([pattern], free)) and not self.lenient:
            raise InputError(Problem(f'no column fits the pattern "{pattern}".', suggest(pattern, free)))
        return sorted(found, key=natural)


def _read_weights(column: Column) -> Floats:
    weight = column.numbers()
    if (weight < 0).any():
        fix = "A weight is the number of patients that a row stands for."
        raise column.refusal("must hold weights of 0 or more", weight < 0, "are negative", fix)
    return weight


def _unknown(values: object) -> Flags:
    array = values.codes if isinstance(values, Labels) else np.asarray(values)
    return array < 0 if array.dtype.kind == "i" else np.isnan(array)
