"""`tripodcheck pool`."""

import pandas as pd
import pytest

import tripodcheck
from cohorts import judge, patients
from support import SHARED, cli, needs_shared


def write(folder, frame, **protocol):
    return judge(frame, **protocol).write(folder, ["json"])[0]


@needs_shared
@pytest.mark.parametrize("protocol", [{"institution": "country"}, {}])
def test_countries_run_apart_pool_to_the_central_answer(tmp_path, protocol):
    frame = pd.read_csv(SHARED / "reference/ist/predictions.csv").rename(columns={"p_full": "p"})
    files = [write(tmp_path / country, rows, **protocol) for country, rows in frame.groupby("country")]
    assert cli("pool", *files, "--out", tmp_path / "all", "--format", "json").returncode == 3
    pooled, central = tripodcheck.load(tmp_path / "all"), judge(frame, institution="country")
    ours = {e.key: e for e in pooled.estimates}
    wanted = [e for e in central.estimates if (e.by, e.level, e.variant) == ("institution", None, "raw")]
    assert len(wanted) == 20
    for e in wanted:
        found = ours[e.key]
        assert [found.value, found.lower, found.upper] == pytest.approx([e.value, e.lower, e.upper], abs=1e-9)
        assert found.prediction_interval == pytest.approx(e.prediction_interval, abs=1e-9)
    assert (pooled.study.n, pooled.study.events, pooled.study.institutions) == (19435, 1781, 36)
    assert min(e.value for e in pooled.estimates if e.metric == "n") >= 10


def test_mismatched_plans_and_repeated_files_are_refused(tmp_path):
    a, again = write(tmp_path / "a", patients(300, 1)), write(tmp_path / "again", patients(300, 1)[::-1])
    loose = write(tmp_path / "loose", patients(300, 2), steps={"institutions": {"tau": 0.5}})
    done = cli("pool", a, again, loose, "--out", tmp_path / "all")
    assert done.returncode == 2
    assert "the same patients" in done.stderr
    assert "steps.institutions.tau was 0.2 and is now 0.5" in done.stderr
    assert not (tmp_path / "all").exists()
