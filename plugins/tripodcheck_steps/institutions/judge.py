"""The verdicts of step 2. Sites are a sample, so their summary must pass, and any one of them can fail it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from tripodcheck.api import (
    SITE,
    Answer,
    Check,
    CheckResult,
    Context,
    Headline,
    Quantity,
    Reading,
    StepResult,
    describe,
)
from tripodcheck_steps.common import INFINITY, counted, listed, readings
from tripodcheck_steps.institutions.exhibits import exhibits
from tripodcheck_steps.institutions.pooling import ESTIMATORS, SCALES, InstitutionOptions, Pooled, sites_of
from tripodcheck_steps.members import Member, Standing, assess, named

OE = Check(
    "institutions.oe",
    "Risks are right at the average site",
    "O/E pooled by random effects over the sites with at least 10 expected events.",
    "oe",
)
SLOPE = Check(
    "institutions.slope",
    "The slope is right at the average site",
    "The calibration slope pooled by random effects over the sites with 10 events and 10 non-events.",
    "slope",
)
OE_TAU = Check(
    "institutions.oe_tau",
    "The level of risk is alike across sites",
    "The standard deviation of log O/E between sites (tau). At 0.2, 95% of sites are within a factor of 1.5.",
    "tau",
)
SLOPE_TAU = Check(
    "institutions.slope_tau",
    "The slope is alike across sites",
    "The standard deviation of the calibration slope between sites (tau). At 0.25, it moves patients' risks about "
    "as far as 0.2 in log O/E does for a rare event, and less for a common one.",
    "slope_tau",
)
EACH = Check(
    "institutions.each_site",
    "No site is clearly miscalibrated",
    "Fails if any site's O/E or slope lies wholly outside the tolerance, allowing for the number of sites. A "
    "site that is outside it and differs significantly from the ideal holds the check at missing, "
    "as do sites with no O/E that hold 1% of patients. To release "
    "at one hospital, its own row must pass.",
    "each_site",
)
CHECKS = (OE, SLOPE, OE_TAU, SLOPE_TAU, EACH)
NEGLIGIBLE = 0.01  # the share of patients that may be at sites with no O/E
LOCALLY = "Recalibrate at each site before use, or add the predictors that explain the differences."


def conclude(ctx: Context, options: InstitutionOptions) -> StepResult:
    sites = sites_of(ctx)
    if len(sites) < 2:
        message = "Only one site can be shown." if sites else "No site is given for the patients."
        fix = "Validate at five or more sites, and name their column with `institution`."
        return StepResult([check.missing(message, fix=fix) for check in CHECKS], headlines=_headlines(ctx))
    pools = {
        (metric, variant): pooled
        for variant in dict.fromkeys([ctx.variant, "raw", "logistic"])
        for metric in SCALES
        if (pooled := Pooled.of(ctx, metric, variant, options))
    }
    estimates = [e for (_, variant), p in pools.items() for e in p.estimates(leave_one_out=variant == ctx.variant)]
    ctx = replace(ctx, estimates=[*ctx.estimates, *estimates])
    members = [assess(ctx, SITE, level, options.each_site, 2 * len(sites)) for level in sites]
    oe, slope = pools.get(("oe_ratio", ctx.variant)), pools.get(("calibration_slope", ctx.variant))
    checks = [
        *_judge_pool(ctx, oe, options, "O/E", (OE, OE_TAU)),
        *_judge_pool(ctx, slope, options, "slope", (SLOPE, SLOPE_TAU)),
        *([_judge_each(ctx, members, oe, options)] if oe else []),
    ]
    result = StepResult(checks, estimates=estimates)
    if ctx.primary:
        result += exhibits(ctx, options, members, pools)
        result += StepResult(
            summary=list(_summary(ctx, members)),
            headlines=_headlines(ctx),
            methods=[_methods(options, {metric for metric, _ in pools})],
            answers=list(_answers(ctx, options)),
        )
    return result


def _judge_pool(
    ctx: Context, pooled: Pooled | None, options: InstitutionOptions, name: str, checks: tuple[Check, Check]
) -> list[CheckResult]:
    if pooled is None:
        fix = f"Ask for each site's {name} with its standard error, or for each patient's prediction and site."
        return [check.missing(f"No {name} is given by site.", fix=fix) for check in checks]
    sizes = {level: ctx.value("n", by=SITE, level=level) or 0 for level in ctx.levels(SITE)}
    share = sum(sizes[level] for level in pooled.levels) / sum(sizes.values())
    if pooled.spread is None or len(pooled.levels) < options.minimum_sites or share < options.minimum_share:
        message = (
            f"{len(pooled.levels)} of {ctx.facts.institutions or len(sizes)} sites are large enough to pool, and "
            f"they hold {share:.0%} of patients; "
            f"at least {options.minimum_sites}, holding {options.minimum_share:.0%} of patients, are needed."
        )
        fix = "Add sites or patients, or group small sites by region."
        return [check.missing(message, why="inconclusive", fix=fix) for check in checks]
    tolerance, most = (options.oe, options.tau) if pooled.metric == "oe_ratio" else (options.slope, options.slope_tau)
    mean, tau = (ctx.find(metric, by=SITE) for metric in (pooled.metric, f"{pooled.metric}_tau"))
    judge = partial(checks[0].judge, mean, tolerance, name=f"The pooled {name}", fix="Recalibrate the model (step 1).")
    usual = judge(m=4)
    results = [
        judge(m=4, interval=partial(pooled.either_way, sizes)) if usual.verdict == "passed" else usual,
        checks[1].judge(
            tau,
            (-INFINITY, most),
            name=f"The spread between sites (tau) of {'log O/E' if name == 'O/E' else 'the slope'}",
            fix=LOCALLY,
            m=4,
            interval=pooled.spread.tau_interval,
        ),
    ]
    return [r.model_copy(update={"fix": "Validate at more sites."}) if r.why == "inconclusive" else r for r in results]


def _judge_each(ctx: Context, members: Sequence[Member], oe: Pooled, options: InstitutionOptions) -> CheckResult:
    criterion = f"No site's O/E or slope clearly outside the range {describe(options.each_site)}"
    if failing := _sites(members, "failed"):
        return EACH.failed(f"Risks are wrong at {failing}.", fix=LOCALLY, criterion=criterion)
    if doubtful := _sites(members, "doubtful"):
        fix = "Look into those sites; they may need their own recalibration."
        return EACH.missing(f"Risks look wrong at {doubtful}.", why="inconclusive", fix=fix, criterion=criterion)
    sizes = {member.level: ctx.value("n", by=SITE, level=member.level) or 0 for member in members}
    unseen = [level for level in sizes if ctx.value("oe_ratio", by=SITE, level=level) is None]
    unjudged = f"O/E cannot be estimated at {listed(unseen)}." if unseen else ""
    if sum(sizes[level] for level in unseen) >= NEGLIGIBLE * sum(sizes.values()):
        fix = "Give their predicted risks and outcomes to the horizon, or leave them out of the study."
        return EACH.missing(unjudged, why="not_estimable", fix=fix, criterion=criterion)
    passed = sum(member.standing == "passed" for member in members)
    if not passed and len(oe.levels) < options.minimum_sites:
        message = f"The sites are too small for a wrong one to stand out. {unjudged}"
        return EACH.missing(message.strip(), why="inconclusive", fix="Add patients.", criterion=criterion)
    message = f"None of {len(members) - len(unseen)} stands out, and {passed} would pass alone."
    return EACH.passed(f"{message} {unjudged}".strip(), criterion=criterion)


def _sites(members: Sequence[Member], standing: Standing) -> str:
    """Their names, with a noun before a code: "at 120" would puzzle."""
    names = named(members, standing)
    return f"site {names}" if names[:1].isdigit() else names


def _new_site(ctx: Context, metric: str) -> tuple[float, float] | None:
    pooled = ctx.find(metric, by=SITE)
    low, high = (pooled and pooled.prediction_interval) or (None, None)
    return None if low is None or high is None else (low, high)


def _summary(ctx: Context, members: Sequence[Member]) -> Iterator[str]:
    yield f"The model was tested at {counted(ctx.facts.institutions or len(members), 'site')}."
    if oe := _new_site(ctx, "oe_ratio"):
        yield f"At a new one, expect from {oe[0]:.2f} to {oe[1]:.2f} times as many events as it predicts."
    elif auc := _new_site(ctx, "auc"):
        yield f"At a new one, expect an AUC from {auc[0]:.2f} to {auc[1]:.2f}."
    else:
        yield "Too few of them are large enough to say what a new site should expect."
    if failing := _sites(members, "failed"):
        yield f"Its risks are wrong at {failing}."


def _headlines(ctx: Context) -> list[Headline]:
    across = [reading.model_copy(update={"label": "Average AUC"}) for reading in readings(ctx, ["auc"], by=SITE)]
    if limits := _new_site(ctx, "auc"):
        across.append(
            Reading(
                label="AUC at a new site",
                quantity=Quantity(value=None, lower=limits[0], upper=limits[1]),
                unit="fine",
            )
        )
    pairs = readings(ctx, ["within_pair_share", "auc_within"])
    absent = "Not known: it needs patients from several sites."
    expect = "The AUC of the average site, and the range to expect at a new one."
    compare = "The AUC compares pairs of patients. Only pairs from one site matter to a clinician."
    return [
        Headline(title="Site by site", readings=across, text=expect if across else absent),
        Headline(title="Within a site", readings=pairs, text=compare if pairs else absent),
    ]


def _methods(options: InstitutionOptions, pooled: Collection[str]) -> str:
    fewest = options.minimum_events
    sentences = {
        "auc": f"The logit AUC was pooled over sites with at least {fewest} events and {fewest} non-events, and the "
        "AUC was split into pairs of patients within and between sites.",
        "calibration_slope": f"The slope was pooled over sites with at least {fewest} events and {fewest} non-events.",
        "oe_ratio": f"Log O/E was pooled over sites with at least {fewest} expected events. Pooled calibration "
        "passed only if it also did so with the sites weighted by size.",
    }
    how = (
        f"Performance was estimated at each site and pooled by random effects ({ESTIMATORS[options.pooling]}), "
        "with Hartung-Knapp intervals that were never narrower than the ordinary ones, Q-profile intervals for "
        "tau, and 95% prediction intervals on t with k − 2 degrees of freedom."
    )
    return " ".join([how, *(sentence for metric, sentence in sentences.items() if metric in pooled)])


def _answers(ctx: Context, options: InstitutionOptions) -> Iterator[Answer]:
    pooled = ctx.find("auc", by=SITE)
    if pooled is None or pooled.basis != "computed":
        return
    how = f"Performance is estimated at each site and pooled by random effects ({ESTIMATORS[options.pooling]})."
    yield Answer(item="12d", verdict="passed", basis="computed", evidence=how)
    found = "Step 2 gives each site's performance"
    found += (
        f"; the AUC at a new site is predicted as {a[0]:.2f} to {a[1]:.2f}." if (a := _new_site(ctx, "auc")) else "."
    )
    yield Answer(item="23b", verdict="passed", basis="computed", evidence=found)
