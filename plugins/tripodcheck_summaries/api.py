"""For other plugins: the audit of headline figures, wherever they came from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from tripodcheck.api import Basis, Evidence, ModelSpec, StepResult, StudyFacts
from tripodcheck_summaries.headline import Headline
from tripodcheck_summaries.options import Reported
from tripodcheck_summaries.requests import Requests

__all__ = ["Reported", "from_reported"]


def from_reported(reported: Reported, basis: Basis = "declared", *, model: str = "model") -> Evidence:
    """All that these figures show, and what to ask the authors for."""
    headline = Headline(reported, model, basis)
    parts = {"calibration": headline.calibration(), "precision": headline.precision()}
    return with_requests(describe(headline, parts), model)


def describe(headline: Headline, parts: Mapping[str, StepResult], rivals: Sequence[str] = ()) -> Evidence:
    given, model = headline.reported, headline.model
    spec = ModelSpec.model_validate(given.model_dump(include={"parameters", "training_prevalence", "held_out"}))
    facts = StudyFacts(n=given.n, events=given.events, model=model, models=[model, *rivals], basis=headline.derived)
    return Evidence(facts=facts, models={model: spec}, parts=parts)


def with_requests(evidence: Evidence, model: str, thresholds: Sequence[float] = ()) -> Evidence:
    estimates = [estimate for part in evidence.parts.values() for estimate in part.estimates]
    requests = Requests(estimates, model, thresholds, rebuilt=evidence.study is not None)
    return replace(evidence, sections=[requests.section, *evidence.sections], asks=requests.by_check)
