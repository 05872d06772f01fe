"""Which patients a repair is fitted on, so that nobody is judged on a repair that saw their outcome."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tripodcheck.stats import recalibration
from tripodcheck.stats.arrays import Floats, Ints
from tripodcheck.stats.design import Design
from tripodcheck.stats.recalibration import LOCAL_FOLDS
from tripodcheck.stats.sample import Sample

FOLDS = 10
Scheme = Literal["sites", "periods", "random"]
WORDS: dict[Scheme, str] = {
    "sites": "refitted with each site left out in turn",
    "periods": "fitted on earlier periods and applied to the next (the first is repaired from the rest)",
    "random": f"fitted by {FOLDS}-fold cross-validation, a fallback that cannot show how it will travel",
}


@dataclass(frozen=True)
class Repairs:
    scheme: Scheme
    fit: recalibration.CrossFit
    sample: Sample

    @property
    def description(self) -> str:
        return WORDS[self.scheme]

    def prior_shift(self, risk: Floats, training_prevalence: float) -> Floats:
        """Random folds all share the cohort's prevalence, which is all that this repair takes from it."""
        if self.scheme == "random":
            return recalibration.prior_shift(risk, training_prevalence, self.sample.prevalence)
        return self.fit.prior_shift(risk, training_prevalence)

    def local(self, repaired: Floats, rng: np.random.Generator) -> Floats:
        """Each site with ten events and ten non-events refits the intercept, by cross-validation within it."""
        fit, local = self.fit, repaired.copy()
        cases, controls = (np.bincount(fit.fold, (fit.weight > 0) & (fit.y == y)) for y in (1, 0))
        large = np.minimum(cases, controls) >= 10
        rows = np.flatnonzero(large[fit.fold])
        if len(rows) and not np.isnan(repaired).any():
            site = (np.cumsum(large) - 1)[fit.fold[rows]]
            fold = site * LOCAL_FOLDS + _deal(self.sample.design.subset(rows), len(rows), LOCAL_FOLDS, rng)
            within = recalibration.CrossFit(fit.y[rows], fit.weight[rows], fold, recalibration.others_nearby)
            refitted = within.regression(repaired[rows], slope=False)
            local[rows] = np.where(np.isnan(refitted), repaired[rows], refitted)
        return local


def _deal(design: Design, rows: int, folds: int, rng: np.random.Generator) -> Ints:
    """Random folds that keep each patient whole."""
    if design.patient is None:
        return rng.permutation(rows) % folds
    return (rng.permutation(int(design.patient.max()) + 1) % folds)[design.patient]


def choose_folds(sample: Sample, sites: Sequence[Ints], periods: Sequence[Ints], rng: np.random.Generator) -> Repairs:
    """Held-out sites if there are any, else later periods, else random folds."""
    if len(sites) < 2 and len(periods) < 2:
        fold = _deal(sample.design, len(sample), FOLDS, rng)
        fit = recalibration.CrossFit(sample.y, sample.weight, fold, recalibration.all_others)
        return Repairs("random", fit, sample)
    by_site = len(sites) > 1
    groups, fold = sites if by_site else periods, np.empty(len(sample), np.intp)
    for number, rows in enumerate(groups):
        fold[rows] = number
    training = recalibration.all_others if by_site else recalibration.all_earlier
    fit = recalibration.CrossFit(sample.y, sample.refitted_within(groups).weight, fold, training)
    return Repairs("sites" if by_site else "periods", fit, sample)
