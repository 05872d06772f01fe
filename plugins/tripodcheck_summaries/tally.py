"""Estimates for patients who are known only by their number in each cell of a table."""

import math
from typing import Any

import numpy as np

from tripodcheck.api import Estimate, Limits
from tripodcheck.stats.calibration import observed_risk, oe_ratio
from tripodcheck.stats.discrimination import hanley_mcneil_se
from tripodcheck.stats.intervals import critical, stretch, to_scale, wald, wilson
from tripodcheck.stats.sample import Sample
from tripodcheck.stats.statistic import Scale, Statistic

AS_REPORTED, FROM_COUNTS = "as reported", "Hanley-McNeil"
WORST_CASE, CORRELATED = "the largest error that the figures allow", "assumed correlation"
LOPSIDED = 1.5  # where one arm of an interval is this many times the other, the longer one gives the error


def tally(*cells: float) -> Sample:
    """One weighted row a cell, with the event and without it in turn."""
    return Sample(np.resize([1.0, 0.0], len(cells)), np.array(cells, dtype=float))


def with_error(metric: str, value: float, se: float, scale: Scale = "identity", **keys: Any) -> Estimate:
    lower, upper = wald(value, se, scale)
    return Estimate(metric=metric, value=value, lower=lower, upper=upper, se=se, scale=scale, **keys)


def measured(metric: str, statistic: Statistic, sample: Sample, rounding: float = 0, /, **keys: Any) -> Estimate:
    """With the multinomial error of the cells, and that of inputs rounded by up to this share of the value."""
    if not math.isfinite(value := statistic.value):
        return Estimate(metric=metric, value=None, reason=statistic.reason or "it has no finite estimate", **keys)
    filled = sample.sampling > 0
    variance = np.sum(statistic.influence()[filled] ** 2 / sample.sampling[filled]) + (value * rounding) ** 2 / 3
    estimate = with_error(metric, value, math.sqrt(variance), statistic.scale, method=statistic.method, **keys)
    if not statistic.trials:
        return estimate
    lower, upper = wilson(value, statistic.totals[0] / value if value else statistic.totals[1])
    return estimate.model_copy(update={"lower": lower, "upper": upper})


def counts(n: float, events: float, basis: str, derived: str, **keys: Any) -> list[Estimate]:
    """`basis` is that of the two counts, and `derived` that of what follows from them."""
    sample, given = tally(events, n - events), {"n": n, "events": events, "non_events": n - events}
    return [
        *(Estimate(metric=metric, value=count, **keys | {"basis": basis}) for metric, count in given.items()),
        measured("observed_risk", observed_risk(sample), sample, basis=derived, **keys),
    ]


def against_expected(n: float, events: float, risk: float, rounding: float = 0, /, **keys: Any) -> list[Estimate]:
    """O/E and its parts, from a mean predicted risk that may be off by `rounding`."""
    sample = tally(events, n - events)
    return [
        Estimate(metric="mean_risk", value=risk, **keys),
        Estimate(metric="expected_events", value=n * risk, **keys),
        measured("oe_ratio", oe_ratio(sample, np.full(2, risk)), sample, risk and rounding / risk, **keys),
    ]


def error_of(limits: Limits) -> float:
    """The standard error behind a 95% interval."""
    return (limits[1] - limits[0]) / (2 * critical(0.025))


def stated(metric: str, value: float, limits: Limits | None, scale: Scale = "identity", **keys: Any) -> Estimate:
    """A figure as printed, with the error that its interval implies."""
    if limits is None:
        return Estimate(metric=metric, value=value, scale=scale, method=AS_REPORTED, **keys)
    if not stretch(value, scale) or (scale == "log" and limits[0] <= 0):
        scale = "identity"
    se = error_of(limits)  # right for an AUC, whichever scale its interval was symmetric on
    if scale != "logit":
        short, long = sorted(abs(to_scale(end, scale) - to_scale(value, scale)) for end in limits)
        se = error_of((-long if long > LOPSIDED * short else -short, long)) * stretch(value, scale)
    estimate = with_error(metric, value, se, scale, method=AS_REPORTED, **keys)
    return estimate.model_copy(update={"lower": limits[0], "upper": limits[1]})


def area(auc: float, n: float | None, events: float | None, **keys: Any) -> Estimate:
    """An AUC with no printed interval gets Hanley and McNeil's, if there are counts for it."""
    if not (n and events and events < n and 0 < auc < 1):
        return stated("auc", auc, None, "logit", **keys)
    se = hanley_mcneil_se(auc, events, n - events)
    return with_error("auc", auc, se, "logit", method=FROM_COUNTS, **keys)
