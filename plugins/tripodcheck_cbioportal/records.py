"""One study's patients, each as a record in the cohort's terms."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from tripodcheck_cbioportal.clinical import (
    CHANGING,
    COLUMNS,
    FIRST_DIAGNOSIS,
    SURVIVAL,
    UNKNOWN,
    Column,
    time_origin,
)
from tripodcheck_cbioportal.identity import Sites, is_tumour, sample_order, shared_id
from tripodcheck_cbioportal.model import Study, Values
from tripodcheck_cbioportal.molecular import Assays, Flags
from tripodcheck_cbioportal.request import TYPE_KEYS, Request


@dataclass(frozen=True)
class Record:
    """A patient as one study has them. `values` holds only what is known.

    `position` places the first sample among those that other studies have of the patient.
    """

    study: str
    patient: str
    values: Values
    flags: Flags
    sources: set[str]
    position: int
    ever_altered: set[str]

    @property
    def has_survival(self) -> bool:
        return "os_months" in self.values and "os_status" in self.values


def join_flags(flags: Iterable[Flags]) -> Flags:
    """Altered if altered in any; otherwise wild type if tested in any."""
    joined: Flags = {}
    for one in flags:
        joined = one | joined | {column: 1 for column, flag in one.items() if flag}
    return joined


@dataclass
class Reading:
    """A study's records, and what was noticed on the way.

    `types` holds every cancer's names, `used` the attributes behind each column, and `strange` counts the
    values of each attribute that could not be read.
    """

    study: Study
    assays: Assays
    request: Request
    sites: Sites
    records: list[Record] = field(default_factory=list)
    types: set[str] = field(default_factory=set)
    used: dict[str, set[str]] = field(default_factory=dict)
    strange: Counter[str] = field(default_factory=Counter)
    _readings: dict[tuple[str, str], str | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        months = self.study.attributes.get("OS_MONTHS")
        self.time_description = months.description if months else ""
        self.time_origin = time_origin(self.time_description)
        held = {key for _, key in self.request.wanted().keys(self.study.attributes)}
        self._keys = {one.name: [key for key in one.keys.split() if key in held] for one in COLUMNS + SURVIVAL}
        samples: dict[str, list[str]] = {patient: [] for patient in self.study.patients}
        for sample, patient in sorted(self.study.owners.items()):
            if is_tumour(sample, self.study.samples[sample]):
                samples[patient].append(sample)
        for patient, names in sorted(samples.items()):
            own = self.study.patients[patient]
            chosen = [name for name in names if self._selects(own | self.study.samples[name])]
            if chosen or (not names and self._selects(own)):
                self.records.append(self._record(patient, chosen))

    def _cancer(self, values: Values) -> list[str]:
        names = [values[key] for key in TYPE_KEYS if key in values]
        return names or [name for name in [self.study.cancer_type.upper()] if name not in ("", "MIXED")]

    def _selects(self, values: Values) -> bool:
        names = self._cancer(values)
        self.types.update(names)
        return self.request.selects(names)

    def _record(self, patient: str, samples: list[str]) -> Record:
        order = {name: sample_order(name, self.study.samples[name]) for name in samples}
        is_later, number = min(order.values(), default=(False, 0))
        first = [name for name in samples if order[name] == (is_later, number)]
        stated: Values = {}
        for name in reversed(first):
            stated |= self.study.samples[name]
        own = self.study.patients[patient]
        at_start = stated = stated | own
        if is_later and self.time_origin != "sample":
            at_start = own | {key: value for key, value in stated.items() if key == FIRST_DIAGNOSIS}
        patient = shared_id(patient) or patient

        values = {one.name: self._read(one, at_start if one.name in CHANGING else stated) for one in COLUMNS + SURVIVAL}
        values |= {f"@{key}": stated.get(key, "") for key in self.request.attributes}
        values["cancer_type"] = next(iter(self._cancer(stated)), "")
        values["institution"] = self.sites.of(patient, stated)
        values["time_origin"] = self.time_origin if values["os_months"] else ""

        values["sample_type"] = stated.get("SAMPLE_TYPE", "").lower()

        # A recurrence lies in the future of the moment at which survival is predicted.
        counted = samples if self.request.all_samples else first
        flags = join_flags(self.assays.flags.get(name, {}) for name in counted)
        ever = flags if counted == samples else join_flags(self.assays.flags.get(name, {}) for name in samples)
        return Record(
            self.study.id,
            patient,
            {name: value for name, value in values.items() if value},
            flags,
            {self.assays.sources[name] for name in counted if name in self.assays.sources},
            position=number or is_later,
            ever_altered={column for column, flag in ever.items() if flag},
        )

    def _read(self, column: Column, stated: Values) -> str:
        for key in self._keys[column.name]:
            if (text := stated.get(key)) is None:
                continue
            if (column.name, text) not in self._readings:
                self._readings[column.name, text] = "" if UNKNOWN.fullmatch(text) else column.read(text.lower())
            if value := self._readings[column.name, text]:
                self.used.setdefault(column.name, set()).add(key)
                return value
            if value is None:
                self.strange[key] += 1
        return ""
