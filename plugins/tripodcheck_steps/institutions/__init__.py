"""Step 2: will the model hold at the next hospital?"""

from tripodcheck.api import Step
from tripodcheck_steps.institutions.judge import CHECKS, conclude
from tripodcheck_steps.institutions.measure import run
from tripodcheck_steps.institutions.pooling import InstitutionOptions

STEP = Step(
    "institutions",
    run,
    conclude=conclude,
    options=InstitutionOptions,
    checks=CHECKS,
    title="Institutions",
    question="Will it hold at the next hospital?",
    each_horizon=True,
)
