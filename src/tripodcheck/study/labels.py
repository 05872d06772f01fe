"""Columns that put patients into groups: sites, case mix and a learner's features."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from tripodcheck import limits
from tripodcheck.errors import InputError, Problem
from tripodcheck.stats.arrays import Floats
from tripodcheck.study.model import Labels
from tripodcheck.tables.column import NO_NUMBER, Column
from tripodcheck.tables.names import fold, listed, natural

TRUTHS = dict.fromkeys(["true", "t", "yes", "y", "wahr", "vrai", "verdadero", "ja", "oui"], "1")
TRUTHS |= dict.fromkeys(["false", "f", "no", "n", "falsch", "faux", "falso", "nein", "non"], "0")

Note = Callable[[str], None]


def code_key(text: str) -> str:
    """Equal for spellings of one code: "Dead" and "dead", or 1, 01, 1.0 and TRUE."""
    text = fold(text)
    if number := re.fullmatch(r"\+?(-?)0*([0-9]+)(?:[.,]0*)?", text):
        return number[1] + number[2]
    return {"true": "1", "false": "0"}.get(text, text)


def read_labels(
    column: Column, note: Note, unknown: frozenset[str] | None = None, *, codes_too: bool = True
) -> Labels:
    """Spellings that differ only in case or spacing are one group, under the commonest of them."""
    codes, texts = column.distinct(unknown)
    counts = np.bincount(codes + 1, minlength=len(texts) + 1)[1:]
    shown = [column.labels.get(text, text) for text in texts]
    keys = [re.sub(r"^(-?[0-9]+)[.,]0+$", r"\1", fold(text)) if codes_too else fold(text) for text in shown]
    groups: dict[str, list[str]] = {}
    for at in sorted(range(len(texts)), key=lambda at: (-counts[at], shown[at])):
        groups.setdefault(keys[at], []).append(shown[at])
    if merged := sorted(spellings for spellings in groups.values() if len(set(spellings)) > 1):
        cases = "; ".join(listed(dict.fromkeys(spellings), 4) for spellings in merged[:5])
        more = f"; and {len(merged) - 5:,} more" if len(merged) > 5 else ""
        note(f'In column "{column.name}", spellings of one name were merged: {cases}{more}.')
    order = {key: at for at, key in enumerate(sorted(groups, key=lambda key: natural(groups[key][0])))}
    places = np.array([*(order[key] for key in keys), -1], np.intp)
    return Labels(places[codes], tuple(groups[key][0] for key in order))


def read_sites(column: Column, note: Note) -> Labels:
    """NA may be North America, unless every other site is a number."""
    _enforce_groups(column, limits.SITES, "sites")
    numbered = not column.parsed().bad.any() if "na" not in column.present else False
    unknown = column.unknown() if numbered or "na" in column.missing else column.unknown() - {"na"}
    sites = read_labels(column, note, unknown, codes_too=False)
    if not sites.names:
        raise InputError(Problem(f'column "{column.name}" of {column.file} is empty.', "Remove this key."))
    if "na" in map(fold, sites.names) and "na" not in column.present:
        note(
            f'"NA" in column "{column.name}" was read as a site. If it means unknown, add `missing: NA` beside the `file`.'
        )
    return sites


def read_groups(column: Column, note: Note) -> Labels:
    found = column.parsed()
    numeric = not column.labels and not found.bad.any()
    values = np.unique(found.values[~np.isnan(found.values)])
    if not column.labels and len(values) > limits.NUMBER_LEVELS and found.bad.mean() < 0.5:
        cuts = ", ".join(
            dict.fromkeys(f"{float(f'{cut:.2g}'):g}" for cut in np.nanquantile(found.values, [1 / 3, 2 / 3]))
        )
        cause = (
            f'column "{column.name}" holds {len(values):,} different numbers, too many to judge one by one.'
        )
        raise InputError(
            Problem(cause, f"Say where its bands begin: `{{column: {column.name}, cuts: [{cuts}]}}`.")
        )
    _enforce_groups(column, limits.LEVELS, "groups")
    groups = read_labels(column, note, column.unknown(NO_NUMBER if numeric and len(values) > 1 else ()))
    if not numeric and "na" in column.unknown() - column.missing and "NA" in column.distinct(())[1]:
        note(
            f'"NA" in column "{column.name}" was read as unknown. If it is a group, add `not_missing: NA` beside the `file`.'
        )
    return groups


def bands(values: Floats, cuts: Sequence[float]) -> Labels:
    """A value equal to a cut is in the band above it."""
    texts = [f"{cut:.12g}" for cut in cuts]
    names = (
        f"under {texts[0]}",
        *(f"{low} to under {high}" for low, high in pairwise(texts)),
        f"{texts[-1]} and over",
    )
    return Labels(np.where(np.isnan(values), -1, np.searchsorted(cuts, values, side="right")), names)


def read_feature(column: Column, note: Note) -> Floats | Labels:
    """Numbers, unless the column has value labels or is mostly words."""
    found = column.parsed()
    known = found.values[~np.isnan(found.values)]
    if column.labels and all(f"{value:g}" in column.labels for value in np.unique(known)):
        return read_labels(column, note)
    if not found.bad.any():
        return found.values
    if found.bad.sum() < len(known) and len(np.unique(known)) > limits.NUMBER_LEVELS:
        return column.numbers()
    groups = read_labels(column, note)
    if {fold(name) for name in groups.names} <= {"true", "false"}:
        return np.array([*(fold(name) == "true" for name in groups.names), np.nan])[groups.codes]
    return groups


def _enforce_groups(column: Column, limit: int, what: str) -> None:
    """Spellings are counted first, so that a column of ids is refused before it is tidied value by value."""
    spellings = len(pc.unique(column.cells))
    if spellings > limit and (spellings > 10 * limit or len(set(map(fold, column.distinct()[1]))) > limit):
        cause = (
            f'column "{column.name}" of {column.file} holds more than {limit:,} {what}, which is the limit.'
        )
        raise InputError(Problem(cause, "Check that it is the right column, or group its values."))
