"""What the command prints of the provenance."""

from typing import Any

from tripodcheck_cbioportal.cohort import LEFT_OUT

MOST_TYPES = 6


def summary(provenance: dict[str, Any]) -> list[str]:
    lines = []
    for study in provenance["studies"]:
        lines += [*_patients(study), f"  Terms: {study['terms']}"]
    types = [f"{name} {count:,}" for name, count in provenance["cancer_types"].items()]
    more = f"; and {len(types) - MOST_TYPES} more" if len(types) > MOST_TYPES else ""
    lines += ["", f"Cancer types: {'; '.join(types[:MOST_TYPES])}{more}"]
    if provenance["empty_columns"]:
        lines.append(f"Empty columns: {', '.join(provenance['empty_columns'])}")
    return lines + [f"Note: {note}" for note in provenance["notes"]]


def why_nobody_is_left(provenance: dict[str, Any]) -> list[str]:
    lines = [line for study in provenance["studies"] for line in _patients(study)]
    lines += provenance["notes"]
    if any(study["patients"]["no_survival"] for study in provenance["studies"]):
        lines.append("--keep-unknown-survival keeps patients without OS_MONTHS and OS_STATUS.")
    return lines


def _patients(study: dict[str, Any]) -> list[str]:
    counts = study["patients"]
    return [
        f"{study['id']}: {counts['written']:,} of {counts['listed']:,} patients",
        *(f"  {counts[fate]:,} {words}" for fate, words in LEFT_OUT.items() if counts[fate]),
        f"  Time origin: {study['time_origin']}",
    ]
