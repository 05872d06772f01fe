"""A model's declared repair, learnt from its training patients alone."""

from collections.abc import Callable
from functools import partial

import numpy as np

from tripodcheck.api import MINIMUM
from tripodcheck.stats import logistic, recalibration
from tripodcheck.stats.arrays import Floats

Repair = Callable[[Floats], Floats]
STEPS = 50


def shift(y: Floats, weight: Floats, training_prevalence: float) -> Repair:
    prevalence = float(weight @ y / weight.sum())
    return partial(recalibration.prior_shift, training_prevalence=training_prevalence, prevalence=prevalence)


def regression(y: Floats, weight: Floats, risk: Floats, *, slope: bool) -> Repair | None:
    basis, start = (logistic.line, [0.0, 1.0]) if slope else (logistic.shift, [0.0])
    a, b, *_ = *logistic.fit(basis, logistic.log_odds(risk), y, weight, np.array(start)), 1.0
    return (lambda new: logistic.probability(a + b * logistic.log_odds(new))) if np.isfinite(a + b) else None


def isotonic(y: Floats, weight: Floats, risk: Floats) -> Repair:
    steps = min(STEPS, len(y) // MINIMUM)
    edges = np.unique(np.quantile(risk, np.arange(1, steps) / steps))
    cell = edges.searchsorted(risk, "right")
    cases, totals = (np.bincount(cell, w, len(edges) + 1).astype(float) for w in (weight * y, weight))
    levels = recalibration.isotonic(cases, totals)
    return lambda new: levels[edges.searchsorted(new, "right")]
