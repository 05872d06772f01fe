"""Records from several studies, joined into one row a patient."""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field

from tripodcheck_cbioportal.identity import Sites, shared_id
from tripodcheck_cbioportal.model import Values
from tripodcheck_cbioportal.molecular import mutation_column
from tripodcheck_cbioportal.records import Record, join_flags
from tripodcheck_cbioportal.request import Request


@dataclass
class Cohort:
    """`fates` counts, for each study, what became of its records.

    `namesakes` counts rows whose identifier is another patient's elsewhere, `updated` those whom another
    study follows further, and `altered_later` those with an alteration that was left out as later.
    """

    rows: list[Values] = field(default_factory=list)
    fates: Counter[tuple[str, str]] = field(default_factory=Counter)
    namesakes: int = 0
    updated: int = 0
    altered_later: int = 0


def build_cohort(records: Iterable[Record], request: Request, sites: Sites) -> Cohort:
    """Records come in the order of the sources, which decides between equally good ones."""
    people: dict[Hashable, list[Record]] = {}
    for record in records:
        people.setdefault(_person(record, request), []).append(record)
    cohort = Cohort()
    for found in people.values():
        # Never by the outcome itself: that would sort the dead and the living into different studies.
        found.sort(key=lambda one: (not one.has_survival, one.values.get("time_origin") != "diagnosis"))
        main, *others = found
        fate = _fate(main, request)
        cohort.fates[main.study, fate] += 1
        cohort.fates.update((other.study, "counted_elsewhere" if fate == "written" else fate) for other in others)
        if fate == "written":
            row = _row(found, request, sites)
            cohort.rows.append(row)
            cohort.updated += any(_follows_further(other, main) for other in others)
            cohort.altered_later += any(
                row.get(column) == "0" for one in found for column in one.ever_altered if column in request.headings
            )
    uses = Counter(row["patient_id"] for row in cohort.rows)
    for row in cohort.rows:
        if uses[row["patient_id"]] > 1:
            row["patient_id"] = f"{row['study']}:{row['patient_id']}"
            cohort.namesakes += 1
    return cohort


def _person(record: Record, request: Request) -> Hashable:
    """`P01` is someone else in each study, unless sex, age and survival time are the same as well."""
    if request.shared_ids or shared_id(record.patient):
        return record.patient
    facts = [record.values.get(name) for name in ("sex", "age", "os_months")]
    return (record.patient, *facts) if all(facts) else (record.patient, record.study)


def _fate(main: Record, request: Request) -> str:
    if not (main.has_survival or request.keep_unknown_survival):
        return "no_survival"
    if request.from_diagnosis and main.values.get("time_origin") != "diagnosis":
        return "other_time_origin"
    return "written"


def _follows_further(other: Record, main: Record) -> bool:
    if not other.has_survival or other.values["time_origin"] != main.values["time_origin"]:
        return False
    gain = float(other.values["os_months"]) - float(main.values["os_months"])
    return gain > 1 or other.values["os_status"] > main.values["os_status"]  # rounding explains a month


def _is_timing(column: str, request: Request) -> bool:
    """Times and their statuses only make sense together, so they all come from one study."""
    if column.startswith("@"):
        return column[1:].replace("_STATUS", "_MONTHS") in request.attributes and column.endswith(
            ("_MONTHS", "_STATUS")
        )
    return column in ("time_origin", "entry_months", "os_months", "os_status")


def _row(found: list[Record], request: Request, sites: Sites) -> Values:
    main, *others = found
    assayed = [one for one in found if request.all_samples or one.position <= main.position]
    flags = join_flags(one.flags for one in assayed)
    sources = {source for one in assayed for source in one.sources}
    row = {column: "1" if flag else "0" for column, flag in flags.items()}
    for other in reversed(others):
        row |= {column: value for column, value in other.values.items() if not _is_timing(column, request)}
    row |= main.values
    row |= {"patient_id": main.patient, "study": main.study, "also_in": " ".join(one.study for one in others)}
    row["sequenced"] = "1" if sources else "0"
    if sources:
        row["mutation_source"] = "exome" if "exome" in sources else "panel"
        row["mutated_genes"] = str(sum(flags.get(mutation_column(gene), 0) for gene in request.genes))
    named = [request.institutions[one.study] for one in found if one.study in request.institutions]
    if named and "institution" not in row:
        row["institution"] = sites.spell(named[0])
    return row
