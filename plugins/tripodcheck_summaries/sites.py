"""A table of sites, as the estimates that step 2 pools."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tripodcheck.api import MINIMUM, SITE, Estimate, Finding, InputError, Problem, StepResult, counted
from tripodcheck.stats.arrays import Floats
from tripodcheck_summaries.options import Reported
from tripodcheck_summaries.sheets import EVENTS, MOST_PATIENTS, PATIENTS, PREDICTED, DisagreementError, Names, Rows
from tripodcheck_summaries.tally import AS_REPORTED, FROM_COUNTS, against_expected, area, counts, stated, with_error

NAMES: Names = {
    "n": PATIENTS,
    "events": EVENTS,
    "auc": ("auroc", "roc_auc", "c_statistic", "c"),
    "se": ("auc_se", "se_auc"),
    "lower": ("auc_lower", "auc_lo", "ci_lower", "ci_low", "lo"),
    "upper": ("auc_upper", "auc_hi", "ci_upper", "ci_high", "hi"),
    "mean_predicted": PREDICTED,
    "expected": ("expected_events",),
    "oe_ratio": ("oe", "o/e", "o:e"),
    "slope": ("calibration_slope",),
    "slope_se": ("calibration_slope_se", "se_slope"),
}
MOST_ROWS = 5_000


@dataclass(frozen=True)
class Site:
    name: str
    n: float
    events: float
    auc: float | None = None
    se: float | None = None
    lower: float | None = None
    upper: float | None = None
    mean_predicted: float | None = None
    slope: float | None = None
    slope_se: float | None = None

    @property
    def pairs(self) -> float:
        """Of one patient with the event and one without."""
        return self.events * (self.n - self.events)

    def area(self, **keys: Any) -> Estimate | None:
        if self.auc is None:
            return None
        if self.se:
            return with_error("auc", self.auc, self.se, "logit", method=AS_REPORTED, **keys)
        if self.lower is not None and self.upper is not None:
            return stated("auc", self.auc, (self.lower, self.upper), "logit", **keys)
        return area(self.auc, self.n, self.events, **keys)


def read_sites(tables: Sequence[Rows]) -> list[Site]:
    """Tables join on the name, whatever its case. Where two give a figure, they must give the same."""
    sites: dict[str, dict[str, Any]] = {}
    for rows in map(Rows.without_total, tables):
        names, columns = _names(rows), _columns(rows)
        for row, name in enumerate(names):
            site = sites.setdefault(name.casefold(), {"name": name})
            for column, values in columns.items():
                if not math.isnan(value := float(values[row])) and site.setdefault(column, value) != value:
                    cause = f'"{name}" has {column} {value:g} in {rows.name}, but {site[column]:g} in an earlier table.'
                    raise InputError(Problem(cause, "Correct one of them."))
    return [Site(**site) for site in sites.values()]


def _names(rows: Rows) -> list[str]:
    """The first column that is no figure. R and pandas write row numbers before it, under no heading."""
    figures = {rows[name].name for name in NAMES if name in rows}
    column = next((each for each in rows.table.columns.values() if each.name not in figures), None)
    if column is None:
        raise InputError(Problem(f"{rows.name} does not name its sites.", 'Put them in a first column, headed "site".'))
    names = column.texts()
    folded = np.array([name.casefold() for name in names])
    wrong = np.ones(len(names), bool)
    wrong[np.unique(folded, return_index=True)[1]] = False
    if (wrong := wrong | (folded == "")).any():
        raise column.refusal("must name each site once", wrong, "are blank or repeated", "Give one row for each site.")
    return names


def _columns(rows: Rows) -> dict[str, Floats]:
    n = rows.counts("n")
    rows.require("n", n > 0, "must be above 0", "are not", "Remove a site that has no patients.")
    events = rows.events(n)
    auc, risk = rows.shares("auc", blanks=True), rows.shares("mean_predicted", blanks=True)
    lower, upper = (rows.numbers(name, -1, 2, blanks=True) for name in ("lower", "upper"))
    defined = np.isnan(auc) | (events * (n - events) > 0)
    rows.require("auc", defined, "needs both events and non-events", "are of a site with only one", "Leave it blank.")
    held = ~((auc < lower) | (auc > upper) | (lower == upper))
    rows.require("auc", held, "must lie inside its interval", "are outside it", "Check the limits.")
    expected, ratio = (rows.numbers(name, 0, MOST_PATIENTS, blanks=True) for name in ("expected", "oe_ratio"))
    risk = np.where(np.isnan(risk), expected / n, risk)
    risk = np.where(np.isnan(risk), events / n / np.where(ratio * events > 0, ratio, np.nan), risk)
    name = "expected" if "expected" in rows else "oe_ratio"
    rows.require(name, ~(risk > 1), "cannot expect more events than patients", "are such", "Correct them.")
    return {
        "n": n,
        "events": events,
        "auc": auc,
        "se": rows.numbers("se", 0, 0.5, blanks=True),
        "lower": lower,
        "upper": upper,
        "mean_predicted": risk,
        "slope": rows.numbers("slope", -100, 100, blanks=True),
        "slope_se": rows.numbers("slope_se", 0, 100, blanks=True),
    }


def check(sites: Sequence[Site], reported: Reported) -> None:
    n, events = sum(site.n for site in sites), sum(site.events for site in sites)
    others = reported.n and reported.events and reported.n - reported.events
    for noun, listed, whole in (
        ("patients", n, reported.n),
        ("events", events, reported.events),
        ("non-events", n - events, others),
    ):
        if whole and listed > whole:
            raise DisagreementError(
                f"its sites hold {listed:,.0f} {noun}, but {whole:,} are reported in all. The sites may overlap, or "
                "be of other patients than the reported figures"
            )


def estimates(sites: Sequence[Site], model: str) -> StepResult:
    findings = []
    if small := sum(site.n < MINIMUM for site in sites):
        text = f"No outcome is repeated here for {counted(small, 'site')} with fewer than {MINIMUM} patients."
        findings.append(Finding(text=text))
    found = [estimate for site in sites for estimate in _estimates(site, model)]
    assumed = any(estimate.method == FROM_COUNTS for estimate in found)
    methods = ["A site's AUC that was reported with no error has that of Hanley and McNeil (1982)."]
    return StepResult(estimates=found, findings=findings, methods=methods if assumed else [])


def _estimates(site: Site, model: str) -> Iterator[Estimate]:
    where: dict[str, Any] = {"by": SITE, "level": site.name}
    if site.n < MINIMUM:
        yield Estimate(metric="n", value=site.n, basis="declared", **where)
        return
    yield from counts(site.n, site.events, "declared", "reconstructed", **where)
    keys = {"model": model, "basis": "declared", **where}
    if auc := site.area(**keys):
        yield auc
    if site.mean_predicted:
        yield from against_expected(site.n, site.events, site.mean_predicted, **keys | {"basis": "reconstructed"})
    if site.slope is not None:
        yield with_error("calibration_slope", site.slope, site.slope_se or math.nan, method=AS_REPORTED, **keys)
