"""No outcome figure for under ten patients is shown, or follows from two that are."""

import heapq
from bisect import bisect_left
from collections.abc import Iterable, Sequence

import numpy as np

from tripodcheck.stats.arrays import Floats, Ints

MINIMUM = 10


def count_patients(rows: Ints, patient: Ints | None) -> int:
    return len(rows) if patient is None else len(np.unique(patient[rows]))


def split(codes: Ints) -> list[Ints]:
    """The rows of each code from 0 up, in their order."""
    order = np.argsort(codes.astype(np.min_scalar_type(codes.max())), kind="stable")
    return np.split(order, np.cumsum(np.bincount(codes))[:-1])


def merge_small(codes: Ints, patient: Ints | None, published: Sequence[Ints] = ()) -> Ints:
    """For each level, the group that it is shown in. A small group merges with the next smallest.

    `published` holds the codes of groupings that are shown already. A group is also too small if taking
    whole groups of the one grouping from a group of the other would leave only a few patients.
    """
    rows = split(codes)
    group = np.arange(len(rows))
    heap = [(count_patients(members, patient), level) for level, members in enumerate(rows)]
    heapq.heapify(heap)
    while len(heap) > 1 and heap[0][0] < MINIMUM:
        keep, merged = sorted(heapq.heappop(heap)[1] for _ in range(2))
        group[group == merged], rows[keep] = keep, np.r_[rows[keep], rows[merged]]
        heapq.heappush(heap, (count_patients(rows[keep], patient), keep))
    while pair := next(filter(None, (_exposing(group[codes], other) for other in published)), None):
        group[group == max(pair)] = min(pair)
    return np.unique(group, return_inverse=True)[1]


def _exposing(new: Ints, old: Ints) -> tuple[int, int] | None:
    """Two new groups to merge, because a few patients stand alone between them in one old group."""
    width = int(old.max()) + 1
    cells, size = np.unique(new * width + old, return_counts=True)
    ours, theirs = np.divmod(cells, width)
    for outer, inner in ((ours, theirs), (theirs, ours)):
        straddles = np.bincount(inner)[inner] > 1
        left_over, whole = np.bincount(outer, size * straddles), np.bincount(outer, size)
        exposed = (left_over > 0) & (left_over < MINIMUM) & (left_over < whole)
        for cell in np.flatnonzero(exposed[outer] & straddles):
            partners = np.flatnonzero((theirs == theirs[cell]) & (ours != ours[cell]))
            return int(ours[cell]), int(ours[partners[size[partners].argmin()]])
    return None


class Cuts:
    """The places at which patients, ordered by one risk, may be divided in anything that is published.

    Every curve and table of that risk shares them, so no two differ by fewer than ten patients. Thresholds
    are admitted in the order given; a patient is above one if their risk is at least as high.
    """

    def __init__(self, risk: Floats, thresholds: Iterable[float], patient: Ints | None = None) -> None:
        self._ordered = np.sort(risk)
        self._patient = None if patient is None else patient[np.argsort(risk)]
        self._places = [0, len(risk)]
        admitted = [threshold for threshold in thresholds if self._admit(self._place(threshold))]
        self._thresholds = {self._place(threshold): threshold for threshold in reversed(admitted)}

    def _place(self, threshold: float) -> int:
        return int(self._ordered.searchsorted(threshold))

    def _enough(self, start: int, stop: int) -> bool:
        return count_patients(np.arange(start, min(stop, start + 100 * MINIMUM)), self._patient) >= MINIMUM

    def _admit(self, place: int) -> bool:
        after = bisect_left(self._places, place)
        if self._places[after] == place:
            return True
        if admitted := self._enough(self._places[after - 1], place) and self._enough(place, self._places[after]):
            self._places.insert(after, place)
        return admitted

    def allows(self, threshold: float) -> bool:
        return self._place(threshold) in self._places

    @property
    def thresholds(self) -> Floats:
        """One threshold for each cut, in ascending order."""
        return np.array([self._thresholds[place] for place in self._places[1:-1]])

    def nearest(self, thresholds: Floats) -> Floats:
        """The distinct cuts that come nearest to dividing patients as these thresholds do."""
        distance = np.abs(self._ordered.searchsorted(thresholds)[:, None] - np.array(self._places))
        chosen = np.unique(distance.argmin(axis=1))
        return self.thresholds[chosen[(chosen > 0) & (chosen < len(self._places) - 1)] - 1]


def shown_at(thresholds: Sequence[float], risks: Sequence[Floats]) -> list[set[float]]:
    """For groups that make up a whole, the thresholds at which each one's error rates may be shown.

    What is withheld follows from the whole by subtraction, so the groups withheld must together be safe.
    """
    cuts = [Cuts(risk, thresholds) for risk in risks] if thresholds else []
    shown: list[set[float]] = [set() for _ in risks]
    for threshold in thresholds:
        safe = sorted((i for i, cut in enumerate(cuts) if cut.allows(threshold)), key=lambda i: -len(risks[i]))
        while safe and (hidden := [risk for i, risk in enumerate(risks) if i not in safe]):
            if Cuts(np.concatenate(hidden), thresholds).allows(threshold):
                break
            safe.pop()
        for i in safe:
            shown[i].add(threshold)
    return shown
