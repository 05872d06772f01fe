"""A study through the REST API. Only the wanted attributes and genes are asked for."""

from collections.abc import Mapping
from urllib.parse import quote

from pydantic import ConfigDict
from pydantic.alias_generators import to_camel
from pydantic.dataclasses import dataclass

from tripodcheck_cbioportal.client import Client
from tripodcheck_cbioportal.model import (
    Attribute,
    Profile,
    Study,
    Variant,
    Wanted,
    is_blank,
    keep_level,
    refuse,
)

_JSON = ConfigDict(alias_generator=to_camel)


@dataclass(config=_JSON, slots=True)
class _Study:
    study_id: str
    name: str | None = None
    description: str | None = None
    citation: str | None = None
    pmid: str | None = None
    cancer_type_id: str | None = None
    import_date: str | None = None


@dataclass(config=_JSON, slots=True)
class _Attribute:
    clinical_attribute_id: str
    patient_attribute: bool
    display_name: str | None = None
    description: str | None = None


@dataclass(config=_JSON, slots=True)
class _Sample:
    sample_id: str
    patient_id: str


@dataclass(config=_JSON, slots=True)
class _Value:
    patient_id: str
    clinical_attribute_id: str
    value: str
    sample_id: str | None = None


@dataclass(config=_JSON, slots=True)
class _Profile:
    molecular_profile_id: str
    molecular_alteration_type: str
    datatype: str
    description: str | None = None


@dataclass(config=_JSON, slots=True)
class _Gene:
    entrez_gene_id: int
    hugo_gene_symbol: str


@dataclass(config=_JSON, slots=True)
class _Panel:
    genes: list[_Gene]


@dataclass(config=_JSON, slots=True)
class _Profiled:
    sample_id: str
    profiled: bool
    gene_panel_id: str | None = None


@dataclass(config=_JSON, slots=True)
class _Mutation:
    sample_id: str
    entrez_gene_id: int
    mutation_type: str | None = None
    protein_change: str | None = None


@dataclass(config=_JSON, slots=True)
class _Level:
    sample_id: str
    entrez_gene_id: int
    alteration: int


def fetch_study(client: Client, study_id: str, wanted: Wanted) -> Study:
    client.dates.clear()
    base = _path("studies", study_id)
    about = client.call(_Study, base)
    study = Study(
        about.study_id,
        name=about.name or "",
        description=about.description or "",
        citation=about.citation or "",
        pmid=about.pmid or "",
        cancer_type=about.cancer_type_id or "",
    )
    for sample in client.call(list[_Sample], f"{base}/samples"):
        study.owners[sample.sample_id] = sample.patient_id
        study.samples[sample.sample_id], study.patients[sample.patient_id] = {}, {}
    if not study.samples:
        raise refuse(client.address + base, "has no samples.")
    _add_clinical(client, study, wanted)
    _add_molecular(client, study, wanted)
    study.origin = {
        "source": client.address + base,
        "imported": about.import_date,
        "fetched": sorted(client.dates),
    }
    return study


def _path(kind: str, name: str) -> str:
    return f"/{kind}/{quote(name, safe='')}"


def _add_clinical(client: Client, study: Study, wanted: Wanted) -> None:
    base = _path("studies", study.id)
    listed = client.call(list[_Attribute], f"{base}/clinical-attributes")
    for level, records in (("PATIENT", study.patients), ("SAMPLE", study.samples)):
        attributes = {
            item.clinical_attribute_id: Attribute(item.display_name or "", item.description or "")
            for item in listed
            if item.patient_attribute == (level == "PATIENT")
        }
        study.attributes |= attributes
        keys: dict[str, list[str]] = {}
        for name, key in wanted.keys(attributes):
            keys.setdefault(name, []).append(key)
        if not keys:  # an empty list fails the server's validation
            continue
        path = f"{base}/clinical-data/fetch?clinicalDataType={level}"
        for item in client.call(list[_Value], path, {"attributeIds": sorted(keys)}):
            if not is_blank(item.value):
                record = records.setdefault(item.patient_id if level == "PATIENT" else item.sample_id or "", {})
                record |= dict.fromkeys(keys.get(item.clinical_attribute_id, ()), item.value.strip())


def _add_molecular(client: Client, study: Study, wanted: Wanted) -> None:
    listed = client.call(list[_Profile], f"{_path('studies', study.id)}/molecular-profiles")
    listed.sort(key=lambda profile: profile.molecular_profile_id)
    found = client.call(list[_Gene], "/genes/fetch?geneIdType=HUGO_GENE_SYMBOL", sorted(wanted.genes))
    genes = {gene.entrez_gene_id: name for gene in found if (name := wanted.genes.get(gene.hugo_gene_symbol.upper()))}
    study.named_genes = set(genes.values())
    if absent := set(wanted.genes.values()) - study.named_genes:
        raise refuse(client.address, f"knows no gene {', '.join(sorted(absent))}.", "Give current HGNC symbols.")
    samples = {"sampleIds": sorted(study.owners)}

    if assay := next((one for one in listed if one.molecular_alteration_type == "MUTATION_EXTENDED"), None):
        study.mutations = _profile(client, study, assay, genes)
        path = f"{_path('molecular-profiles', assay.molecular_profile_id)}/mutations/fetch"
        study.variants = {
            Variant(one.sample_id, genes[one.entrez_gene_id], one.mutation_type or "", one.protein_change or "")
            for one in client.call(list[_Mutation], path, samples | {"entrezGeneIds": sorted(genes)})
            if one.entrez_gene_id in genes
        }

    discrete = ("COPY_NUMBER_ALTERATION", "DISCRETE")
    if assay := next((one for one in listed if (one.molecular_alteration_type, one.datatype) == discrete), None):
        study.copy_number = _profile(client, study, assay, genes)
        path = f"{_path('molecular-profiles', assay.molecular_profile_id)}/discrete-copy-number/fetch"
        ids = sorted(number for number, name in genes.items() if name in wanted.copy_number)
        body = samples | {"entrezGeneIds": ids}
        for one in client.call(list[_Level], f"{path}?discreteCopyNumberEventType=ALL", body):
            if one.entrez_gene_id in ids:
                keep_level(study.levels, genes[one.entrez_gene_id], one.sample_id, one.alteration)


def _profile(client: Client, study: Study, assay: _Profile, genes: Mapping[int, str]) -> Profile:
    path = f"{_path('molecular-profiles', assay.molecular_profile_id)}/gene-panel-data/fetch"
    rows = client.call(list[_Profiled], path, {"sampleIds": sorted(study.owners)})
    samples = {row.sample_id: row.gene_panel_id or "" for row in rows if row.profiled}
    for name in sorted(set(samples.values()) - {"", *study.panels}):
        held = client.call(_Panel, _path("gene-panels", name)).genes
        study.panels[name] = frozenset(genes[gene.entrez_gene_id] for gene in held if gene.entrez_gene_id in genes)
    return Profile(assay.description or "", samples)
