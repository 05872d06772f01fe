"""Step 4: is the model better than what there is already?"""

from tripodcheck.api import Step
from tripodcheck_steps.comparison.judge import CHECKS, conclude
from tripodcheck_steps.comparison.measure import ComparisonOptions, run

STEP = Step(
    "comparison",
    run,
    conclude=conclude,
    options=ComparisonOptions,
    checks=CHECKS,
    title="Comparison",
    question="Is it better than the alternatives?",
    each_horizon=True,
    independent=True,
)
