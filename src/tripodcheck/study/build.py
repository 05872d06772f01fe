"""A protocol and its files in, one `Study` out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tripodcheck.errors import InputError, Key, Problem
from tripodcheck.protocol.data import DataFile, OutcomeSpec
from tripodcheck.protocol.model import Protocol
from tripodcheck.results import Flow
from tripodcheck.stats.arrays import Flags, Ints
from tripodcheck.study.columns import Reader, wanted_columns
from tripodcheck.study.join import join
from tripodcheck.study.model import Study
from tripodcheck.study.order import canonical_order, take
from tripodcheck.study.outcome import check_outcome
from tripodcheck.study.sources import Log, Rows, open_file, selected, with_conventions
from tripodcheck.tables.table import Request, Table
from tripodcheck.tables.typed import read_frame

MANY_LEFT_OUT = 0.05


def build_study(protocol: Protocol, folder: Path, frame: object | None = None) -> Study:
    """Paths are relative to `folder`. A pandas `frame` stands in for the files under `data`.

    Raises `InputError` with every problem that was found.
    """
    given = {
        "data": protocol.data or frame is not None,
        "outcome": protocol.outcome,
        "models": protocol.models,
    }
    lacking = [
        Problem(f"the protocol has no `{key}`.", "`tripodcheck init FILE` writes one that has.")
        for key in given
        if not given[key]
    ]
    if lacking or protocol.outcome is None:
        raise InputError(*lacking)
    log, studies = Log(), {}
    sources: dict[Key, Sequence[DataFile]] = {("data",): protocol.data}
    sources |= {("cohorts", name): files for name, files in protocol.cohorts.items()}
    for key, files in sources.items():
        with log.at(*key):
            studies[key] = _cohort(
                protocol, protocol.outcome, key, files, folder, frame if key == ("data",) else None
            )
    log.stop_on_problems()
    study = studies.pop(("data",))
    files_read = {
        (file.name, file.sha256, file.read_as): file
        for each in (study, *studies.values())
        for file in each.files
    }
    return replace(
        study, cohorts={str(key[1]): each for key, each in studies.items()}, files=tuple(files_read.values())
    )


def _cohort(
    protocol: Protocol,
    spec: OutcomeSpec,
    key: Key,
    files: Sequence[DataFile],
    folder: Path,
    frame: object | None,
) -> Study:
    log = Log()
    rows = _rows(protocol, spec, key, files, folder, frame, log)
    read = len(rows) + sum(exclusion.rows for exclusion in log.excluded)
    sources, absent = tuple(table.file for table in rows.tables), rows.absent
    study = Reader(protocol, spec, rows, log, lenient=key != ("data",)).study()
    del rows  # the text of a large table is more than the study made from it
    study = take(study, canonical_order(study, _complete(study, absent, sources[0].name, log)))
    log.problems += check_outcome(study.outcome, spec, sources[0].name)
    log.stop_on_problems()
    _note_certainties(study, log)
    flow = Flow(read=read, excluded=log.excluded, missing=log.missing)
    return replace(
        study, flow=flow, files=sources, findings=tuple({each.text: each for each in log.findings}.values())
    )


def _rows(
    protocol: Protocol,
    spec: OutcomeSpec,
    key: Key,
    files: Sequence[DataFile],
    folder: Path,
    frame: object | None,
    log: Log,
) -> Rows:
    wanted = wanted_columns(protocol)
    tables: list[Table] = []
    if frame is not None:
        files = files if len(files) == 1 else [DataFile(file="DataFrame")]
        request = Request("the DataFrame", [*wanted, *files[0].where], everything=False)
        tables.append(with_conventions(read_frame(frame, request), files[0]))
    elif not files:
        raise InputError(Problem("no file is named."))
    elif len(files) > 1 and protocol.id is None:
        raise InputError(Problem("several files need an `id` column to be joined on.", "Name it with `id`."))
    keys = [(*key, at) if len(files) > 1 else key for at in range(len(files))]
    for file, place in zip(files[len(tables) :], keys, strict=False):
        with log.at(*place):
            tables.append(open_file(file, folder, wanted))
    log.stop_on_problems()
    kept = [selected(*each, log) for each in zip(tables, files, keys, strict=True)]
    log.stop_on_problems()
    log.findings += [finding for table in tables for finding in table.findings]
    if len(tables) > 1 and protocol.id:
        with log.at("id"):
            return join(tables, kept, protocol.id, spec.column, log)
        log.stop_on_problems()
    log.exclude("not selected by `where`", (~kept[0]).sum())
    return Rows([tables[0] if kept[0].all() else tables[0].take(np.flatnonzero(kept[0]))])


def _complete(study: Study, absent: dict[str, Flags], file: str, log: Log) -> Ints:
    """The rows that can be judged. Each of the others is counted under its first reason."""
    gaps = list(_gaps(study))
    incomplete = np.zeros(len(study), bool)
    for _, rows in gaps:
        incomplete |= rows
    left, reasons = incomplete.copy(), []
    for reason, rows in [*absent.items(), *gaps]:
        if count := int((left & rows).sum()):
            log.exclude(reason, count)
            reasons.append(f"{count:,} {reason}")
            left &= ~rows
    if incomplete.all():
        raise InputError(Problem(f"no row of {file} is complete enough to judge: {'; '.join(reasons)}."))
    if reasons:
        text = f"{incomplete.sum():,} of {len(study):,} rows were left out: {'; '.join(reasons)}."
        log.note(text, warning=bool(incomplete.mean() >= MANY_LEFT_OUT))
    return np.flatnonzero(~incomplete)


def _gaps(study: Study) -> Iterator[tuple[str, Flags]]:
    outcome = study.outcome
    yield "no outcome", outcome.status < 0
    if outcome.time is not None:
        yield "no follow-up time", np.isnan(outcome.time)
    for name, risks in study.risks.items():
        yield f"no prediction from {name}", np.any([np.isnan(risk) for risk in risks.values()], axis=0)
    if outcome.weight is not None:
        yield "no weight", np.isnan(outcome.weight)
        yield "a weight of 0", outcome.weight == 0
    if outcome.stratum is not None:
        yield "no sampling stratum", outcome.stratum < 0


def _note_certainties(study: Study, log: Log) -> None:
    for name, risks in study.risks.items():
        risk = risks[study.outcome.horizons[0]]
        if count := int(((risk == 0) | (risk == 1)).sum()):
            log.note(
                f'{count:,} of the risks from "{name}" are exactly 0 or 1, which claims certainty. They were kept.'
            )
