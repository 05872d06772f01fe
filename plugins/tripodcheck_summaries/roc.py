"""Each patient's risk and outcome, rebuilt from the steps of an ROC table."""

import re
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from tripodcheck.api import InputError, Problem
from tripodcheck.stats.arrays import Flags, Floats, Ints
from tripodcheck.stats.logistic import log_odds, probability
from tripodcheck_summaries.options import Reported
from tripodcheck_summaries.sheets import SENSITIVITY, SPECIFICITY, THRESHOLD, DisagreementError, Names, Rows

NAMES: Names = {
    "fpr": ("false_positive_rate", "1-specificity", "1 - specificity", "X1.specificity"),
    "tpr": ("sensitivity", *SENSITIVITY),
    "specificity": SPECIFICITY,
    "threshold": THRESHOLD,
}
MOST_PATIENTS = 5_000_000
INFINITE = re.compile(r"([+−-]?)(inf|infinity|∞)", re.IGNORECASE)
TIED = 0.05  # the share of patients seen to be tied with one of the other class, above which ties are the rule


@dataclass(frozen=True)
class Rebuilt:
    """From the lowest risk up. `scoring` says how each step of the curve was given its risks."""

    y: Floats
    risk: Floats
    scoring: str


def rebuild(rows: Rows, reported: Reported) -> list[Rebuilt]:
    """The readings that the table allows, the likeliest first."""
    thresholds, true, false = _points(rows, *_totals(reported))
    steps = np.flatnonzero(np.diff(true + false))[::-1]
    low, high, cases, controls = thresholds[steps + 1], thresholds[steps], np.diff(true)[steps], np.diff(false)[steps]
    if low.max() > 1 or (low[np.isfinite(low)] < 0).any():
        raise DisagreementError("its thresholds are not all from 0 to 1, so they are not predicted risks")
    sizes, mixed, halfway = cases + controls, (cases > 0) & (controls > 0), low[0] == -np.inf
    low, high = low.clip(0, 1), high.clip(0, 1)
    y = np.resize([0.0, 1.0], 2 * len(sizes)).repeat(np.column_stack([controls, cases]).ravel())
    middle = Rebuilt(y, ((low + high) / 2).repeat(sizes), "the middle of the two thresholds that bound their step")
    if _is_grid(thresholds):
        return [middle]
    if halfway:
        risks = _between(low, high)
        scoring = "the risk that pROC's thresholds on either side were halfway to"
        return [middle] if risks is None else [Rebuilt(y, risks.repeat(sizes), scoring)]
    tied = Rebuilt(y, low.repeat(sizes), "the threshold of their step")
    scoring = "the threshold of their step or, where the table leaves out a run of points, a place within that run"
    spread = Rebuilt(y, _spread(low, sizes, mixed), scoring)
    return [tied, spread] if sizes[mixed].sum() > TIED * sizes.sum() else [spread, tied]


def _totals(reported: Reported) -> tuple[int, int]:
    key = ("summary", "reported")
    if not (reported.n and reported.events):
        raise InputError(Problem("an ROC table holds rates, so it needs the counts.", "Give `n` and `events`.", key))
    if reported.n > MOST_PATIENTS:
        cause = f"at most {MOST_PATIENTS:,} patients can be rebuilt from an ROC table."
        raise InputError(Problem(cause, "Give a reliability table under `calibration` instead.", key))
    return reported.events, reported.n - reported.events


def _points(rows: Rows, events: int, others: int) -> tuple[Floats, Ints, Ints]:
    """Thresholds, true and false positives, from flagging nobody to flagging all."""
    negatives = "specificity" if "specificity" in rows and "fpr" not in rows else "fpr"
    true = rows.whole("tpr", _rates(rows, "tpr"), events, f"the {events:,} events")
    false = rows.whole(negatives, _rates(rows, negatives), others, f"the {others:,} non-events")
    false = false if negatives == "fpr" else others - false
    thresholds, flagged = _thresholds(rows), true + false
    blank, fix = np.isnan(thresholds), "Export the table again, with every threshold."
    at_an_end = (flagged == 0) | (flagged == events + others)  # spreadsheets cannot hold infinity
    rows.require("threshold", ~blank | at_an_end, "must hold a number at each point", "are not numbers", fix)
    thresholds = np.r_[np.inf, np.where(blank, np.where(flagged, -np.inf, np.inf), thresholds), -np.inf]
    true, false = np.r_[0, true, events].astype(np.intp), np.r_[0, false, others].astype(np.intp)
    order = np.lexsort((true + false, -thresholds))
    if (np.diff(true[order]) < 0).any() or (np.diff(false[order]) < 0).any():
        raise DisagreementError(
            "its rates do not rise as the threshold falls. It may hold several curves, or a score that is lower for "
            "events; nothing was flipped"
        )
    return thresholds[order], true[order], false[order]


def _rates(rows: Rows, name: str) -> Floats:
    """A curve that runs to 100 is in per cent, as pROC can export it."""
    return rows.numbers(name, 0, 100) / 100 if rows[name].fractions().max() == 100 else rows.shares(name)


def _thresholds(rows: Rows) -> Floats:
    """Whatever is not a number is NaN, unless it is infinite."""
    column = rows["threshold"]
    values = column.parsed().fractions.copy()
    unread = np.flatnonzero(np.isnan(values))
    for row, text in zip(unread, column.take(unread).texts(), strict=True):
        if found := INFINITE.fullmatch(text):
            values[row] = np.inf if found[1] in "+" else -np.inf
    return values


def _is_grid(thresholds: Floats) -> bool:
    """Evenly spaced from zero up, and so chosen beforehand, not read from the patients."""
    finite = np.unique(thresholds[np.isfinite(thresholds)])
    gaps = np.diff(finite)
    return len(gaps) > 1 and finite[0] == 0 and np.ptp(gaps) < 0.05 * gaps.mean()


def _between(low: Floats, high: Floats) -> Floats | None:
    """pROC's thresholds lie halfway between successive risks, so the first risk fixes all the others.

    Each risk must stay within its step, which leaves the first little room, or none if the table was rounded.
    """
    sign = (-1.0) ** np.arange(len(low))
    offset = np.r_[0, np.cumsum(-2 * sign[:-1] * high[:-1])]  # sign * risk, less the first risk
    ends = np.sort([sign * low - offset, sign * high - offset], axis=0)
    least, most = ends[0].max(), ends[1].min()
    return np.clip(sign * (offset + (least + most) / 2), low, high) if least <= most else None


def _spread(low: Floats, sizes: Ints, tied: Flags) -> Floats:
    """scikit-learn drops the points inside a run of one class, and keeps the threshold at its lower end.

    Between two thresholds, the log-odds are taken to rise with rank as those of a normal sample would.
    """
    n, first, floor = sizes.sum(), np.cumsum(sizes) - sizes, low.repeat(sizes)
    score = ndtri((np.arange(n) + 0.5) / n)
    risk = probability(np.interp(score, score[first], log_odds(low)))
    known = tied.repeat(sizes)
    known[first] = True
    return np.where(known, floor, risk.clip(floor, np.r_[low[1:], low[-1]].repeat(sizes)))
