"""What happened to each patient, and when. The event is never guessed."""

from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc
from numpy.typing import NDArray

from tripodcheck.errors import InputError, Problem
from tripodcheck.protocol.data import OutcomeSpec
from tripodcheck.stats.arrays import Floats
from tripodcheck.study.labels import TRUTHS, Note, code_key
from tripodcheck.study.model import Horizon, Outcome
from tripodcheck.tables.column import NO_NUMBER, Column
from tripodcheck.tables.names import fold, listed, natural

MOST_CODES = 100


def horizons_of(spec: OutcomeSpec) -> tuple[Horizon, ...]:
    """The primary one first."""
    return tuple(sorted(spec.horizons, key=lambda horizon: horizon != spec.primary)) or (None,)


def read_status(column: Column, spec: OutcomeSpec, note: Note) -> NDArray[np.int8]:
    """0, 1 for the event or 2 for a competing one; -1 where it is unknown."""
    if len(pc.unique(column.cells)) > MOST_CODES:
        cause = f'column "{column.name}" of {column.file} holds over {MOST_CODES} different values.'
        raise InputError(Problem(cause, "Name the column that says whether each patient had the event."))
    declared = {fold(code) for code in (*spec.event, *spec.competing, *spec.censored)}
    codes, texts = column.distinct(column.unknown() - declared)
    if _are_truths([text for text in texts if fold(text) not in NO_NUMBER], least=2):
        codes, texts = column.distinct(column.unknown(NO_NUMBER) - declared)
    meaning = _declared_meaning(column, texts, spec)
    if not texts:
        raise InputError(Problem(f'column "{column.name}" of {column.file} is empty.'))
    if 1 not in meaning.values():
        raise _no_event(column, texts, spec)
    rest = [text for text in texts if text not in meaning]
    if rest and not _is_the_other_code(rest, meaning, spec):
        wrong = np.array([*(text in rest for text in texts), False])[codes]
        fix = (
            f"Under `outcome`, list each code as `event`, {'`competing`, ' if spec.time else ''}or `censored` (no event). "
            "List a code that means unknown under `missing` beside the `file`."
        )
        raise column.refusal(
            "has codes that the protocol does not explain",
            wrong,
            f"are unknown codes{column.examples(wrong)}",
            fix,
        )
    if column.labels and not spec.event:
        events = [f"{text}: {column.labels.get(text, text)}" for text in texts if meaning.get(text) == 1]
        note(f'The event is {listed(events)} in column "{column.name}".')
    return np.array([*(meaning.get(text, 0) for text in texts), -1], np.int8)[codes]


def read_time(column: Column) -> Floats:
    time = column.numbers()
    if (time < 0).any():
        fix = "Check the dates from which follow-up was worked out."
        raise column.refusal(
            "must hold follow-up times of 0 or more",
            time < 0,
            "are negative",
            fix,
            f"; lowest {np.nanmin(time):g}",
        )
    return time


def check_outcome(outcome: Outcome, spec: OutcomeSpec, file: str) -> list[Problem]:
    """Whether there is anything to judge, among the rows that are left."""
    events = outcome.status == 1
    fix = "A model can be judged only on patients with and without the event."
    if not events.any() or (outcome.time is None and events.all()):
        cause = f'{"all" if events.any() else "none"} of the {len(events):,} patients in {file} had the event in column "{spec.column}".'
        return [Problem(cause, fix, ("outcome",))]
    if outcome.time is None:
        return []
    longest, first, problems = outcome.time.max(), outcome.time[events].min(), []
    for horizon in spec.horizons:
        if horizon > longest:
            cause = f'the horizon {horizon:g} is past the longest follow-up in {file}, {longest:.10g} in column "{spec.time}".'
            problems.append(
                Problem(
                    cause, "Choose an earlier horizon, in the unit of that column.", ("outcome", "horizons")
                )
            )
        elif horizon < first and horizon == outcome.horizons[0]:
            cause = f'no patient in {file} had the event by the horizon {horizon:g}, in the unit of column "{spec.time}".'
            problems.append(
                Problem(cause, "Check that unit, or choose a later horizon.", ("outcome", "horizons"))
            )
    return problems


def _are_truths(texts: Sequence[str], least: int = 1) -> bool:
    keys = {TRUTHS.get(fold(text), code_key(text)) for text in texts}
    return keys <= {"0", "1"} and len(keys) >= least


def _declared_meaning(column: Column, texts: Sequence[str], spec: OutcomeSpec) -> dict[str, int]:
    """A code may be declared by its value or its label. Undeclared, 1 is the event only where 0 is not."""

    def key(text: str) -> str:
        return TRUTHS.get(fold(text), code_key(text)) if truths else code_key(text)

    truths = _are_truths([text for text in texts if fold(text) in TRUTHS], least=2) or _are_truths(texts)
    keys = {text: {key(text), key(column.labels.get(text, text))} for text in texts}
    meaning: dict[str, int] = {}
    for status, codes in enumerate((spec.censored, spec.event, spec.competing)):
        for text in texts:
            if keys[text] & set(map(key, codes)) and meaning.setdefault(text, status) != status:
                raise InputError(Problem(f'the code "{text}" is given two meanings.', "List it once."))
    rest = {text: key(text) for text in texts if text not in meaning}
    usual = {} if spec.censored else {"0": 0}
    if not spec.event and ("0" in rest.values() or set(rest.values()) == {"1"}):
        usual["1"] = 1
    return meaning | {text: usual[code] for text, code in rest.items() if code in usual}


def _is_the_other_code(rest: Sequence[str], meaning: dict[str, int], spec: OutcomeSpec) -> bool:
    """Beside a declared event, one other code can only mean no event. In follow-up, a higher one may compete."""
    keys = set(map(code_key, rest))
    if not spec.event or spec.censored or 0 in meaning.values() or len(keys) > 1:
        return False
    higher = all(
        natural(code_key(rest[0])) > natural(code_key(text))
        for text, status in meaning.items()
        if status == 1
    )
    return not (spec.time and code_key(rest[0]).isdecimal() and higher)


def _no_event(column: Column, texts: Sequence[str], spec: OutcomeSpec) -> InputError:
    shown = [
        f"{text} ({column.labels[text]})" if text in column.labels else text
        for text in sorted(texts, key=natural)
    ]
    few = len(texts) <= min(8, max(2, len(column) / 3))
    holds = f'column "{column.name}" of {column.file} holds {listed(shown) if few else f"{len(texts)} different values"}'
    if spec.event:
        return InputError(
            Problem(
                f"{holds}, and never the event, {listed(spec.event)}.",
                "Give the event's code as the file has it.",
            )
        )
    if len(texts) == 1 and _are_truths(texts):
        return InputError(
            Problem(f"{holds} alone, so no patient had the event.", "Both outcomes are needed.")
        )
    fix = f"Say which it is: under `outcome`, write `column: {spec.column}` and `event:` with its code."
    return InputError(Problem(f"{holds}, and the protocol does not say which is the event.", fix))
