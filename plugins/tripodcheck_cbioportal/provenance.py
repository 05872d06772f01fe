"""The account of an import: sources, terms, counts and cautions. It names no patient."""

import html
import re
import textwrap
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from tripodcheck_cbioportal.cohort import Cohort
from tripodcheck_cbioportal.model import Study
from tripodcheck_cbioportal.records import Reading
from tripodcheck_cbioportal.request import Request

_FATES = {
    "other_cancer_type": "of another cancer type",
    "no_survival": "without a survival time and status",
    "other_time_origin": "not timed from diagnosis",
    "counted_elsewhere": "counted in another study",
}
_LICENCES = {
    r"BY-NC-ND|NonCommercial-NoDerivatives": "CC BY-NC-ND: no commercial use, no sharing of this cohort",
    r"BY-NC|non-?commercial": "no commercial use",
    r"ODbL": "ODbL: give credit, and share under the same licence",
}


def _plain(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"</?[A-Za-z][^<>]*>", " ", markup)).split()).replace(" .", ".")


def terms(study: Study) -> str:
    """A line on the study's terms. Its description overrides the portal's usual licence."""
    said = re.split(r"(?<=\.) (?=[A-Z])", _plain(study.description))
    stated = " ".join(one for one in said if re.search(r"licen[cs]e|commercial|terms of|embargo|BY-N", one, re.I))
    for pattern, name in _LICENCES.items():
        if re.search(pattern, stated or study.licence, re.IGNORECASE):
            return f"{name}. {stated}".strip()
    if stated:
        return stated
    if study.licence:
        return f'its own LICENSE, "{textwrap.shorten(study.licence[:1000], 90, placeholder=" ...")}"'
    return "none stated; the public cBioPortal's default is ODbL."


def _describe(reading: Reading, cohort: Cohort) -> dict[str, Any]:
    study = reading.study
    patients = {fate: cohort.fates[study.id, fate] for fate in (*_FATES, "written")}
    patients["other_cancer_type"] = len(study.patients) - len(reading.records)
    return {
        "id": study.id,
        "name": study.name,
        "description": _plain(study.description),
        "citation": study.citation,
        "pmid": study.pmid,
        "terms": terms(study),
        "licence_text": study.licence,
        "time_origin": reading.time_origin,
        "time_description": reading.time_description,
        "patients": {"listed": len(study.patients)} | patients,
        "attributes": {column: sorted(keys) for column, keys in sorted(reading.used.items())},
    } | study.origin


def _study_notes(reading: Reading) -> Iterator[str]:
    study, assays = reading.study, reading.assays
    if study.mutations is None:
        yield "has no mutation data, so its genes are blank, not wild type."
    if study.copy_number and not study.levels:
        yield "its copy number data name none of the genes by symbol, so they are blank."
    if assays.failed:
        yield f"{assays.failed:,} samples held no tumour DNA (CTDNA_STATUS), and count as not tested."
    if panels := ", ".join(sorted(assays.unlisted_panels)):
        yield f"no gene list for panel {panels}. A gene not known to be on it is blank; see --panels."
    for key, count in sorted(reading.strange.items()):
        yield f"{key} was not understood for {count:,} of its patients; --attributes {key} shows the values."


def _cohort_notes(cohort: Cohort, request: Request, unknown_genes: Collection[str]) -> Iterator[str]:
    origins = Counter(row["time_origin"] for row in cohort.rows if "time_origin" in row)
    if len(origins) > 1:
        shares = ", ".join(f"{origin} {count:,}" for origin, count in origins.most_common())
        yield (
            f"Survival runs from different origins ({shares}), so times are not comparable. "
            "Stratify by time_origin, or pass --from-diagnosis."
        )
    if count := sum("institution" not in row for row in cohort.rows):
        yield f"Patients without an institution: {count:,}. Name one with --institution STUDY=NAME."
    if cohort.altered_later:
        yield (
            f"Patients with an alteration seen only after their first sample: {cohort.altered_later:,}. "
            "It was not known at the start, so it does not count; --all-samples counts it."
        )
    if cohort.updated:
        yield f"Patients followed further by a study listed later: {cohort.updated:,}. List the newest first."
    if cohort.namesakes:
        yield (
            f"{cohort.namesakes:,} patients have an identifier that another study also uses. "
            "They are kept apart as STUDY:ID; if they are the same people, pass --shared-ids."
        )
    if unknown_genes:
        yield f"No study names {', '.join(sorted(unknown_genes))}, so it is blank. Check the symbol."


def account(
    readings: Sequence[Reading], cohort: Cohort, request: Request, unknown_genes: Collection[str]
) -> dict[str, Any]:
    notes = [f"{one.study.id}: {note}" for one in readings if one.records for note in _study_notes(one)]
    filled = {column for row in cohort.rows for column, value in row.items() if value}
    return {
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "tripodcheck": version("tripodcheck"),
        "request": vars(request) | {"cancer_pattern": request.cancer_pattern and request.cancer_pattern.pattern},
        "patients": len(cohort.rows),
        "institutions": len({row["institution"] for row in cohort.rows if "institution" in row}),
        "cancer_types": dict(Counter(row.get("cancer_type", "not stated") for row in cohort.rows).most_common()),
        "empty_columns": [heading for column, heading in request.headings.items() if column not in filled],
        "studies": [_describe(reading, cohort) for reading in readings],
        "notes": [*_cohort_notes(cohort, request, unknown_genes), *notes],
        "cite": "The studies, and cBioPortal: Cerami, Cancer Discov 2012; Gao, Sci Signal 2013.",
    }


def study_lines(study: dict[str, Any]) -> list[str]:
    counts = study["patients"]
    return [
        f"{study['id']}: {counts['written']:,} of {counts['listed']:,} patients",
        *(f"  {counts[fate]:,} {words}" for fate, words in _FATES.items() if counts[fate]),
        f"  Time origin: {study['time_origin']}",
        f"  Terms: {study['terms']}",
    ]


def summary(provenance: dict[str, Any]) -> list[str]:
    lines = [line for study in provenance["studies"] for line in study_lines(study)]
    types = [f"{name} {count:,}" for name, count in provenance["cancer_types"].items()]
    more = f"; and {len(types) - 6} more" if len(types) > 6 else ""
    lines += ["", f"Cancer types: {'; '.join(types[:6])}{more}"]
    if provenance["empty_columns"]:
        lines.append(f"Empty columns: {', '.join(provenance['empty_columns'])}")
    return lines + [f"Note: {note}" for note in provenance["notes"]]
