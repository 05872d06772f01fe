"""Rebuilt patients stand in for the real ones only if they give back the reported figures."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tripodcheck.api import Column, Evidence, Finding, Group, Outcome, Section, Study, Table, listed
from tripodcheck.stats.discrimination import Roc, ranks
from tripodcheck.stats.sample import Sample
from tripodcheck_summaries.options import Reported
from tripodcheck_summaries.roc import Rebuilt

RANKING = ("auc", "average_precision")
ALLOWED = {
    "auc": ("AUC", 0.002),
    "average_precision": ("Average precision", 0.01),
    "brier": ("Brier score", 0.002),
    "brier_skill": ("Brier skill", 0.01),
    "log_loss": ("Log loss", 0.01),
    "mean_risk": ("Mean predicted risk", 0.005),
    "oe_ratio": ("O/E", 0.02),
    "calibration_slope": ("Calibration slope", 0.02),
    "calibration_intercept": ("Calibration intercept", 0.04),
    "calibration_in_the_large": ("Calibration-in-the-large", 0.04),
}
"""How far a rebuilt figure may be from the reported one, beyond its rounding."""
SHARE_OF_ERROR = 0.25  # in a small study, steps are wide, but so is the standard error


@dataclass(frozen=True)
class Match:
    metric: str
    reported: float
    rebuilt: float | None
    allowed: float

    @property
    def agrees(self) -> bool:
        return self.rebuilt is not None and abs(self.rebuilt - self.reported) <= self.allowed

    def __str__(self) -> str:
        rebuilt = "undefined" if self.rebuilt is None else f"{self.rebuilt:.4f}"
        return f"{ALLOWED[self.metric][0]} is {rebuilt} from the table, but {self.reported:g} as reported"


def everyone(rebuilt: Rebuilt) -> Group:
    return Group(Sample.binary(rebuilt.y), lambda *_: rebuilt.risk, None)


def choose(readings: Sequence[Rebuilt], reported: Reported) -> tuple[Rebuilt, list[Match]]:
    """The first reading of the table that agrees with the reported figures or, if none does, the first."""
    tried = []
    for reading in readings:
        tried.append((reading, matches := compare(reading, reported)))
        if all(match.agrees for match in matches):
            return tried[-1]
    return tried[0]


def compare(rebuilt: Rebuilt, reported: Reported) -> list[Match]:
    given = {metric: value for metric in ALLOWED if (value := getattr(reported, metric)) is not None}
    group = everyone(rebuilt)
    found = group.measure(given.keys() - {"average_precision"}, "")
    found["average_precision"] = group.figure("", Roc.of(group.sample, ranks(rebuilt.risk)).average_precision())
    matches = []
    for metric, value in given.items():
        chance = (
            0
            if metric in RANKING
            else SHARE_OF_ERROR * ((group.observed if metric == "mean_risk" else found[metric]).se or 0)
        )
        allowed = max(ALLOWED[metric][1], chance) + reported.rounding(metric)
        matches.append(Match(metric, value, found[metric].value, allowed))
    return matches


def patients(rebuilt: Rebuilt, model: str) -> Study:
    return Study(Outcome(rebuilt.y.astype(np.int8)), {model: {None: rebuilt.risk}})


def account(rebuilt: Rebuilt, matches: list[Match], file: str) -> Evidence:
    """How the patients were rebuilt, and how well that went."""
    table = Table(
        id="reconstruction",
        title="The reported figures, and the same from the rebuilt patients",
        columns=[
            Column(label="Figure", unit="text"),
            *(Column(label=name, unit="coefficient") for name in ("Reported", "Rebuilt", "Gap allowed")),
            Column(label="Result", unit="text"),
        ],
        rows=[
            [ALLOWED[m.metric][0], m.reported, m.rebuilt, m.allowed, "Agrees" if m.agrees else "Does not agree"]
            for m in matches
        ],
        note="The gap allows for the rounding of the reported figure, and for the points that a table leaves out.",
    )
    agreed, findings = all(match.agrees for match in matches), []
    if agreed and all(match.metric in RANKING for match in matches):
        text = (
            f"No reported figure confirms that the thresholds of {file} are the model's predicted risks, on which "
            "calibration and net benefit rest. Add its Brier score or calibration slope to `summary.reported`."
        )
        findings.append(Finding(text=text, warning=True))
    names = listed([ALLOWED[match.metric][0] for match in matches]) if matches else "none is given"
    outcome = (
        f"They were checked against the reported figures ({names}), and stand in for the patients in every step."
        if agreed
        else "They do not give back the reported figures, so they were not used. In a small study, that may be only "
        "because the table leaves points out: ask for them all (`drop_intermediate=False` in scikit-learn)."
    )
    section = Section(
        id="rebuilt-patients",
        title="Patients rebuilt from the ROC table",
        summary=f"The risks and outcomes of {len(rebuilt.y):,} patients were rebuilt from {file}. {outcome}",
        tables=[table] if matches else [],
        methods="The events and non-events in each step of the ROC curve were counted from the rise in its two "
        f"rates. Each patient was given {rebuilt.scoring}. Intervals take the rebuilt risks as exact, and the "
        "patients as independent.",
    )
    return Evidence(sections=[section], findings=findings)


def disclosure(file: str) -> Finding:
    text = (
        f"Tell the authors that an ROC table such as {file} discloses patient-level outcomes: anyone who knows a "
        "patient's predicted risk can read from it whether they had the event. This report repeats none of them."
    )
    return Finding(text=text, warning=True)
