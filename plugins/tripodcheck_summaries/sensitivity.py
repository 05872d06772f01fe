"""Whether the pooled AUC of step 2 depends on how it was pooled, and how far the sites' event rates differ."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from scipy import special

from tripodcheck.api import MINIMUM, SITE, Cell, Column, Estimate, Finding, Quantity, StepResult, Table, percent
from tripodcheck.stats.intervals import from_scale, stretch, to_scale, wald
from tripodcheck.stats.pooling import Estimator, Pool
from tripodcheck.stats.statistic import Scale
from tripodcheck_summaries.sites import Site

MOST_LEFT_OUT = 20
Row = tuple[str, Estimate, float | None]
"""How the sites were combined, the result, and I²."""


def examine(sites: Sequence[Site], model: str, estimator: Estimator, fewest: int) -> StepResult:
    """`fewest` is the number of events, and of non-events, that a site needs to be pooled."""
    keys: dict[str, Any] = {"model": model, "by": SITE, "basis": "reconstructed"}
    large = [site for site in sites if min(site.events, site.n - site.events) >= fewest and site.n >= MINIMUM]
    aucs = {site: auc for site in large if (auc := site.area()) and auc.se and 0 < (auc.value or 0) < 1}
    if len(aucs) < 2:
        return StepResult()
    rows = [*_means(list(aucs), keys), *_pools(aucs, estimator, keys)]
    estimates = [estimate for _, estimate, _ in rows]
    estimates += [
        Estimate(metric=f"{each.metric}_i2", value=i2, level=each.level, **keys)
        for _, each, i2 in rows
        if i2 is not None
    ]
    return StepResult(estimates=estimates, tables=[_table(rows)]) + _event_rates(list(aucs), sites, estimator)


def _means(sites: Sequence[Site], keys: dict[str, Any]) -> Iterator[Row]:
    second = sorted(site.events for site in sites)[-2]
    for metric, name, weights in (
        ("auc_mean", "Plain mean", [1.0 for _ in sites]),
        ("auc_mean_by_events", "Mean weighted by events", [site.events for site in sites]),
        ("auc_mean_by_pairs", "Mean weighted by pairs", [site.pairs for site in sites]),
        (
            "auc_mean_two_largest",
            "The same, of the two with most events",
            [s.pairs * (s.events >= second) for s in sites],
        ),
    ):
        value = float(np.average([site.auc or 0 for site in sites], weights=weights))
        yield name, Estimate(metric=metric, value=value, **keys), None


def _pools(aucs: dict[Site, Estimate], estimator: Estimator, keys: dict[str, Any]) -> Iterator[Row]:
    def pooled(name: str, metric: str, scale: Scale, without: Site | None = None) -> Row:
        kept = [(auc.value or 0, auc.se or 0) for site, auc in aucs.items() if site != without]
        effects, errors = np.array([(to_scale(x, scale), se / stretch(x, scale)) for x, se in kept]).T
        pool = Pool(effects, errors**2, estimator)
        lower, upper, low, high = (
            from_scale(x, scale) for x in (*wald(pool.mean, pool.se), *pool.prediction_interval())
        )
        found = {
            "value": from_scale(pool.mean, scale),
            "lower": lower,
            "upper": upper,
            "prediction_interval": (low, high),
        }
        level = without.name if without else None
        return name, Estimate(metric=metric, level=level, method="random effects", **found, **keys), pool.i2

    yield pooled("Random effects, logit scale", "auc_pooled", "logit")
    yield pooled("Random effects, AUC scale", "auc_pooled_untransformed", "identity")
    for site in aucs if 2 < len(aucs) <= MOST_LEFT_OUT else ():
        yield pooled(f"Logit scale, without {site.name}", "auc_pooled", "logit", site)


def _table(rows: Sequence[Row]) -> Table:
    cells: list[list[Cell]] = [
        [name, estimate.quantity, Quantity(value=None, lower=low, upper=high), i2]
        for name, estimate, i2 in rows
        for low, high in [estimate.prediction_interval or (None, None)]
    ]
    return Table(
        id="pooling-sensitivity",
        title="The sites' AUCs, combined in other ways",
        columns=[
            Column(label="Method", unit="text"),
            *(Column(label=name, unit="fine") for name in ("AUC", "A new site")),
            Column(label="I²", unit="percent"),
        ],
        rows=cells,
        note="Intervals here are the ordinary ones, which papers often print and which are too narrow with few sites. "
        "Pairs are the weights that the overall AUC gives.",
        detail=True,
    )


def _event_rates(pooled: Sequence[Site], sites: Sequence[Site], estimator: Estimator) -> StepResult:
    """I² over the pooled sites, and Pearson's test of those and the rest taken together."""
    n, events = np.array([(site.n, site.events) for site in pooled]).T
    rates = events / n
    i2 = Pool(special.logit(rates), 1 / (events * (1 - rates)), estimator).i2
    if rest := sum(site.n for site in sites) - n.sum():
        n, events = np.r_[n, rest], np.r_[events, sum(site.events for site in sites) - events.sum()]
    rate, df = events.sum() / n.sum(), len(n) - 1
    chi2 = float(np.sum((events - n * rate) ** 2 / (n * rate * (1 - rate))))
    text = (
        f"The event rate runs from {percent(rates.min())} to {percent(rates.max())} in the pooled sites "
        f"(I² {i2:.0%}; χ² {chi2:.1f} on {df} degrees of freedom{', with the others as one group' if rest else ''})."
    )
    keys: dict[str, Any] = {"by": SITE, "basis": "reconstructed"}
    estimates = [
        Estimate(metric="observed_risk_i2", value=i2, **keys),
        Estimate(metric="observed_risk_chi2", value=chi2, df=df, p=special.chdtrc(df, chi2), **keys),
    ]
    return StepResult(estimates=estimates, findings=[Finding(text=text)])
