"""Names for the kinds of array, and rows by group."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]


def split(codes: Ints) -> list[Ints]:
    """The rows of each code from 0 up, in their order."""
    order = np.argsort(codes.astype(np.min_scalar_type(codes.max(initial=0))), kind="stable")
    return np.split(order, np.cumsum(np.bincount(codes))[:-1])


def codes_of(groups: Sequence[Ints]) -> Ints:
    """Each row's group, for groups that hold every row once: the inverse of `split`."""
    codes = np.empty(sum(map(len, groups)), np.intp)
    for number, rows in enumerate(groups):
        codes[rows] = number
    return codes


def distinct(codes: Ints) -> Ints:
    """As `np.unique`, whose hash table is many times slower than sorting when most integers differ."""
    ordered = np.sort(codes)
    return ordered[np.diff(ordered, prepend=ordered[:1] - 1) > 0]
