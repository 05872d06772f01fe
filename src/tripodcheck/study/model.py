"""The patients of one cohort, as arrays of equal length."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tripodcheck.results import Finding, Flow, InputFile
from tripodcheck.stats.arrays import Floats, Ints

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


@dataclass(frozen=True)
class Study:
    """Rows are in an order that depends on their values alone, so the file's order changes no result.

    `risks[model][horizon]` is the probability of the event. `case_mix` holds each declared column as
    strata, and `numbers` those that were cut into bands, as they were before. `features` holds the columns
    that learners use. An unknown number is NaN and an unknown date NaT.
    """

    outcome: Outcome
    risks: Mapping[str, Mapping[Horizon, Floats]]
    institution: Labels | None = None
    date: NDArray[np.datetime64] | None = None
    case_mix: Mapping[str, Labels] = field(default_factory=dict)
    numbers: Mapping[str, Floats] = field(default_factory=dict)
    features: Mapping[str, Floats | Labels] = field(default_factory=dict)
    cohorts: Mapping[str, "Study"] = field(default_factory=dict)
    flow: Flow | None = None
    files: tuple[InputFile, ...] = ()
    findings: tuple[Finding, ...] = ()

    def __len__(self) -> int:
        return len(self.outcome.status)
