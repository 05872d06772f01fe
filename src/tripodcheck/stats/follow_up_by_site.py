"""One censoring curve for a whole cohort is biased if sites differ both in follow-up and in risk."""

from collections.abc import Sequence

import numpy as np

from tripodcheck.stats.arrays import Ints
from tripodcheck.stats.calibration import observed_risk
from tripodcheck.stats.sample import Sample

CLASSES = 8


def _uncensored(site: Sample) -> float:
    """G at the horizon. Unlike the share of known outcomes, it does not rise with the site's events."""
    return float(1 / (site.weight / site.sampling).max()) if site.reaches_horizon else 0


def allowing_for_sites(sample: Sample, sites: Sequence[Ints]) -> Sample:
    """The sample with a curve for each class of sites with like follow-up, if that matters; else as it is.

    It matters if it moves the observed risk by two standard errors and by 5% of itself. Sites are
    classed by their chance of remaining uncensored, and a class must reach the horizon.
    """
    if sample.censoring is None or len(sites) < 2:
        return sample
    ranked = sorted(sites, key=lambda rows: _uncensored(sample.subset(rows)))
    classes: list[Ints] = []
    waiting = np.empty(0, np.intp)
    for members in np.array_split(np.arange(len(ranked)), min(len(ranked), CLASSES)):
        waiting = np.concatenate([waiting, *(ranked[member] for member in members)])
        if sample.subset(waiting).reaches_horizon:
            classes.append(waiting)
            waiting = waiting[:0]
    if len(classes) < 2:
        return sample
    stratified = sample.refitted_within([*classes[:-1], np.r_[classes[-1], waiting]])
    shift = abs(stratified.prevalence - sample.prevalence)
    matters = shift > max(2 * observed_risk(sample).se(sample.design), 0.05 * sample.prevalence)
    return stratified if matters and stratified.reaches_horizon else sample
