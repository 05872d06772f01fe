"""Inverse-probability-of-censoring weights at one horizon, and the effect of having estimated them.

G is the reverse Kaplan-Meier curve, in which tied events leave before the censorings do. An event of either
kind by the horizon weighs 1 / G(T-), a patient followed past it 1 / G(h), and anyone else nothing. If nobody
is followed past the horizon, those event-free on it are controls and weigh 1 / G(h-).
Gerds & Schumacher (2006), Biom J 48:1029; Blanche et al. (2013), Stat Med 32:5381.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tripodcheck.stats.arrays import Flags, Floats, Ints


def _sums_beyond(index: Ints, values: Floats, size: int) -> Floats:
    """For each j below `size`, the sum of the values whose index exceeds j."""
    return np.bincount(index, values, size + 1)[:0:-1].cumsum()[::-1]


@dataclass(frozen=True, eq=False)
class Censoring:
    """`exposed` counts the censoring times at which a row was at risk of being censored."""

    exposed: Ints
    lost: Flags
    on_horizon: Flags
    beyond: Flags
    sampling: Floats

    @classmethod
    def at(cls, horizon: float, time: Floats, had_event: Flags, sampling: Floats) -> "Censoring":
        lost = ~had_event & (time <= horizon)
        exposed = np.searchsorted(np.unique(time[lost]), time) + lost
        return cls(exposed, lost, lost & (time == horizon), time > horizon, sampling)

    def subset(self, rows: Ints | slice) -> "Censoring":
        """The curve refitted on these rows alone."""
        exposed = self.exposed[rows]
        if exposed.max(initial=0) > 8 * len(exposed):  # so that a small group costs little in a large cohort
            exposed = np.unique(exposed, return_inverse=True)[1] + (exposed.min() > 0)
        return Censoring(exposed, self.lost[rows], self.on_horizon[rows], self.beyond[rows], self.sampling[rows])

    @cached_property
    def unknown(self) -> Flags:
        """Rows whose outcome at the horizon is not known."""
        return self.lost if self.beyond.any() else self.lost & ~self.on_horizon

    @property
    def reaches_horizon(self) -> bool:
        """False if the last patient under observation was censored before the horizon."""
        return bool(self.exposed[~self.unknown].max(initial=-1) >= self.exposed[self.unknown].max(initial=0))

    @cached_property
    def _curve(self) -> tuple[Floats, Floats]:
        """At each censoring time, the hazard of censoring and one over the weight that remains after it."""
        size = int(self.exposed.max(initial=0))
        known = self.sampling * ~self.unknown
        remain = _sums_beyond(self.exposed - self.unknown, self.sampling, size)
        lost = np.bincount(self.exposed, self.sampling - known, size + 1)[1:]
        inverse = np.divide(1, remain, out=np.zeros(size), where=remain > 0)
        return lost * inverse / (1 + lost * inverse), inverse

    @cached_property
    def weight(self) -> Floats:
        uncensored = np.r_[1, np.cumprod(1 - self._curve[0])]
        return ~self.unknown / uncensored[self.exposed]

    def correct(self, weighted: Floats) -> Floats:
        """Add to each row's term of a weighted total what the row does to that total through G."""
        hazard, inverse = self._curve
        passed_on = np.r_[0, _sums_beyond(self.exposed, weighted, len(hazard)) * inverse]
        expected = np.cumsum(passed_on * np.r_[0, hazard])
        return weighted + self.sampling * (self.unknown * passed_on[self.exposed] - expected[self.exposed])


@dataclass(frozen=True, eq=False)
class StratifiedCensoring:
    """A curve of its own for each group. A group that is not followed to the horizon weighs nothing."""

    parts: Sequence[tuple[Ints, Censoring]]
    size: int

    @cached_property
    def weight(self) -> Floats:
        weight = np.zeros(self.size)
        for rows, part in self.parts:
            weight[rows] = part.weight * part.reaches_horizon
        return weight

    def correct(self, weighted: Floats) -> Floats:
        corrected = np.zeros(self.size)
        for rows, part in self.parts:
            corrected[rows] = part.correct(weighted[rows])
        return corrected
