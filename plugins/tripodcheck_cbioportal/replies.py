"""The fields that we read from the REST API's replies, where they are in camel case."""

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel
from pydantic.dataclasses import dataclass

_JSON = ConfigDict(alias_generator=to_camel)


@dataclass(config=_JSON, slots=True)
class Study:
    study_id: str
    name: str | None = None
    description: str | None = None
    citation: str | None = None
    pmid: str | None = None
    cancer_type_id: str | None = None
    import_date: str | None = None


@dataclass(config=_JSON, slots=True)
class Attribute:
    clinical_attribute_id: str
    patient_attribute: bool
    display_name: str | None = None
    description: str | None = None


@dataclass(config=_JSON, slots=True)
class Sample:
    sample_id: str
    patient_id: str


@dataclass(config=_JSON, slots=True)
class Value:
    patient_id: str
    clinical_attribute_id: str
    value: str
    sample_id: str | None = None


@dataclass(config=_JSON, slots=True)
class Profile:
    molecular_profile_id: str
    molecular_alteration_type: str
    datatype: str
    description: str | None = None


@dataclass(config=_JSON, slots=True)
class Gene:
    entrez_gene_id: int
    hugo_gene_symbol: str


@dataclass(config=_JSON, slots=True)
class Panel:
    genes: list[Gene]


@dataclass(config=_JSON, slots=True)
class Profiled:
    sample_id: str
    profiled: bool
    gene_panel_id: str | None = None


@dataclass(config=_JSON, slots=True)
class Mutation:
    sample_id: str
    entrez_gene_id: int
    mutation_type: str | None = None
    protein_change: str | None = None


@dataclass(config=_JSON, slots=True)
class Level:
    sample_id: str
    entrez_gene_id: int
    alteration: int
