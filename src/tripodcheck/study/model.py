"""The patients of one cohort, as arrays of equal length."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tripodcheck.results import Finding, Flow, InputFile
from tripodcheck.stats.arrays import Floats, Ints
from tripodcheck.stats.censoring import Censoring
from tripodcheck.stats.design import Design
from tripodcheck.stats.sample import Sample

Horizon = float | None
"""None for a binary outcome."""


@dataclass(frozen=True)
class Labels:
    """A column of text: `names[codes[i]]`, or unknown where the code is -1. Every name is in use."""

    codes: Ints
    names: tuple[str, ...]

    def __iter__(self) -> Iterator[str]:
        """The label of each row that has one."""
        return (self.names[code] for code in self.codes if code >= 0)


@dataclass(frozen=True)
class Outcome:
    """`status` is 0 for no event or censored, 1 for the event and 2 for a competing event.

    `horizons` starts with the primary one. `weight` holds sampling weights, `stratum` the sampling stratum
    and `patient` who each row is when patients repeat; both count from 0.
    """

    status: NDArray[np.int8]
    time: Floats | None = None
    horizons: tuple[Horizon, ...] = (None,)
    weight: Floats | None = None
    stratum: Ints | None = None
    patient: Ints | None = None

    def at(self, horizon: Horizon) -> Sample:
        """Who had the event by the horizon, with the weights that allow for censoring and sampling."""
        sampling = np.ones(len(self.status)) if self.weight is None else self.weight
        design = Design.of(sampling, self.patient, self.stratum)
        if self.time is None or horizon is None:
            return Sample((self.status == 1) * 1.0, sampling, design)
        censoring = Censoring.at(horizon, self.time, self.status > 0, sampling)
        y = ((self.status == 1) & (self.time <= horizon)) * 1.0
        return Sample(y, sampling, design, censoring if censoring.unknown.any() else None)


@dataclass(frozen=True)
class Study:
    """Rows are in an order that depends on their values alone, so the file's order changes no result.

    `risks[model][horizon]` is the probability of the event. `case_mix` holds each declared column as
    strata, and `numbers` those that were cut into bands, as they were before. `features` holds the columns
    that learners use, and `repaired` the risks of a model whose repair was fitted with it. An unknown number
    is NaN and an unknown date NaT. `identity` hashes each id, to notice a patient who is in two cohorts.
    """

    outcome: Outcome
    risks: Mapping[str, Mapping[Horizon, Floats]]
    repaired: Mapping[str, Mapping[Horizon, Floats]] = field(default_factory=dict)
    institution: Labels | None = None
    date: NDArray[np.datetime64] | None = None
    case_mix: Mapping[str, Labels] = field(default_factory=dict)
    numbers: Mapping[str, Floats] = field(default_factory=dict)
    features: Mapping[str, Floats | Labels] = field(default_factory=dict)
    identity: NDArray[np.uint64] | None = None
    cohorts: Mapping[str, "Study"] = field(default_factory=dict)
    flow: Flow | None = None
    files: tuple[InputFile, ...] = ()
    findings: tuple[Finding, ...] = ()

    def __len__(self) -> int:
        return len(self.outcome.status)
