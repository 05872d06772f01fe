"""What follows from a paper's headline figures alone."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tripodcheck.api import Basis, Column, Estimate, Finding, StepResult, Table, Unit, fixed, percent
from tripodcheck.stats.discrimination import hanley_mcneil_se
from tripodcheck.stats.intervals import to_scale
from tripodcheck.stats.sample_size import max_r2
from tripodcheck.stats.scores import brier, log_loss
from tripodcheck.stats.statistic import Scale
from tripodcheck_summaries.options import Figures, Reported
from tripodcheck_summaries.tally import WORST_CASE, against_expected, area, counts, error_of, stated, tally, with_error

SCALES: dict[str, Scale] = {"auc": "logit", "oe_ratio": "log"}
STATED = (
    "brier",
    "brier_skill",
    "mean_risk",
    "oe_ratio",
    "calibration_slope",
    "calibration_intercept",
    "calibration_in_the_large",
    "log_loss",
    "average_precision",
    "r2_cox_snell",
)

TOO_NARROW = 3  # times narrower than Hanley and McNeil's, which seldom errs by more than 2
EVENTS = (10, 25, 50, 100, 150, 250, 500, 1000)
IMPLIED: dict[str, tuple[str, Unit]] = {
    "brier_null": ("Brier score of giving everyone the average risk", "fine"),
    "log_loss_null": ("Log loss of the same", "fine"),
    "prior_shift_offset": ("Shift in log-odds that would undo class weighting (the prior shift)", "fine"),
    "events_per_parameter": ("Events for each candidate parameter", "number"),
    "r2_max": ("The largest possible Cox-Snell R²", "fine"),
    "r2_nagelkerke": ("Nagelkerke's R²", "fine"),
}


@dataclass(frozen=True)
class Headline:
    """The figures of the model under test. `basis` says who gave them."""

    reported: Reported
    model: str
    basis: Basis = "declared"

    @property
    def derived(self) -> Basis:
        """What is worked out from a figure that nobody has confirmed is no firmer than it."""
        return "found" if self.basis == "found" else "reconstructed"

    @property
    def prevalence(self) -> float | None:
        return self.reported.events / self.reported.n if self.reported.n and self.reported.events else None

    def calibration(self) -> StepResult:
        n, events = self.reported.n, self.reported.events
        sizes = [Estimate(metric=m, value=v, basis=self.basis) for m, v in (("n", n), ("events", events)) if v]
        result = StepResult(estimates=counts(n, events, self.basis, self.derived) if n and events else sizes)
        result += self.of(self.model, self.reported) + StepResult(estimates=self._oe())
        result += self._table("implied-accuracy", "What the event rate implies", self._nulls())
        return result + StepResult(findings=[*self._contradictions(), *self._warnings(result.estimates)])

    def precision(self) -> StepResult:
        return self._table("implied-size", "What the size of the study implies", self._sizes()) + self._errors()

    def of(self, model: str, figures: Figures) -> StepResult:
        """The figures of any model in these patients, with an error wherever one can be had."""
        estimates = [
            stated(
                metric, value, figures.interval(metric), SCALES.get(metric, "identity"), model=model, basis=self.basis
            )
            for metric in STATED
            if (value := getattr(figures, metric, None)) is not None
        ]
        if not figures.interval("brier_skill"):
            estimates += self._skill(model, figures)
        return self._auc(model, figures) + StepResult(estimates=estimates)

    def _auc(self, model: str, figures: Figures) -> StepResult:
        if figures.auc is None:
            return StepResult()
        keys: dict[str, Any] = {"model": model, "basis": self.basis}
        from_counts, limits = area(figures.auc, self.reported.n, self.reported.events, **keys), figures.auc_interval
        if limits is None:
            methods = ["An AUC that was reported with no interval has that of Hanley and McNeil (1982)."]
            return StepResult(estimates=[from_counts], methods=methods if from_counts.se else [])
        if (from_counts.se or 0) < TOO_NARROW * error_of(limits):
            return StepResult(estimates=[stated("auc", figures.auc, limits, "logit", **keys)])
        text = (
            f'The interval given for the AUC of "{model}", {limits[0]:g} to {limits[1]:g}, is far narrower than so '
            "few events allow. It may be the spread over folds or repeats. Hanley and McNeil's is used instead."
        )
        return StepResult(estimates=[from_counts], findings=[Finding(text=text, warning=True)])

    def _skill(self, model: str, figures: Figures) -> Iterator[Estimate]:
        """Its true error needs patients. A manuscript's outcome may be censored, so it gets no bound either."""
        if figures.brier is None or not (self.prevalence and self.reported.n):
            return
        null, se = self._nulls()["brier_null"], None
        if self.basis != "found":
            variance = _skill_variance(figures.brier, self.prevalence) / self.reported.n
            se = math.sqrt(variance + figures.rounding("brier") ** 2 / 3) / null
        method = WORST_CASE if se else "from the Brier score and the event rate"
        value = 1 - figures.brier / null
        yield Estimate(metric="brier_skill", model=model, value=value, se=se, method=method, basis=self.derived)

    def _oe(self) -> list[Estimate]:
        """O/E needs only counts for its error. The figures as they were reported are kept."""
        given, keys = self.reported, {"model": self.model, "basis": self.derived}
        if not (given.n and given.events and self.prevalence) or given.oe_ratio_interval:
            return []
        if given.oe_ratio:
            risk = self.prevalence / given.oe_ratio
            rounding = risk * given.rounding("oe_ratio") / given.oe_ratio
        elif given.mean_risk:
            risk, rounding = given.mean_risk, given.rounding("mean_risk")
        else:
            return []
        found = against_expected(given.n, given.events, risk, rounding, **keys)
        return [
            each.model_copy(update={"basis": self.basis}) if each.metric == "oe_ratio" and given.oe_ratio else each
            for each in found
            if not (each.metric == "mean_risk" and given.mean_risk)
        ]

    def _contradictions(self) -> Iterator[Finding]:
        """Two figures that the event rate ties together, with rounding allowed for."""
        given, rate = self.reported, self.prevalence or 0
        formulas: dict[tuple[str, str], Callable[[float], float]] = {
            ("brier", "brier_skill"): lambda score: 1 - score / (rate * (1 - rate)),
            ("mean_risk", "oe_ratio"): lambda risk: rate / max(risk, 1e-12),
        }
        for (first, second), formula in formulas.items() if rate else ():
            x, y = getattr(given, first), getattr(given, second)
            if x is not None and y is not None:
                low, high = (formula(x + sign * given.rounding(first)) for sign in (1, -1))
                if not low - given.rounding(second) <= y <= high + given.rounding(second):
                    text = f"Here, a `{first}` of {x:g} makes `{second}` {fixed(formula(x), 3)}, not {y:g}."
                    yield Finding(text=f"{text} Ask the authors which is right.", warning=True)

    def _warnings(self, estimates: Sequence[Estimate]) -> Iterator[Finding]:
        if self.reported.held_out == "none":
            text = "The model was trained on these very patients, so every result flatters it."
            yield Finding(text=text, warning=True)
        skill = {estimate.metric: estimate for estimate in estimates}.get("brier_skill")
        if not (skill and skill.method == WORST_CASE and skill.value is not None):
            return
        if skill.value < 0:
            text = (
                f"The reported Brier score of {fixed(self.reported.brier or 0, 3)} is worse than the "
                f"{fixed(self._nulls()['brier_null'], 3)} of giving every patient the average risk. Class weighting "
                "or resampling with no recalibration is the usual cause."
            )
            yield Finding(text=text, warning=True)
        yield Finding(
            text="Brier skill is judged by the widest interval that any patients with this Brier score and event "
            "rate could have. The true interval is narrower, and is not known."
        )

    def _nulls(self) -> dict[str, float]:
        if not (rate := self.prevalence):
            return {}
        everyone, risk = tally(rate, 1 - rate), np.full(2, rate)
        trained = self.reported.training_prevalence or 0.5
        return {
            "brier_null": brier(everyone, risk).value,
            "log_loss_null": log_loss(everyone, risk).value,
            "prior_shift_offset": to_scale(rate, "logit") - to_scale(trained, "logit"),
        }

    def _sizes(self) -> dict[str, float]:
        given, values = self.reported, {}
        if given.events and given.parameters and given.held_out != "external":
            values["events_per_parameter"] = given.events / given.parameters
        if self.prevalence and given.r2_cox_snell:
            values["r2_max"] = max_r2(self.prevalence, timed=False)
            values["r2_nagelkerke"] = given.r2_cox_snell / values["r2_max"]
        return values

    def _table(self, name: str, title: str, values: dict[str, float]) -> StepResult:
        table = Table(
            id=name,
            title=title,
            columns=[Column(label="Figure", unit="text"), Column(label="Value")],
            rows=[[IMPLIED[metric][0], value] for metric, value in values.items()],
            row_units=[IMPLIED[metric][1] for metric in values],
            detail=True,
        )
        estimates = [Estimate(metric=m, model=self.model, value=v, basis=self.derived) for m, v in values.items()]
        return StepResult(estimates=estimates, tables=[table] if values else [])

    def _errors(self) -> StepResult:
        """How the AUC's error would fall in a validation with more events."""
        auc, rate = self.reported.auc, self.prevalence
        if not (auc and auc < 1 and rate):
            return StepResult()
        errors = {events: hanley_mcneil_se(auc, events, events * (1 - rate) / rate) for events in EVENTS}
        heads = {"Events": "count", "Patients": "count", "Standard error": "fine", "AUC": "fine"}
        table = Table(
            id="auc-by-events",
            title="How precise the AUC of a new validation would be",
            columns=[Column.model_validate({"label": label, "unit": unit}) for label, unit in heads.items()],
            rows=[[e, round(e / rate), se, with_error("auc", auc, se, "logit").quantity] for e, se in errors.items()],
            note=f"By Hanley and McNeil's formula, at the reported AUC and an event rate of {percent(rate)}.",
            detail=True,
        )
        return StepResult(tables=[table])


def _skill_variance(score: float, rate: float) -> float:
    """The most that one patient's squared error, less `ratio` times the null model's, can vary.

    Squared errors lie from 0 to 1 and average `score`. The worst case puts each at 0 or 1, and the ones on the
    commoner class, where the null model errs least.
    """
    rare = min(rate, 1 - rate)
    null, tilt = rare * (1 - rare), 1 - 2 * rare
    ratio, opposed = score / null, min(score * rare, (1 - score) * (1 - rare))
    return score * (1 - score) + (ratio * tilt) ** 2 * null + 2 * ratio * tilt * opposed
