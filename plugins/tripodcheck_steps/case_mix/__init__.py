"""Step 3: does the model work for every kind of patient?"""

from tripodcheck.api import Context, Step, StepResult
from tripodcheck_steps.case_mix import cohorts, prevalence, strata


def run(ctx: Context, options: strata.CaseMixOptions) -> StepResult:
    return strata.measure(ctx) + prevalence.measure(ctx) + cohorts.describe(ctx)


def conclude(ctx: Context, options: strata.CaseMixOptions) -> StepResult:
    return strata.conclude(ctx, options) + prevalence.conclude(ctx)


STEP = Step(
    "case_mix",
    run,
    conclude=conclude,
    options=strata.CaseMixOptions,
    checks=[strata.STRATA],
    title="Case mix",
    question="Does it work for every kind of patient?",
    each_horizon=True,
)
