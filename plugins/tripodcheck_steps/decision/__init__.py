"""Step 7: does acting on the model do more good than harm?"""

from tripodcheck.api import Context, Step, StepResult
from tripodcheck_steps.decision import benefit, classification, judge, predictive_values


def run(ctx: Context, options: judge.DecisionOptions) -> StepResult:
    return benefit.measure(ctx) + classification.measure(ctx)


def conclude(ctx: Context, options: judge.DecisionOptions) -> StepResult:
    return judge.conclude(ctx, options) + predictive_values.conclude(ctx)


STEP = Step(
    "decision",
    run,
    conclude=conclude,
    options=judge.DecisionOptions,
    checks=judge.CHECKS,
    title="Clinical usefulness",
    question="Does acting on it do more good than harm?",
    each_horizon=True,
    independent=True,
)
