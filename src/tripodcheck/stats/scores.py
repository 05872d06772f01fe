"""Overall accuracy of predicted risks. Graf et al. (1999), Stat Med 18:2529, for censored outcomes."""

import numpy as np

from tripodcheck.stats.arrays import Floats
from tripodcheck.stats.calibration import ONE_CLASS
from tripodcheck.stats.logistic import CLIP
from tripodcheck.stats.sample import Sample
from tripodcheck.stats.statistic import Statistic, ratio


def brier(sample: Sample, risk: Floats) -> Statistic:
    """Mean squared error.

    >>> brier(Sample.binary([1, 0]), np.array([0.5, 0.25])).value
    0.15625
    """
    return Statistic((sample.total((sample.y - risk) ** 2), sample.sampling), ratio)


def brier_skill(sample: Sample, risk: Floats) -> Statistic:
    """One minus the Brier score over that of giving everyone the observed risk; also called IPA."""
    if not sample.both_classes:
        return Statistic.undefined(ONE_CLASS)
    return Statistic(
        (*brier(sample, risk).terms, sample.cases),
        lambda errors, n, cases: 1 - errors / (cases * (1 - cases / n)),
    )


def log_loss(sample: Sample, risk: Floats) -> Statistic:
    """A certain prediction that was wrong counts as a probability of `CLIP`."""
    loss = -np.log(np.maximum(np.abs(1 - sample.y - risk), CLIP))
    return Statistic((sample.total(loss), sample.sampling), ratio)
