"""Calibration from a reliability table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tripodcheck.api import MINIMUM, Axis, Column, Curves, Estimate, Figure, Quantity, Series, StepResult, Table
from tripodcheck.stats.arrays import Floats
from tripodcheck.stats.calibration import in_the_large
from tripodcheck.stats.intervals import wilson
from tripodcheck.stats.reliability import Reliability
from tripodcheck_summaries.options import Reported
from tripodcheck_summaries.sheets import EVENTS, PATIENTS, PREDICTED, DisagreementError, Names, Rows, rounding
from tripodcheck_summaries.tally import against_expected, counts, tally, with_error

NAMES: Names = {
    "n": PATIENTS,
    "mean_predicted": PREDICTED,
    "observed": ("observed_risk", "observed_rate", "event_rate", "fraction_of_positives", "prob_true"),
    "events": EVENTS,
}
MOST_ROWS = 10_000
BANDS = 4
FEWEST_FOR_SHIFT = 8
METHODS = (
    "O/E, the expected calibration error and Murphy's terms were worked out from the bins of the reliability "
    "table, and bands of risk from neighbouring bins."
)


@dataclass(frozen=True)
class Bins:
    """From the lowest risk up. `slack` is the most that rounding can have moved each predicted risk."""

    n: Floats
    predicted: Floats
    observed: Floats
    events: Floats
    slack: Floats

    @classmethod
    def of(cls, rows: Rows) -> "Bins":
        rows = rows.without_total()
        rows = rows.keep(rows.counts("n") > 0)
        n, predicted = rows.counts("n"), rows.shares("mean_predicted")
        if "events" in rows:
            events = rows.events(n)
            observed = events / n
        else:
            observed = rows.shares("observed")
            events = rows.whole("observed", observed, n, "the bin's patients")
        order = np.argsort(predicted, kind="stable")
        return cls(*(part[order] for part in (n, predicted, observed, events, rounding(predicted))))

    @property
    def mean_risk(self) -> float:
        return float(np.average(self.predicted, weights=self.n))

    def check(self, reported: Reported, mean_risk: float | None = None) -> None:
        """Against the reported figures, and the mean risk of any rebuilt patients."""
        n, events, doubt = self.n.sum(), self.events.sum(), np.floor(self.n * rounding(self.observed) + 0.5).sum()
        if reported.n and n != reported.n:
            raise DisagreementError(f"its bins hold {n:,.0f} patients, but {reported.n:,} are reported")
        if reported.events and abs(events - reported.events) > doubt:
            raise DisagreementError(f"its bins hold {events:,.0f} events, but {reported.events:,} are reported")
        if not 0 < events < n:
            raise DisagreementError("its bins need patients both with and without the event")
        implied = reported.oe_ratio and events / n / reported.oe_ratio
        for other, slack in (
            (reported.mean_risk, reported.rounding("mean_risk")),
            (implied, self.mean_risk * (reported.rounding("oe_ratio") / (reported.oe_ratio or 1) + doubt / events)),
            (mean_risk, 0.01),
        ):
            if other and abs(other - self.mean_risk) > slack + self.slack.max():
                raise DisagreementError(f"its mean predicted risk is {self.mean_risk:.3f}, but {other:.3f} elsewhere")

    def joined(self, starts: Sequence[int]) -> "Bins":
        """Each bin that is not among the `starts` joins the one below it."""
        n, expected, events = (np.add.reduceat(part, starts) for part in (self.n, self.n * self.predicted, self.events))
        slack = np.sqrt(np.add.reduceat((self.n * self.slack) ** 2, starts)) / n
        return Bins(n, expected / n, events / n, events, slack)

    def showable(self) -> "Bins":
        below, starts = np.r_[0, np.cumsum(self.n)], [0]
        for start in range(1, len(self.n)):
            if min(below[start] - below[starts[-1]], below[-1] - below[start]) >= MINIMUM:
                starts.append(start)
        return self if len(starts) == len(self.n) else self.joined(starts)

    def bands(self) -> "Bins":
        """Four, as near as the bins allow to equal numbers of expected events."""
        expected, starts = np.cumsum(self.n * self.predicted), [0]
        for band in range(1, BANDS):
            nearest = int(np.abs(expected - expected[-1] * band / BANDS).argmin()) + 1
            starts.append(min(max(nearest, starts[-1] + 1), len(self.n) - BANDS + band))
        return self.joined(starts)


def calibration(bins: Bins, reported: Reported, model: str) -> StepResult:
    """The reported figures come after these, and so replace them."""
    keys: dict[str, Any] = {"model": model, "basis": "reconstructed"}
    whole, shown = bins.joined([0]), bins.showable()
    values = Reliability(bins.n, bins.predicted, bins.observed).summary(bins.n)
    n, events = whole.n[0], reported.events or whole.events[0]
    values["brier_uncertainty"] = events * (n - events) / n**2  # the counts are not rounded
    values["brier_if_recalibrated"] = values["brier_uncertainty"] - values["brier_resolution"]
    values["max_calibration_error"] = float(np.abs(shown.observed - shown.predicted).max())
    estimates = [
        *against_expected(n, events, bins.mean_risk, whole.slack[0], **keys),
        *(Estimate(metric=metric, value=value, **keys) for metric, value in values.items()),
        *_shift(bins, keys),
        *(_members(shown.bands(), "risk_band", keys) if len(shown.n) >= BANDS else ()),
    ]
    note = (
        f"The largest gap is {100 * values['max_calibration_error']:.1f} points. Were each bin given its observed "
        f"risk, the Brier score would be {values['brier_if_recalibrated']:.3f}."
    )
    if len(shown.n) < len(bins.n):
        note += f" A bin of under {MINIMUM} patients is joined to its neighbour."
    return StepResult(estimates=estimates, methods=[METHODS]) + _exhibits(shown, note)


def _shift(bins: Bins, keys: dict[str, Any]) -> Iterator[Estimate]:
    """Calibration-in-the-large, by which class weighting is recognised. Coarse bins would distort it."""
    if len(bins.n) >= FEWEST_FOR_SHIFT and bins.predicted.min() > 0 and bins.predicted.max() < 1:
        sample = tally(*np.column_stack([bins.events, bins.n - bins.events]).ravel())
        shift, method = in_the_large(sample, bins.predicted.repeat(2)), "logistic regression on the bins' mean risks"
        yield with_error("calibration_in_the_large", shift.value, shift.totals[1] ** -0.5, method=method, **keys)


def _members(bins: Bins, by: str, keys: dict[str, Any]) -> Iterator[Estimate]:
    for level, (n, events, risk, slack) in enumerate(
        zip(bins.n, bins.events, bins.predicted, bins.slack, strict=True), 1
    ):
        yield from counts(n, events, "reconstructed", "reconstructed", by=by, level=str(level))
        yield from against_expected(n, events, risk, slack, by=by, level=str(level), **keys)


def _exhibits(bins: Bins, note: str) -> StepResult:
    lower, upper = zip(*map(wilson, bins.events / bins.n, bins.n), strict=True)
    predicted, observed = bins.predicted.tolist(), bins.observed.tolist()
    limits = (0, min(1.05 * max(*predicted, *upper), 1))
    panel = Curves(
        x=Axis(label="Predicted risk", unit="percent", limits=limits),
        y=Axis(label="Observed risk", unit="percent", limits=limits),
        series=[
            Series(label="Ideal", x=limits, y=limits, style="reference"),
            Series(label="Bins", x=predicted, y=observed, lower=lower, upper=upper, style="points"),
        ],
    )
    caption = (
        "A well calibrated model follows the diagonal; below it, risks are too high. Points are the bins of the "
        "authors' table, with Wilson intervals."
    )
    table = Table(
        id="calibration-bins",
        title="Observed and predicted risk in each bin",
        columns=[
            Column(label="Bin", unit="text"),
            Column(label="Patients", unit="count"),
            *(Column(label=name, unit="percent") for name in ("Mean predicted risk", "Observed risk")),
        ],
        rows=[
            [str(i + 1), int(n), predicted[i], Quantity(value=observed[i], lower=lower[i], upper=upper[i])]
            for i, n in enumerate(bins.n)
        ],
        note=note,
        detail=True,
    )
    figure = Figure(id="calibration", title="Observed against predicted risk", caption=caption, panels=[panel])
    return StepResult(figures=[figure], tables=[table])
