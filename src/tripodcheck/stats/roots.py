"""Bisection over many equations at once. SciPy's solvers take longer to import than a whole run does."""

from collections.abc import Callable
from typing import Any

import numpy as np


def bisect(falling: Callable[[Any], Any], low: Any, high: Any, steps: int = 52) -> Any:
    """Where a falling function crosses zero; `low` itself if it starts below.

    >>> round(float(bisect(lambda x: 2 - x * x, 0.0, 2.0)), 9)
    1.414213562
    """
    for _ in range(steps):
        middle = (low + high) / 2
        above = falling(middle) > 0
        low, high = np.where(above, middle, low), np.where(above, high, middle)
    return low
