"""The cohort's clinical columns, from attributes whose names and values differ between studies."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

Reader = Callable[[str], str | None]

# Said of a value that is not known, so not worth a note.
UNKNOWN = re.compile(
    r"\[?(unk(nown)?|n/a|nan|none|not (reported|evaluated|done|tested|specified|collected)|indeterminate"
    r"|(stage |[pc]?[gtnm])?x)\]?",
    re.IGNORECASE,
)
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}


def _choice(patterns: Mapping[str, str]) -> Reader:
    """The first result whose pattern fits the whole value. An empty result is a known blank."""
    return lambda value: next((result for result, p in patterns.items() if re.fullmatch(p, value)), None)


def _flag(yes: str, no: str) -> Reader:
    return _choice({"0": f"0|no|false|negative|{no}", "1": f"1|yes|true|positive|{yes}"})


def _number(most: float) -> Reader:
    def read(value: str) -> str | None:
        value = value.replace(",", ".")
        fits = re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)(e[-+]?[0-9]+)?", value) and float(value) <= most
        return f"{float(value):.15g}" if fits else None

    return read


def _age(value: str) -> str | None:
    """Ages over 89 are withheld, and by TCGA's convention written as 90."""
    return "90" if re.fullmatch(r"> ?89|>= ?90|90\+", value) else _number(125)(value)


def _rank(prefix: str) -> Reader:
    """A grade, stage or TNM category as a digit. Sub-stages are merged."""

    def read(value: str) -> str | None:
        found = re.fullmatch(rf"(?:{prefix})? ?(iv|i{{1,3}}|[0-4])(?:\.0|[a-d][1-3]?|mi)?(?: ?\(.*\))?", value)
        return _ROMAN.get(found[1], found[1]) if found else None

    return read


_histology = _choice(
    {
        "glioblastoma": r".*(glioblastoma|gliosarcoma|\bgbm\b).*",
        "oligoastrocytoma": ".*oligoastrocytoma.*",
        "oligodendroglioma": ".*oligodendroglioma.*",
        "astrocytoma": r"(?!.*(pilo|giant cell)).*\bastrocytoma.*",
        "adenocarcinoma": ".*adenocarcinoma.*",
        "squamous": r"(?!.*non.?squamous).*\bsquamous.*",
        "large cell": "(?!.*lymphoma).*large cell.*",
        "other": ".*",
    }
)
_TUMOUR = r"other|.*(oma|tumou?r)\b.*"  # a diagnosis that does not settle the grade or the marker
_glioma_grade = _choice(
    {
        "4": "(glioblastoma|gliosarcoma).*",
        "3": "anaplastic .*",
        "2": "(diffuse astro|oligodendro).*",
        "": _TUMOUR,
    }
)


def _grade(value: str) -> str | None:
    return _rank("(?:who )?(?:grade|g)?")(value) or _glioma_grade(value)


_WILD = "wt|wild.?type"
_idh = _choice(
    {
        "0": f"(.*idh[ -]?)?({_WILD})|no",
        "1": r".*idh[ -]?mut.*|mutant|mutated|yes|r1(32|40|72)[a-z]",
        "": _TUMOUR,
    }
)
_codeletion = _choice(
    {
        "0": ".*non.?co.?del.*|not (co.?)?deleted|intact|(1p|19q) delet(ed|ion)|no"
        f"|.*idh[ -]?({_WILD})|.*(astrocyt|glioblast)oma, idh-mutant",
        "1": ".*co.?del.*|yes",
        "": _TUMOUR,
    }
)


@dataclass(frozen=True)
class Column:
    """`keys` are attribute ids or labels, the most direct first. `read` gives None for a strange value."""

    name: str
    keys: str
    read: Reader


FIRST_DIAGNOSIS = "WHO_CLASSIFICATION_OF_DIAGNOSTIC_TUMOR"
# A recurrence has values of its own for these.
CHANGING = ("grade", "histology", "karnofsky", "gross_total_resection", "chemotherapy", "radiation")
_DIAGNOSIS = f"{FIRST_DIAGNOSIS} TUMOR_CLASSIFICATION"
COLUMNS = (
    Column("age", "AGE AGE_AT_DIAGNOSIS DIAGNOSIS_AGE AGE_AT_DX", _age),
    Column("sex", "SEX GENDER", _choice({"female": "f|female|woman", "male": "m|male|man"})),
    Column("grade", f"GRADE WHO_GRADE TUMOR_GRADE NEOPLASM_HISTOLOGIC_GRADE {FIRST_DIAGNOSIS}", _grade),
    Column("histology", f"{FIRST_DIAGNOSIS} HISTOLOGY HISTOLOGICAL_DIAGNOSIS CANCER_TYPE_DETAILED", _histology),
    Column("stage", "AJCC_PATHOLOGIC_TUMOR_STAGE PATH_STAGE TUMOR_STAGE STAGE", _rank("stage")),
    Column("t", "PATH_T_STAGE AJCC_TUMOR_PATHOLOGIC_PT T_STAGE", _rank("p?t")),
    Column("n", "PATH_N_STAGE AJCC_NODES_PATHOLOGIC_PN N_STAGE", _rank("p?n")),
    Column("m", "PATH_M_STAGE AJCC_METASTASIS_PATHOLOGIC_PM M_STAGE", _rank("[pc]?m")),
    Column("idh_mutant", f"IDH_STATUS IDH_CODEL_SUBTYPE IDH_CODEL_STATUS {_DIAGNOSIS}", _idh),
    Column(
        "codel_1p19q",
        f"CODEL_STATUS STATUS_1P_19Q IDH_CODEL_SUBTYPE IDH_CODEL_STATUS IDH_1P19Q_SUBTYPE {_DIAGNOSIS}",
        _codeletion,
    ),
    Column("tert_promoter", "TERT_PROMOTER_STATUS", _flag("mutant|mutated", _WILD)),
    Column(
        "mgmt_methylated",
        "MGMT_PROMOTER_STATUS MGMT_STATUS MGMT_METHYLATION",
        _flag("methylated", "(un|non|not).?methylated"),
    ),
    Column("chr7gain_chr10loss", "CHR_7_GAIN_CHR_10_LOSS", _flag("gain chr 7 & loss chr 10", "no combined cna")),
    Column("karnofsky", "KARNOFSKY_PERFORMANCE_SCORE KARNOFSKY_PERFORMANCE_STATUS KPS", _number(100)),
    Column(
        "gross_total_resection",
        "SURGERY_EXTENT_OF_RESECTION EXTENT_OF_RESECTION",
        _flag("gtr|(gross )?total( resection)?", "str|biopsy|(sub.?total|partial)( resection)?"),
    ),
    Column("chemotherapy", "CHEMOTHERAPY ADJUVANT_CHEMOTHERAPY", _flag("y", "n")),
    Column("radiation", "RADIATION_THERAPY TREATMENT_RADIOTHERAPY", _flag("y", "n")),
)
SURVIVAL = (
    Column("entry_months", "SURGERY_DATE_RELATIVE_TO_DX_MONTHS", _number(1500)),
    Column("os_months", "OS_MONTHS", _number(1500)),
    Column(
        "os_status",
        "OS_STATUS",
        _choice({"1": "1|(1: ?)?(deceased|dead)", "0": "0|(0: ?)?(living|alive|censored)"}),
    ),
)

_ORIGINS = {
    "diagnosis": r"diago?nos|\bdx\b",  # the portal's stock description has "diagonosis"
    "sample": "sampl|collect|sequenc|biops|specimen",
    "surgery": "surg|resect|operat",
    "treatment": "treat|therap|infusion|dose",
    "enrolment": "enrol|randomi|registr|consent",
}


def time_origin(description: str) -> str:
    """What OS_MONTHS runs from: the first thing that its description mentions."""
    found = {
        match.start(): name for name, words in _ORIGINS.items() if (match := re.search(words, description.lower()))
    }
    return found[min(found)] if found else "unstated"
