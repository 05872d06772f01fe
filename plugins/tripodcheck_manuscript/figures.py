"""The figures that a paper gives for its own model, and the headline ones among them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tripodcheck_manuscript.paper import Paper, Sentence
from tripodcheck_manuscript.printed import CONFIDENCE, DECIMAL, LIMITS, Printed, counts
from tripodcheck_manuscript.rulebook import Rule, load, phrase, tripped

LABELS = {
    "n": "Participants",
    "events": "Events",
    "auc": "AUC or C-index",
    "brier": "Brier score",
    "calibration_slope": "Calibration slope",
}
_VALUE = re.compile(rf"(?P<value>{DECIMAL})(?! ?%| ?- ?\d?\.\d)(?:[,;]? ?[(\[]? ?(?:{CONFIDENCE})?[(\[]?{LIMITS})?")
_NOT_A_VALUE = re.compile(
    r"(?:[<>≤≥±]|\bp ?=|\b(?:by|than|above|below|over|least|from|between|near|exceeding)|\d ?-) ?$"
)


@dataclass(frozen=True)
class Figure:
    """`data` is the data set that the sentence ties it to: external, validation, training or none."""

    metric: str
    value: Printed
    source: Sentence
    data: str = ""
    limits: tuple[Printed, Printed] | None = None

    def __str__(self) -> str:
        return str(self.value) + (f" ({self.limits[0]} to {self.limits[1]})" if self.limits else "")


def measures(paper: Paper) -> list[Figure]:
    """The value that follows each mention of a measure in the abstract and the results."""
    return [
        figure
        for sentence in paper.within("abstract", "results")
        if re.search(r"\.\d", sentence.plain) and "background" not in sentence.plain_heading
        for figure in _measures(sentence)
        if not tripped(sentence.plain, allow=("denial",))
    ]


def _measures(sentence: Sentence) -> Iterator[Figure]:
    text, rules = sentence.plain, load("figures")
    for metric, name in rules["measures"].items():
        seen = set()
        for mention in phrase(name).finditer(text):
            found = _VALUE.search(text, mention.end(), mention.end() + 170)
            if not found or found.start() in seen:
                continue
            seen.add(found.start())
            between, before = text[mention.end() : found.start()], text[max(0, mention.start() - 25) : mention.start()]
            if phrase(rules["not_between"]).search(between) or phrase(rules["not_before"]).search(before):
                continue
            if between.endswith("from ") and "improv" in before + between:  # the model's own is the second
                found, between = _VALUE.search(text, found.end()) or found, ""
            value = Printed(found["value"])
            if not _NOT_A_VALUE.search(between) and 0 < value.value < (5 if metric == "calibration_slope" else 1):
                limits = (Printed(found["lower"]), Printed(found["upper"])) if found["lower"] else None
                around = limits and limits[0].value <= value.value <= limits[1].value < 5
                yield from _by_data_set(Figure(metric, value, sentence, limits=limits if around else None), found)


def _by_data_set(figure: Figure, found: re.Match[str]) -> Iterator[Figure]:
    """Values listed for several data sets pair off with them in order, however the sentence is turned."""
    text = figure.source.plain
    named = _data_sets(text) or _data_sets(figure.source.plain_heading)[:1]
    if len(named) < 2:
        yield Figure(figure.metric, figure.value, figure.source, "".join(named), figure.limits)
        return
    values = [each for each in _VALUE.finditer(text) if not _NOT_A_VALUE.search(text, 0, each.start())]
    if len(values) != len(named):
        yield Figure(figure.metric, figure.value, figure.source, "unclear", figure.limits)
    elif values[0].start() == found.start():
        for name, each in zip(named, values, strict=True):
            limits = (Printed(each["lower"]), Printed(each["upper"])) if each["lower"] else None
            yield Figure(figure.metric, Printed(each["value"]), figure.source, name, limits)


def _data_sets(text: str) -> list[str]:
    """The data sets that a sentence names, in its order."""
    found = {name: phrase(words).search(text) for name, words in load("figures")["data_sets"].items()}
    return sorted((name for name in found if found[name]), key=lambda name: found[name].start())  # type: ignore[union-attr]


def sizes(paper: Paper, data: str = "") -> dict[str, Figure]:
    """The participants in one data set, or else in the whole study, and their events if those are given."""
    rules = load("figures")
    if data == "unclear":
        return {}
    name = f"(?:{rules['data_sets'][data]})" if data else ""
    candidates = paper.within("abstract", "results", "methods") if data else Rule(**rules["n"]).find_all(paper)
    for sentence in candidates:
        forms = rules["n_of_a_set" if data else "n_itself"].replace("SET", name).splitlines()
        found = next(filter(None, (phrase(form).search(sentence.plain) for form in forms)), None)
        n = max(counts(found[0]), default=0) if found else 0
        if n >= 20:
            return {"n": Figure("n", Printed(f"{n:,}"), sentence, data), **_events(paper, n, data)}
    return {}


def _events(paper: Paper, n: int, data: str) -> dict[str, Figure]:
    """A count of events is taken only if it is surely out of `n`: by its percentage, or by standing beside it."""
    rules = load("figures")
    for sentence in Rule(**rules["events"]).find_all(paper):
        shares = [Printed(each) for each in re.findall(r"(?<![\d.])(\d\d?(?:\.\d{1,3})?) ?%", sentence.plain)]
        for found in phrase(rules["events_itself"]).finditer(sentence.plain):
            events = counts(found[0])[:1]
            if events and 0 < events[0] < n:
                if any(share.allows(100 * events[0] / n) for share in shares) or (
                    n in counts(sentence.plain) and not shares
                ):
                    return {"events": Figure("events", Printed(f"{events[0]:,}"), sentence, data)}
    return {}


def headline(paper: Paper, data: str | None = None) -> dict[str, Figure]:
    """The first measure on `data`, or else on the most independent data, and whatever else the paper gives for those same data."""
    found = measures(paper)
    order = ("external", "validation", "", "unclear", "training")
    other = phrase(load("figures")["of_a_rival"])
    found.sort(
        key=lambda each: (
            each.metric != "auc",
            each.source.part != "abstract",
            order.index(each.data),
            bool(other.search(each.source.plain)),
        )
    )
    data = data or (found[0].data if found else "")
    chosen = sizes(paper, data)
    for figure in (each for each in found if each.data == data):
        fuller = (each for each in found if (each.metric, each.value) == (figure.metric, figure.value) and each.limits)
        chosen.setdefault(figure.metric, replace(next(fuller, figure), data=data))
    return chosen
