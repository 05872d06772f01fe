"""Each sample's alterations: 1 altered, 0 tested and not altered, absent if it was not tested."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from tripodcheck_cbioportal.genes import COMMON_GENES
from tripodcheck_cbioportal.identity import implied_panel
from tripodcheck_cbioportal.model import Panels, Profile, Study, Variant

Flags = dict[str, int]

# What the portal's loader drops by default, and the fusions that old studies list among mutations.
_NOT_MUTATIONS = ("silent", "intron", "igr", "3'utr", "5'utr", "3'flank", "5'flank", "rna", "fusion")
_WHOLE = ("", "WXS", "WGS", "WXS/WGS")
_UNNAMED = "unnamed"
_IMPACT = re.compile(r"(MSK-)?IMPACT(341|410|468|505)")
_IDH_HOTSPOT = re.compile(r"IDH1 (p\.)?R132\D.*|IDH2 (p\.)?R(140|172)\D.*")


def mutation_column(gene: str) -> str:
    return f"mut_{gene}"


def copy_number_columns(gene: str) -> tuple[str, str]:
    return f"{gene.lower()}_amp", f"{gene.lower()}_homdel"


@dataclass(frozen=True)
class Assays:
    """By sample, the flags under their column names and the kind of sequencing."""

    flags: dict[str, Flags]
    sources: dict[str, str]
    unlisted_panels: set[str]
    failed: int


def assess(study: Study, panels: Panels, genes: Collection[str]) -> Assays:
    """`genes` are those known to exist: a mistyped symbol must not be wild type in every exome."""
    # In spinal-fluid studies a sample without tumour DNA is listed as sequenced, though the test failed.
    failed = {name for name, values in study.samples.items() if values.get("CTDNA_STATUS", "").lower() == "negative"}
    variants = [variant for variant in study.variants if _is_mutation(variant)]
    failed -= {variant.sample for variant in variants}
    sequenced = {name: panel for name, panel in _sequenced(study).items() if name not in failed}
    flags = _mutation_flags(variants, sequenced, panels, genes)
    if study.copy_number:
        measured = {name: panel for name, panel in _named(study.copy_number).items() if name not in failed}
        _add_copy_number(flags, study, measured, panels)
    sources = {name: "panel" if panel else "exome" for name, panel in sequenced.items()}
    return Assays(flags, sources, set(sequenced.values()) - {"", *panels}, len(failed))


def _is_promoter(variant: Variant) -> bool:
    return variant.gene == "TERT" and variant.kind.lower() == "5'flank"


def _is_mutation(variant: Variant) -> bool:
    return _is_promoter(variant) or not variant.kind.lower().startswith(_NOT_MUTATIONS)


def _named(profile: Profile) -> dict[str, str]:
    named = {name: panel or implied_panel(name) for name, panel in profile.samples.items()}
    return {name: "" if panel in _WHOLE else panel for name, panel in named.items()}


def _sequenced(study: Study) -> dict[str, str]:
    """Each sequenced sample's panel. The portal takes no panel for an exome; the description may deny it."""
    if study.mutations is None:
        return {}
    panels = _named(study.mutations)
    for text in (study.mutations.description.lower(), study.description.lower()):
        if re.search(r"exome|whole.genome|\bw[egx]s\b", text):
            break
        if re.search(r"targeted|\bpanel|msk-impact", text):
            stated = study.mutations.samples
            return {name: panel or ("" if stated[name] else _UNNAMED) for name, panel in panels.items()}
    return panels


def _coverage(samples: Mapping[str, str], panels: Panels, calls: Iterable[tuple[str, str]]) -> dict[str, set[str]]:
    """The genes on each panel. Without its list, a gene is on it if any of its samples has a call there."""
    covered = {
        panel: set(panels.get(panel, COMMON_GENES if _IMPACT.fullmatch(panel) else ()))
        for panel in set(samples.values())
    }
    for sample, gene in calls:
        if sample in samples and samples[sample] not in panels:
            covered[samples[sample]].add(gene)
    return covered


def _mutation_flags(
    variants: list[Variant], sequenced: Mapping[str, str], panels: Panels, genes: Collection[str]
) -> dict[str, Flags]:
    covered = _coverage(sequenced, panels, ((variant.sample, variant.gene) for variant in variants))
    covered[""] = set(genes)
    # No gene list says whether a promoter is covered, and exomes miss it.
    with_promoter = {sequenced.get(variant.sample) for variant in variants if _is_promoter(variant)} - {""}
    wild: dict[str, Flags] = {}
    for panel, held in covered.items():
        wild[panel] = dict.fromkeys(map(mutation_column, held), 0)
        wild[panel] |= {"idh_mutant": 0} if {"IDH1", "IDH2"} <= held else {}
        wild[panel] |= {"tert_promoter": 0} if panel in with_promoter else {}
    flags = {sample: wild[panel].copy() for sample, panel in sequenced.items()}
    for variant in variants:
        found = flags.setdefault(variant.sample, {})
        found[mutation_column(variant.gene)] = 1
        if _is_promoter(variant):
            found["tert_promoter"] = 1
        elif _IDH_HOTSPOT.fullmatch(f"{variant.gene} {variant.protein}"):
            found["idh_mutant"] = 1
        elif variant.gene in ("IDH1", "IDH2") and not re.search(r"\d", variant.protein) and not found.get("idh_mutant"):
            found.pop("idh_mutant", None)  # it may or may not be at a hotspot
    return flags


def _add_copy_number(flags: dict[str, Flags], study: Study, measured: Mapping[str, str], panels: Panels) -> None:
    """A file may hold 0 for a gene that is off the sample's panel, so a 0 counts only on it."""
    changed = ((sample, gene) for gene, levels in study.levels.items() for sample, level in levels.items() if level)
    covered = _coverage(measured, panels, changed)
    for gene, levels in study.levels.items():
        amplified, deleted = copy_number_columns(gene)
        for sample, level in levels.items():
            panel = measured.get(sample)
            if level or panel == "" or (panel and gene in covered[panel]):
                flags.setdefault(sample, {}).update({amplified: int(level == 2), deleted: int(level == -2)})
