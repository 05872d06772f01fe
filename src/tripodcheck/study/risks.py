"""Each model's predictions, as probabilities of the event."""

import numpy as np

from tripodcheck.errors import InputError, Problem
from tripodcheck.protocol.data import ModelSpec
from tripodcheck.stats.arrays import Floats
from tripodcheck.study.model import Horizon
from tripodcheck.study.sources import Log
from tripodcheck.tables.column import Column
from tripodcheck.tables.numbers import decimal


def columns_of(model: ModelSpec) -> list[str]:
    return (
        list(model.column.values())
        if isinstance(model.column, dict)
        else [model.column]
        if model.column
        else []
    )


def risk_columns(model: ModelSpec, horizons: tuple[Horizon, ...]) -> dict[Horizon, str]:
    if isinstance(model.column, str) and len(horizons) == 1:
        return {horizons[0]: model.column}
    if model.column is None:
        raise InputError(
            Problem("the model has no predictions.", "Name their `column`, or a `learner` to fit.")
        )
    if horizons == (None,):
        fix = "Name one column, or give the outcome its `time` and `horizons`."
        raise InputError(Problem("the model has a column for each horizon, but the outcome has none.", fix))
    given: dict[float, str] = model.column if isinstance(model.column, dict) else {}
    times = [horizon for horizon in horizons if horizon is not None]
    if lacking := [f"{time:g}" for time in times if time not in given]:
        example = ", ".join(f"{time:g}: {given.get(time, f'risk{time:g}')}" for time in sorted(times))
        cause = f"the model needs a column for each horizon, and has none for {', '.join(lacking)}."
        raise InputError(Problem(cause, f"Write `{{{example}}}`."))
    return {time: given[time] for time in times}


def read_risk(column: Column, model: ModelSpec, name: str, log: Log) -> Floats:
    found = column.checked()
    known = ~np.isnan(found.values)
    if not known.any():
        raise InputError(Problem(f'column "{column.name}" of {column.file} is empty.'))
    if np.isin(found.fractions[known], (0, 1)).all():
        cause = f'column "{column.name}" of {column.file} holds only 0 and 1: predicted classes, not risks.'
        raise InputError(
            Problem(cause, 'Export probabilities, as from `predict_proba` or `type = "response"`.')
        )
    percent = model.scale == "percent"
    values = decimal(found.values / 100) if percent else found.fractions
    if model.scale == "logit":
        risk = np.exp(-np.logaddexp(0, -np.where(known, values, 0)))
        risk[~known] = np.nan
    else:
        _require_range(column, values, name, percent=percent)
        risk = decimal(1 - values) if model.scale == "survival" else values
    if (
        model.scale in ("percent", "logit")
        and not found.percent.any()
        and 0 <= np.nanmin(found.values) <= np.nanmax(found.values) <= 1
    ):
        text = f'Column "{column.name}" was read with `scale: {model.scale}`, yet all its values lie from 0 to 1.'
        log.note(f"{text} If they are probabilities, remove `scale`.", warning=True)
    return risk


def _require_range(column: Column, values: Floats, name: str, *, percent: bool) -> None:
    outside = (values < 0) | (values > 1)
    if not outside.any():
        return
    low, high = np.nanmin(values), np.nanmax(values)
    fix = "Correct them, or list any code that means unknown under `missing` beside the `file`."
    if not percent and len(np.unique(values[outside])) > 1:
        scale, words = ("percent", "percentages") if low >= 0 and high <= 100 else ("logit", "log-odds")
        fix = (
            f"If they are {words}, write `{name}: {{column: {column.name}, scale: {scale}}}` under `models`."
        )
    factor = 100 if percent else 1
    extreme = f"; largest {high * factor:.10g}" if high > 1 else f"; lowest {low * factor:.10g}"
    rule = "must hold percentages from 0 to 100" if percent else "must hold probabilities from 0 to 1"
    raise column.refusal(rule, outside, "are outside that range", fix, extreme if high < 1000 else "")
