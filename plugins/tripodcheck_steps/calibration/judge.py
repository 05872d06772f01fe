"""The verdicts of step 1, and what to say of them."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from tripodcheck.api import (
    Answer,
    Check,
    CheckResult,
    Column,
    Context,
    Finding,
    Headline,
    Options,
    StepResult,
    Table,
    Tolerance,
    Unit,
    decide,
    describe,
    interval_of,
    unsettled,
)
from tripodcheck_steps.calibration.imbalance import report_imbalance
from tripodcheck_steps.calibration.repair import advice
from tripodcheck_steps.common import (
    INFINITY,
    METRICS,
    VARIANTS,
    cells,
    columns,
    listed,
    percent,
    quantity,
    readings,
)
from tripodcheck_steps.members import TOLERANCE
from tripodcheck_steps.time.names import when

BAND = "risk_band"
MOST_MODELS = 4
OVERALL = (
    "auc",
    "mean_risk",
    "oe_ratio",
    "calibration_slope",
    "calibration_intercept",
    "calibration_in_the_large",
    "brier",
    "brier_skill",
    "log_loss",
)
DESCRIPTIVE: dict[str, tuple[str, Unit]] = {
    "ici": ("Integrated calibration index (ICI)", "percent"),
    "ece": ("Expected calibration error (ECE)", "percent"),
    "ece_if_perfect": ("ECE of a perfect model, by chance", "percent"),
    "brier_reliability": ("Brier score: miscalibration", "fine"),
    "brier_resolution": ("Brier score: resolution", "fine"),
    "brier_uncertainty": ("Brier score: uncertainty", "fine"),
}


class CalibrationOptions(Options):
    oe: Tolerance = Field((0.8, 1.25), description="The tolerance for observed over expected events.")
    slope: Tolerance = Field((0.8, 1.25), description="The tolerance for the calibration slope.")
    bands: Tolerance = Field(TOLERANCE, description="The tolerance for O/E in each band of risk.")
    brier_skill: float = Field(0, lt=1, description="What Brier skill must exceed.")
    auc: float = Field(0.5, ge=0.5, lt=1, description="What the AUC must exceed.")


OE = Check(
    "calibration.oe",
    "Risks are right on average",
    "Observed over expected events (O/E). Below 1, the model predicts more events than happen.",
    "oe",
)
SLOPE = Check(
    "calibration.slope",
    "Risks are neither too extreme nor too cautious",
    "The calibration slope. Below 1, high risks are too high and low risks too low, as after overfitting.",
    "slope",
)
BANDS = Check(
    "calibration.bands",
    "Risks are right from low to high",
    "O/E in each of four bands of predicted risk that hold equal numbers of expected events. It catches a "
    "curve that bends although the average and the slope look right.",
    "bands",
)
SKILL = Check(
    "calibration.brier_skill",
    "The model beats giving everyone the average risk",
    "Brier skill: the share of the squared error of a constant prediction that the model removes.",
    "brier_skill",
)
AUC = Check(
    "calibration.auc",
    "Patients with the event get higher risks",
    "The AUC. By default it need only beat a coin: what is enough depends on the decision (step 7).",
    "auc",
)
CHECKS = (OE, SLOPE, BANDS, SKILL, AUC)


def conclude(ctx: Context, options: CalibrationOptions) -> StepResult:
    events = ctx.value("events")
    repair = advice(ctx, options.oe, options.slope)
    refit = "Check that the column is the risk of the declared event; if it is, recalibrate or refit."
    if ctx.facts.basis != "computed":
        repair = refit = "Ask the authors whether classes were rebalanced, and to recalibrate and validate again."
    checks = [
        OE.judge(ctx.find("oe_ratio"), options.oe, name="O/E", fix=repair, m=2, events=events),
        SLOPE.judge(ctx.find("calibration_slope"), options.slope, name="The slope", fix=repair, m=2, events=events),
        *_judge_bands(ctx, options, repair),
        SKILL.judge(
            ctx.find("brier_skill"),
            (options.brier_skill, INFINITY),
            name="Brier skill",
            fix=refit,
            m=2,
            events=events,
            as_percent=True,
        ),
        AUC.judge(ctx.find("auc"), (options.auc, INFINITY), name="The AUC", fix=refit, m=2, events=events, digits=3),
    ]
    if not ctx.primary:
        return StepResult(checks)
    return report_imbalance(ctx) + StepResult(
        checks,
        summary=list(_summary(ctx, checks)),
        headlines=_headlines(ctx),
        findings=list(_findings(ctx, options)),
        tables=[table for table in (*_performance(ctx), _band_table(ctx)) if table.rows],
        answers=list(_answers(ctx)),
    )


def _judge_bands(ctx: Context, options: CalibrationOptions, fix: str) -> Iterator[CheckResult]:
    bands = [band for level in ctx.levels(BAND) if (band := ctx.find("oe_ratio", by=BAND, level=level))]
    criterion = f"Each band's 90% interval wholly {describe(options.bands)}"
    if not bands:
        if ctx.patients:
            yield BANDS.missing("The repair could not be fitted.", why="not_estimable", fix="Remove `repair`.")
        return
    verdicts = [decide(interval_of(band), options.bands, len(bands)) for band in bands]
    values = listed(["undefined" if band.value is None else f"{band.value:.2f}" for band in bands])
    message = f"From the lowest band of risk to the highest, O/E is {values}."
    if "failed" in verdicts:
        yield BANDS.failed(message, fix=fix, criterion=criterion)
    elif "missing" in verdicts:
        unsure = [band for band, verdict in zip(bands, verdicts, strict=True) if verdict == "missing"]
        message += f" That is too uncertain in {len(unsure)} of {len(bands)}."
        yield BANDS.missing(
            message, **unsettled(unsure, options.bands, ctx.value("events"), len(bands), fix), criterion=criterion
        )
    else:
        yield BANDS.passed(message, criterion=criterion)


def _summary(ctx: Context, checks: Sequence[CheckResult]) -> Iterator[str]:
    verdicts = {check.id: check.verdict for check in checks}
    predicted, observed = ctx.value("mean_risk"), ctx.value("observed_risk")
    oe, slope = ctx.value("oe_ratio"), ctx.value("calibration_slope")
    if predicted is None or observed is None or oe is None:
        return
    by = "" if ctx.horizon is None else f" by {when(ctx, ctx.horizon)}"
    yield f"On average the model predicted a risk of {predicted:.1%}{by}, and the observed risk was {observed:.1%}."
    if verdicts[OE.id] == "failed":
        yield f"Its risks are too {'high' if oe < 1 else 'low'}."
    if verdicts[SLOPE.id] == "failed" and slope is not None:
        fault = "run the wrong way" if slope <= 0 else "are too extreme" if slope < 1 else "are too close together"
        yield f"The risks that it gives different patients {fault}."
    if "failed" not in (verdicts[OE.id], verdicts[SLOPE.id]):
        if verdicts.get(BANDS.id) == "failed":
            yield "Its risks are wrong over part of their range."
        elif set(verdicts.values()) == {"passed"}:
            yield "Its risks hold from the lowest to the highest."
        elif "failed" not in verdicts.values():
            yield "The evidence is not yet enough to say that its risks are right."


def _headlines(ctx: Context) -> list[Headline]:
    meanings = {
        "Ranking": (
            ["auc"],
            "How often a patient with the event got the higher risk. 0.5 is a coin toss.",
        ),
        "Accuracy": (
            ["brier_skill"],
            "Error removed, against one average risk for all. Below 0 is worse than no model.",
        ),
        "Calibration": (
            ["oe_ratio", "calibration_slope", "calibration_intercept"],
            "Observed over expected events (O/E) and the slope should be 1, and the intercept 0.",
        ),
    }
    return [
        Headline(title=title, readings=found, text=text if found else "Not provided.")
        for title, (metrics, text) in meanings.items()
        for found in [readings(ctx, metrics)]
    ]


def _findings(ctx: Context, options: CalibrationOptions) -> Iterator[Finding]:
    for model in ctx.facts.models:
        auc = ctx.value("auc", model=model, variant="raw")
        if auc is not None and auc < 0.5:
            text = (
                f'"{model}" has an AUC of {auc:.3f}, below 0.5: patients with the event got lower risks. Check '
                "that its column is the risk of the event and not of the opposite. Nothing was flipped."
            )
            yield Finding(text=text, warning=True)
    if ctx.variant != "raw" and ctx.patients:
        judged = {"O/E": ("oe_ratio", options.oe), "slope": ("calibration_slope", options.slope)}
        wrong = [
            f"{name} {raw.value:.2f}"
            for name, (metric, limits) in judged.items()
            if (raw := ctx.find(metric, variant="raw")) and decide(interval_of(raw), limits, 2) == "failed"
        ]
        text = f"The verdicts are for the model with its {VARIANTS[ctx.variant].lower()}"
        text += "." if ctx.model in ctx.study.repaired else f", {ctx.cohort.repairs.description}."
        text += f" Without the repair it fails ({', '.join(wrong)})." if wrong else ""
        yield Finding(text=text, warning=True)


def _performance(ctx: Context) -> list[Table]:
    overall = {metric: METRICS[metric] for metric in OVERALL}
    first, rest = ctx.facts.models[:MOST_MODELS], ctx.facts.models[MOST_MODELS:]
    usual = (
        "Intervals are 95%. Calibration-in-the-large is the intercept with the slope held at 1, and should be 0. "
        "A lower Brier score or log loss is better."
    )
    gaps = (
        "ICI and ECE are mean gaps between observed and predicted risk. The Brier score is miscalibration, minus "
        "resolution, plus uncertainty, up to binning. None is judged."
    )
    further = _by_model(ctx, ctx.facts.models, DESCRIPTIVE)
    tables = [
        Table(id="performance", title="Performance over all patients", note=usual, **_by_model(ctx, first, overall)),
        Table(id="calibration-gaps", title="Further measures", note=gaps, detail=True, **further),
    ]
    if rest:
        tables.append(Table(id="other-models", title="The other models", detail=True, **_by_model(ctx, rest, overall)))
    return tables


def _by_model(ctx: Context, models: Sequence[str], metrics: dict[str, tuple[str, Unit]]) -> dict[str, Any]:
    """The body of a table with a row for each metric and a column for each model."""
    whose = dict.fromkeys([(ctx.model, "raw"), (ctx.model, ctx.variant), *((m, "raw") for m in models)])
    found = {metric: [ctx.find(metric, model=model, variant=variant) for model, variant in whose] for metric in metrics}
    shown = [metric for metric in metrics if any(found[metric])]
    names = [model if variant == "raw" else f"{model}, repaired" for model, variant in whose]
    return {
        "columns": [Column(label="Measure", unit="text"), *(Column(label=name) for name in names)],
        "rows": [[metrics[metric][0], *map(quantity, found[metric])] for metric in shown],
        "row_units": [metrics[metric][1] for metric in shown],
    }


def _band_table(ctx: Context) -> Table:
    shown = ("n", "events", "mean_risk", "observed_risk", "oe_ratio")
    return Table(
        id="risk-bands",
        title="Calibration in four bands of risk",
        columns=columns("Band", shown),
        rows=[[level, *cells(ctx, shown, by=BAND, level=level)] for level in ctx.levels(BAND)],
        detail=True,
    )


def _answers(ctx: Context) -> Iterator[Answer]:
    auc, observed = ctx.find("auc"), ctx.value("observed_risk")
    if auc and auc.basis != "found" and auc.method != "Hanley-McNeil" and None not in (auc.value, auc.lower, auc.upper):
        evidence = f"AUC {auc.value:.3f} (95% interval {auc.lower:.3f} to {auc.upper:.3f})"
        evidence += f" at an event rate of {percent(observed)}" if observed else ""
        yield Answer(item="23a", verdict="passed", basis=auc.basis, evidence=f"{evidence}; step 1 has the rest.")
