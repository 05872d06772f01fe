"""Overall performance, and observed against predicted risk along the whole range."""

import numpy as np

from tripodcheck.api import (
    Answer,
    Axis,
    Column,
    Context,
    Curves,
    Cuts,
    Estimate,
    Figure,
    Group,
    Histogram,
    Options,
    Series,
    StepResult,
    Table,
)
from tripodcheck.stats.arrays import Floats
from tripodcheck.stats.reliability import Reliability
from tripodcheck.stats.smooth import SmoothCurve, smooth_curve
from tripodcheck_steps.calibration.judge import BAND, OVERALL
from tripodcheck_steps.calibration.repair import compare_repairs
from tripodcheck_steps.common import VARIANTS
from tripodcheck_steps.members import measure_member

METHODS = (
    "Discrimination was measured by the area under the ROC curve (AUC), with an interval on the logit scale. "
    "Calibration was measured by the ratio of observed to expected events (O/E), and by the slope and "
    "intercept of a logistic regression of the outcome on the log-odds of the predicted risk; "
    "calibration-in-the-large holds that slope at 1. The smooth curve is a logistic regression on a restricted "
    "cubic spline with four knots, and the integrated calibration index (ICI) is its mean distance from the "
    "predicted risk. Brier skill compares the Brier score with that of giving everyone the observed risk."
)


def run(ctx: Context, options: Options) -> StepResult:
    cohort, estimates, curves = ctx.cohort, list[Estimate](), {}
    for model, variant in dict.fromkeys([(ctx.model, ctx.variant), *((model, "raw") for model in ctx.study.risks)]):
        estimates += measure_member(cohort.everyone, OVERALL, model, variant)
        if not np.isnan(risk := cohort.risk(model, variant)).any():
            curve = smooth_curve(cohort.everyone.sample, risk)
            estimates += _gaps(ctx, curve, model, variant) + _binned(ctx, model, variant)
            if model == ctx.model:
                curves[variant] = curve
    if ctx.variant in curves:
        estimates += _bands(ctx)
    result = StepResult(estimates=estimates, methods=[METHODS, *_intervals(ctx)], answers=_answers())
    if ctx.primary:
        result += _exhibits(ctx, dict(reversed(curves.items())))
    return result + compare_repairs(ctx, estimates)


def _gaps(ctx: Context, curve: SmoothCurve | None, model: str, variant: str) -> list[Estimate]:
    everyone = ctx.cohort.everyone
    value = None if curve is None else curve.ici()
    reason = "no smooth curve could be fitted" if curve is None else None
    method = "logistic regression on a restricted cubic spline"
    return [everyone.figure("ici", value, model=model, variant=variant, reason=reason, method=method)]


def _reliability(bins: list[Group], model: str, variant: str) -> Reliability:
    return Reliability(
        np.array([group.sample.sampling.sum() for group in bins]),
        np.array([np.average(group.risk(model, variant), weights=group.sample.sampling) for group in bins]),
        np.array([group.sample.prevalence for group in bins]),
    )


def _binned(ctx: Context, model: str, variant: str) -> list[Estimate]:
    cohort = ctx.cohort
    bins = cohort.bins(cohort.risk(model, variant), cohort.quantiles(model, variant, 10), "decile")
    table = _reliability(bins, model, variant)
    values = table.summary(np.array([group.sample.effective_size for group in bins]))
    return [cohort.everyone.figure(name, value, model=model, variant=variant) for name, value in values.items()]


def _bands(ctx: Context) -> list[Estimate]:
    """O/E in four bands of risk that hold equal numbers of expected events."""
    cohort = ctx.cohort
    risk = cohort.risk(ctx.model, ctx.variant)
    order = np.argsort(risk)
    expected = np.cumsum((risk * cohort.everyone.sample.sampling)[order])
    edges = risk[order[expected.searchsorted(expected[-1] * np.array([0.25, 0.5, 0.75]))]]
    bands = cohort.bins(risk, cohort.cuts(ctx.model, ctx.variant).nearest(edges), BAND)
    return [e for band in bands for e in measure_member(band, ["mean_risk"], ctx.model, ctx.variant)]


def _exhibits(ctx: Context, curves: dict[str, SmoothCurve | None]) -> StepResult:
    cohort, panels, tables = ctx.cohort, [], []
    for variant, curve in curves.items():
        cuts, risk = cohort.cuts(ctx.model, variant), cohort.risk(ctx.model, variant)
        bins = cohort.bins(risk, cuts.nearest(cohort.quantiles(ctx.model, variant, 10)), "decile")
        predicted, observed = _reliability(bins, ctx.model, variant).predicted, [b.observed for b in bins]
        title = VARIANTS[variant] if len(curves) > 1 else ""
        panels.append(_panel(title, curve, risk, predicted, observed, _histogram(ctx, variant)))
        tables = [_bin_table(bins, predicted, observed)]
    caption = (
        "A well calibrated model follows the diagonal; below it, risks are too high. Points are tenths of the "
        "patients, with Wilson intervals. The line is a smooth fit with its 95% band. The bars underneath "
        "show where the predictions lie."
    )
    figure = Figure(id="calibration", title="Observed against predicted risk", caption=caption, panels=panels)
    return StepResult(figures=[figure], tables=tables)


def _histogram(ctx: Context, variant: str) -> Histogram:
    risk, grid = ctx.cohort.risk(ctx.model, variant), ctx.cohort.round_thresholds(ctx.model, variant)
    cuts = Cuts(risk, grid, ctx.study.outcome.patient)  # its own: these counts show no outcome
    inner = np.array([threshold for threshold in grid if cuts.allows(threshold)])
    counts = np.bincount(inner.searchsorted(risk, "right"), minlength=len(inner) + 1)
    top = min(float(np.ceil(risk.max() * 10 + 1e-9)) / 10, 1)
    edges = [0, *inner, max(top, grid[-1] + grid[0])]
    return Histogram(edges=edges, counts=counts.tolist())


def _panel(
    title: str,
    curve: SmoothCurve | None,
    risk: Floats,
    predicted: Floats,
    observed: list[Estimate],
    histogram: Histogram,
) -> Curves:
    low, high = (float(f"{end:.2g}") for end in np.quantile(risk, [0.005, 0.995]))
    top = max(high, predicted.max(), *(estimate.upper or 0 for estimate in observed), 1e-6)
    series = [
        Series(
            label="Tenths of patients",
            x=predicted.tolist(),
            y=[estimate.value for estimate in observed],
            lower=[estimate.lower for estimate in observed],
            upper=[estimate.upper for estimate in observed],
            style="points",
        )
    ]
    if curve is not None:
        x = np.linspace(low, high, 80)
        y, lower, upper = (part.tolist() for part in curve.at(x))
        series.insert(0, Series(label="Smooth curve", x=x.tolist(), y=y, lower=lower, upper=upper))
        top = max(top, *y)
    limits = (0, min(1.05 * top, 1))
    return Curves(
        title=title,
        x=Axis(label="Predicted risk", unit="percent", limits=limits),
        y=Axis(label="Observed risk", unit="percent", limits=limits),
        series=[Series(label="Ideal", x=limits, y=limits, style="reference"), *series],
        histogram=histogram,
    )


def _bin_table(bins: list[Group], predicted: Floats, observed: list[Estimate]) -> Table:
    return Table(
        id="calibration-bins",
        title="Observed and predicted risk in each tenth of patients",
        columns=[
            Column(label="Group", unit="text"),
            Column(label="Patients", unit="count"),
            Column(label="Mean predicted risk", unit="percent"),
            Column(label="Observed risk", unit="percent"),
        ],
        rows=[
            [group.level, len(group.sample), float(mean), estimate.quantity]
            for group, mean, estimate in zip(bins, predicted, observed, strict=True)
        ],
        note="Tied risks stay together and a group holds at least 10 patients, so there may be fewer than ten.",
        detail=True,
    )


def _intervals(ctx: Context) -> list[str]:
    sample, resamples = ctx.cohort.everyone.sample, ctx.protocol.bootstrap
    allowances = {
        "Patients were weighted by the inverse of their probability of remaining uncensored, refitted for each "
        "site's and stratum's own figures. Standard errors allow for estimating those weights.": sample.censoring,
        "Estimates use the sampling weights, with design-based standard errors.": sample.weighted,
        "Standard errors allow for several rows from one patient.": sample.design.patient is not None,
        "The AUC's standard error is DeLong's.": sample.simple and not resamples,
        f"Whole-cohort intervals are percentiles of {resamples} bootstrap resamples.": resamples,
    }
    return [sentence for sentence, applies in allowances.items() if applies]


def _answers() -> list[Answer]:
    named = (
        "Step 1 names each measure of discrimination, calibration and overall accuracy, and draws the "
        "calibration curve; steps 4 and 7 give the methods for comparison and clinical usefulness."
    )
    return [Answer(item="12e", verdict="passed", basis="computed", evidence=named)]
