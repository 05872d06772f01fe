"""Choosing rows of a study, and an order for them that depends on their values alone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tripodcheck.stats.arrays import Ints
from tripodcheck.study.model import Labels, Study


def take(study: Study, rows: Ints) -> Study:
    """These rows, with groups, strata and patients numbered afresh."""

    def pick(values: Any) -> Any:
        if isinstance(values, Labels):
            codes, used = _renumber(values.codes[rows])
            return Labels(codes, tuple(values.names[code] for code in used))
        if isinstance(values, dict):
            return {key: pick(each) for key, each in values.items()}
        return None if values is None else values[rows]

    old = study.outcome
    counted = {"stratum": old.stratum, "patient": old.patient}
    outcome = replace(
        old,
        **{name: pick(getattr(old, name)) for name in ("status", "time", "weight")},
        **{name: _renumber(codes[rows])[0] for name, codes in counted.items() if codes is not None},  # type: ignore[arg-type]
    )
    parts = ("risks", "repaired", "institution", "date", "case_mix", "numbers", "features")
    return replace(study, outcome=outcome, **{name: pick(getattr(study, name)) for name in parts})


def canonical_order(study: Study, rows: Ints) -> Ints:
    """By the first model's risk at the primary horizon, and among ties by a hash of all else in the row.

    One hash sorts far faster than column after column, and does not put the events of a tie last.
    """
    first = next(iter(study.risks.values()), None)
    risk = first[study.outcome.horizons[0]][rows] if first else np.zeros(len(rows))
    order = np.argsort(risk)
    rows, risk = rows[order], risk[order]
    same = np.append(risk[1:] == risk[:-1], False)
    tied = np.flatnonzero(same | np.roll(same, 1))
    group = np.cumsum(~np.roll(same, 1)[tied])
    members = rows[tied]
    by_hash = np.argsort(_hash(study)[members]) if len(tied) else tied
    places = np.sort(group[by_hash] * len(rows) + np.arange(len(tied))) % len(rows)
    rows[tied] = members[by_hash[places]]
    return rows


def _hash(study: Study) -> NDArray[np.uint64]:
    """Each column is stirred in with the finaliser of SplitMix64 (Steele, Lea & Flood 2014)."""
    state = np.full(len(study), 0x9E3779B97F4A7C15, np.uint64)
    for values in _columns(study):
        state += values.view(np.uint64) if values.itemsize == 8 else values.astype(np.uint64)
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            state ^= state >> np.uint64(shift)
            state *= np.uint64(factor)
        state ^= state >> np.uint64(31)
    return state


def _columns(study: Study) -> Iterator[NDArray[Any]]:
    outcome = study.outcome
    columns: list[Any] = [outcome.status, outcome.time, outcome.weight, outcome.stratum, outcome.patient]
    columns += [study.institution, study.date]
    for part in (*study.risks.values(), study.case_mix, study.numbers, study.features):
        columns += part.values()
    return (each.codes if isinstance(each, Labels) else each for each in columns if each is not None)


def _renumber(codes: Ints) -> tuple[Ints, Ints]:
    """Codes from 0 with no gaps, and the old code of each. -1 stays."""
    counts = np.bincount(codes + 1)[1:]
    used = np.flatnonzero(counts)
    return (codes if len(used) == len(counts) else np.append(np.cumsum(counts > 0) - 1, -1)[codes]), used
