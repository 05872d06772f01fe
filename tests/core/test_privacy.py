"""An insider who knows every patient's score, site and strata tries to learn outcomes from our results.

Each published count or rate is a sum of outcomes over a known set of patients. Linear algebra then finds
everything that follows from them by addition and subtraction.
"""

import numpy as np
import pytest
from scipy.linalg import orth

from cohorts import judge, patients
from tripodcheck.privacy import Cuts, merge_small

THRESHOLDS = [0.03, 0.2, 0.205, 0.7]


def cohort(seed):
    frame, rng = patients(400, seed), np.random.default_rng(seed)
    frame["id"] = [f"patient-{number}" for number in range(400)]
    frame["site"] = rng.permutation(np.repeat(list("ABCDEFGH"), [150, 120, 80, 30, 14, 3, 2, 1]))
    frame["region"] = frame.site.map(dict(zip("ABCDEFGH", "NSWWWNSW", strict=True)))
    frame.loc[frame.index[:2], "sex"] = None
    frame.loc[frame.index[frame.site == "A"][:1], "region"] = "S"
    return frame


def members(frame, run, by, level):
    column = frame["site" if by == "institution" else by].fillna("(unknown)")
    merged = [e.level for e in run.estimates if e.by == by and f'part of "{level}"' in (e.reason or "")]
    return column.isin(merged or level.split(" + ")).to_numpy()


def published_sets(frame, run):
    """The sets of patients whose number of events the results give."""
    order = frame.p.rank(ascending=False).to_numpy()
    sets = [np.ones(len(frame), bool)]
    for e in (e for e in run.estimates if e.value is not None and e.variant == "raw"):
        group = members(frame, run, e.by, e.level) if e.level and e.by != "risk_band" else sets[0]
        if e.metric == "events" and e.by != "risk_band":
            sets.append(group)
        if e.metric in ("sensitivity", "ppv") or (e.metric == "net_benefit" and e.by):
            sets.append(group & (frame.p >= e.threshold).to_numpy())
    figures = {figure.id: figure for step in run.steps for figure in step.figures}
    tables = {table.id: table for step in run.steps for table in step.tables}
    roc, events = figures["roc"].panels[0].series[0], run.study.events
    tops = [round(y * events + x * (len(frame) - events)) for x, y in zip(roc.x, roc.y, strict=True)]
    tops += list(np.cumsum([row[1] for row in tables["calibration-bins"].rows[::-1]]))
    tops += list(np.cumsum([row[1].value for row in tables["risk-bands"].rows[::-1]]))
    tops += [(frame.p >= t).sum() for t in figures["decision-curve"].panels[0].series[0].x]
    return np.array(sets + [order <= top for top in tops]), sorted(set(tops))


@pytest.mark.parametrize("seed", range(5))
def test_no_outcome_follows_by_subtraction(seed):
    frame = cohort(seed)
    run = judge(frame, id="id", institution="site", case_mix=["sex", "region"], decision={"thresholds": THRESHOLDS})
    sets, tops = published_sets(frame, run)
    assert len(sets) > 40
    assert np.diff(tops).min() >= 10
    nested = (sets * 1) @ sets.T == sets.sum(axis=1)
    gaps = (sets.sum(axis=1)[:, None] - sets.sum(axis=1))[nested]
    assert not ((gaps > 0) & (gaps < 10)).any()
    solved = (orth(sets.T * 1.0) ** 2).sum(axis=1)  # 1 for a patient whose outcome the sums determine
    assert solved.max() < 0.999
    text = run.model_dump_json()
    assert "patient-" not in text
    assert sum(repr(score) in text for score in frame.p) == 0


def test_small_groups_merge_with_the_next_smallest():
    assert merge_small(np.repeat(np.arange(5), [40, 3, 12, 4, 30]), None).tolist() == [0, 1, 1, 1, 2]


def test_rows_of_one_patient_count_once():
    patient = np.r_[np.zeros(15, int), np.arange(1, 31)]
    assert merge_small(np.repeat([0, 1], [15, 30]), patient).tolist() == [0, 0]
    assert not Cuts(np.arange(45) / 50, [0.3], patient).allows(0.3)
