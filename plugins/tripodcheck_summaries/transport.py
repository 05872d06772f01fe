"""Every operating point, carried to the event rate of each of the largest sites."""

from typing import Any

from tripodcheck.api import SITE, Cell, Column, Context, Estimate, StepResult, Table, percent
from tripodcheck.stats.utility import post_test

MOST_SITES = 8
MOST_POINTS = 5


def transport(ctx: Context) -> StepResult:
    """Step 7 does this for its leading threshold, with intervals."""
    thresholds = sorted({e.threshold for e in ctx.estimates if e.metric == "sensitivity" and e.threshold})
    ratios = {
        t: (positive, negative)
        for t in thresholds
        if (positive := ctx.value("positive_likelihood_ratio", threshold=t)) is not None
        and (negative := ctx.value("negative_likelihood_ratio", threshold=t)) is not None
    }
    by_size = sorted(ctx.levels(SITE), key=lambda level: -(ctx.value("n", by=SITE, level=level) or 0))
    rates = {
        s: rate for s in by_size[:MOST_SITES] if 0 < (rate := ctx.value("observed_risk", by=SITE, level=s) or 0) < 1
    }
    estimates, rows = list[Estimate](), list[list[Cell]]()
    for site, rate in sorted(rates.items(), key=lambda pair: pair[1]):
        keys: dict[str, Any] = {"model": ctx.model, "by": SITE, "level": site, "basis": "reconstructed"}
        carried = [
            Estimate(metric=metric, threshold=t, value=value, method="Bayes' rule", **keys)
            for t, (positive, negative) in ratios.items()
            for metric, value in (
                ("carried_ppv", post_test(rate, positive)),
                ("carried_npv", 1 - post_test(rate, negative)),
            )
        ]
        estimates += carried
        for first, name in enumerate(("PPV", "NPV")):
            rows.append([site, rate, name, *(estimate.value for estimate in carried[first::2][:MOST_POINTS])])
    table = Table(
        id="transported-points",
        title="Predictive values of each operating point, at the event rates of the largest sites",
        columns=[
            Column(label="Site", unit="text"),
            Column(label="Event rate", unit="percent"),
            Column(label="Measure", unit="text"),
            *(Column(label=f"From {percent(t)}", unit="percent") for t in list(ratios)[:MOST_POINTS]),
        ],
        rows=rows,
        note="Sensitivity and specificity are held fixed, though they too vary with case mix: this is an illustration.",
        detail=True,
    )
    return StepResult(estimates=estimates, tables=[table] if rows and len(ratios) > 1 else [])
