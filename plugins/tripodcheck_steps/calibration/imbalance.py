"""The signature of class weighting or resampling.

Training on balanced classes moves every log-odds by the logit of the prevalence, and leaves the ranking alone.
Van den Goorbergh et al. (2022), JAMIA 29:1525.
"""

from tripodcheck.api import Answer, Context, Finding, StepResult, percent
from tripodcheck.stats.intervals import to_scale

SMALLEST_SHIFT = 0.4  # in log-odds; nearer to half, balancing hardly shows


def looks_balanced(ctx: Context, model: str) -> bool:
    """Whether the model's risks are off, beyond doubt, by about as much as balanced classes would put them."""
    shift = ctx.find("calibration_in_the_large", model=model, variant="raw")
    prevalence, auc = ctx.value("observed_risk"), ctx.value("auc", model=model, variant="raw")
    if not (shift and shift.value and shift.se and prevalence and auc):
        return False
    expected = to_scale(prevalence, "logit")
    clear = abs(expected) > SMALLEST_SHIFT and abs(shift.value) > 3 * shift.se and auc > 0.5
    return clear and 0.7 < shift.value / expected < 1.3


def report_imbalance(ctx: Context) -> StepResult:
    findings = [
        Finding(
            text=f'"{model}" predicts as if half of all patients had the event, when '
            f"{percent(ctx.value('observed_risk') or 0)} did. That is the signature of class weighting or "
            "resampling in training. Refit without it, or apply a repair such as the prior shift.",
            warning=model == ctx.model and ctx.variant == "raw",
        )
        for model in ctx.facts.models
        if looks_balanced(ctx, model)
    ]
    spec, recognised = ctx.protocol.models.get(ctx.model), looks_balanced(ctx, ctx.model)
    if not recognised and not (spec and spec.training_prevalence):
        return StepResult(findings=findings)
    answer = Answer(
        item="13",
        verdict="missing",
        basis="computed" if recognised else "declared",
        evidence="The model appears to have been trained with class weights or resampling."
        if recognised
        else "The model was trained at another event rate.",
        fix="Say whether, how and why classes were rebalanced, and how the model was recalibrated afterwards.",
    )
    return StepResult(findings=findings, answers=[answer])
