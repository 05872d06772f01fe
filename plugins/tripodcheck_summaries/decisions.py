"""Net benefit and error rates, from a table of operating points or of net benefit."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tripodcheck.api import (
    MINIMUM,
    RATES,
    Axis,
    Curves,
    Estimate,
    Figure,
    Finding,
    InputError,
    Problem,
    Series,
    StepResult,
)
from tripodcheck.stats import utility
from tripodcheck.stats.arrays import Floats
from tripodcheck.stats.logistic import log_odds, probability
from tripodcheck.stats.sample import Sample
from tripodcheck.stats.statistic import Statistic, ratio
from tripodcheck_summaries.options import Reported
from tripodcheck_summaries.sheets import SENSITIVITY, SPECIFICITY, THRESHOLD, DisagreementError, Names, Rows, rounding
from tripodcheck_summaries.tally import WORST_CASE, measured, tally

POINTS: Names = {"threshold": THRESHOLD, "sensitivity": SENSITIVITY, "specificity": SPECIFICITY}
BENEFITS: Names = {"threshold": THRESHOLD, "net_benefit": ("raw", "nb", "model"), "recalibrated": ()}
MOST_ROWS = 200
FLAGGED = np.array([1.0, 1, 0, 0])
"""As risks, for the cells: true and false positives, false and true negatives."""


def operating_points(rows: Rows, reported: Reported, model: str) -> StepResult:
    """Each row is a two-by-two table, so all that follows from it has its true interval."""
    events, others = _totals(rows, reported)
    thresholds, sensitivity, specificity = _thresholds(rows), rows.shares("sensitivity"), rows.shares("specificity")
    rows.whole("sensitivity", sensitivity, events, f"the {events:,} events")
    rows.whole("specificity", specificity, others, f"the {others:,} non-events")
    order = np.argsort(thresholds)
    if (np.diff(sensitivity[order]) > 0).any() or (np.diff(specificity[order]) < 0).any():
        raise DisagreementError("sensitivity must fall, and specificity rise, as the threshold rises")
    estimates, below = list[Estimate](), 0.0
    for row, label in zip(order, np.array(rows.labels())[order], strict=True):
        t, true, false = float(thresholds[row]), sensitivity[row] * events, (1 - specificity[row]) * others
        sample, unflagged = tally(true, false, events - true, others - false), events + others - true - false
        keys: dict[str, Any] = {"model": model, "threshold": t, "basis": "reconstructed"}
        estimates += _benefits(sample, t, keys)
        if min(unflagged - below, true + false) >= MINIMUM - 0.5:
            estimates += _rates(sample, t, keys) + _named(label, specificity[row], reported, t, model)
            below = unflagged
    return StepResult(estimates=estimates)


def _totals(rows: Rows, reported: Reported) -> tuple[int, int]:
    if not (reported.n and reported.events):
        cause = f"{rows.name} holds rates, so it needs the counts."
        raise InputError(Problem(cause, "Give `n` and `events`.", ("summary", "reported")))
    return reported.events, reported.n - reported.events


def _thresholds(rows: Rows) -> Floats:
    thresholds = rows.shares("threshold")
    distinct, first = np.zeros(len(thresholds), bool), np.unique(thresholds, return_index=True)[1]
    distinct[first] = True
    rule = "must hold different risks, above 0 and below 1"
    rows.require("threshold", distinct & (thresholds > 0) & (thresholds < 1), rule, "are not", "Remove those rows.")
    return thresholds


def _rates(sample: Sample, threshold: float, keys: dict[str, Any]) -> list[Estimate]:
    statistics = zip(RATES, utility.classification(sample, FLAGGED, threshold), strict=True)
    return [
        measured(metric, statistic, sample, **keys | ({"basis": "declared"} if metric in RATES[:2] else {}))
        for metric, statistic in statistics
    ]


def _named(label: str, specificity: float, reported: Reported, threshold: float, model: str) -> list[Estimate]:
    """The usual name of the point, and the risk that its threshold stands for by the reported calibration line."""
    names = [f"threshold_at_specificity_{x}" for x in (80, 90, 95) if abs(100 * specificity - x) < 0.5]
    names += ["youden_threshold"] * ("youden" in label.casefold())
    estimates = [Estimate(metric=name, model=model, value=threshold, basis="declared") for name in names]
    if reported.calibration_intercept is not None and reported.calibration_slope is not None:
        risk = probability(
            reported.calibration_intercept + reported.calibration_slope * log_odds(np.array([threshold]))
        )
        keys: dict[str, Any] = {"model": model, "threshold": threshold, "basis": "reconstructed"}
        estimates.append(Estimate(metric="recalibrated_threshold", value=risk[0], **keys))
    return estimates


def _benefits(sample: Sample, threshold: float, keys: dict[str, Any]) -> list[Estimate]:
    benefit = utility.net_benefit(sample, FLAGGED, threshold)
    statistics = {
        "net_benefit": benefit,
        "net_benefit_over_treat_all": utility.gain_over_treat_all(sample, FLAGGED, threshold),
        "standardised_net_benefit": Statistic((benefit.terms[0], sample.cases), ratio),
    }
    return [
        *(measured(metric, statistic, sample, **keys) for metric, statistic in statistics.items()),
        measured("treat_all_net_benefit", utility.treat_all(sample, threshold), sample, **keys | {"model": None}),
    ]


def net_benefit(rows: Rows, reported: Reported, model: str) -> StepResult:
    events, others = _totals(rows, reported)
    thresholds = _thresholds(rows)
    odds, n, estimates = thresholds / (1 - thresholds), events + others, list[Estimate]()
    curves = {
        "raw": rows.numbers("net_benefit", -1e6, 1),
        "logistic": rows.numbers("recalibrated", -1e6, 1, blanks=True),
    }
    for variant, values in curves.items():
        slack = rounding(np.abs(np.nan_to_num(values)))
        if (wrong := (values > events / n + slack) | (values < -odds * others / n - slack)).any():
            raise DisagreementError(
                f"no model can have the net benefit {rows['threshold'].place(wrong)} at this event rate. It may be "
                "standardised, or per 100 patients"
            )
        for row in np.flatnonzero(~np.isnan(values)):
            keys = {"model": model, "variant": variant, "threshold": float(thresholds[row])}
            estimates += _bounded(float(values[row]), float(slack[row]), events, others, keys)
    text = (
        "A reported net benefit is judged by the widest interval that any patients with that net benefit and event "
        "rate could have. The true interval is narrower, and is not known."
    )
    figure = _curve(thresholds, curves, events / n, model)
    return StepResult(estimates=estimates, figures=[figure], findings=[Finding(text=text)])


def _bounded(value: float, slack: float, events: int, others: int, keys: dict[str, Any]) -> Iterator[Estimate]:
    """Net benefit varies most if as many are flagged as it allows, and the gain over flagging all if as few."""
    t, net = keys["threshold"], value * (events + others)
    odds, found = t / (1 - t), []
    for true in (min(events, net + odds * others), max(net, 0)):
        true, false = np.clip([true, (true - net) / odds], 0, [events, others])
        found.append(_benefits(tally(true, false, events - true, others - false), t, keys | {"basis": "reconstructed"}))
    (benefit, _, _, everyone), (_, gain, _, _) = found
    for estimate, exact in ((benefit, {"value": value, "basis": "declared"}), (gain, {})):
        se = float(np.hypot(estimate.se or 0, slack / 3**0.5))
        yield estimate.model_copy(update={"lower": None, "upper": None, "se": se, "method": WORST_CASE, **exact})
    yield everyone.model_copy(update={"variant": "raw"})


def _curve(thresholds: Floats, curves: dict[str, Floats], rate: float, model: str) -> Figure:
    order = np.argsort(thresholds)
    x: Sequence[float] = thresholds[order].tolist()
    grid = np.linspace(0, x[-1], 30)
    series = [
        Series(label=label, x=x, y=values[order].tolist())
        for label, values in zip((model, f"{model}, recalibrated"), curves.values(), strict=True)
        if not np.isnan(values).all()
    ]
    series += [
        Series(label="Act on everyone", x=grid.tolist(), y=((rate - grid) / (1 - grid)).tolist(), style="reference"),
        Series(label="Act on no one", x=[0, x[-1]], y=[0, 0], style="reference"),
    ]
    panel = Curves(
        x=Axis(label="Risk at which to act", unit="percent", limits=(0, x[-1])),
        y=Axis(
            label="Net benefit",
            unit="fine",
            limits=(max(min(-0.3 * rate, 1.1 * curves["raw"].min()), -rate), 1.1 * rate),
        ),
        series=series,
    )
    caption = "From the authors' table, which has no intervals. The model is useful where it is above both grey lines."
    return Figure(id="decision-curve", title="Decision curve", caption=caption, panels=[panel])
