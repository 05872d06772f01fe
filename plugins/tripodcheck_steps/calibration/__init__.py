"""Step 1: are the predicted risks right?"""

from tripodcheck.api import Step
from tripodcheck_steps.calibration.judge import CHECKS, CalibrationOptions, conclude
from tripodcheck_steps.calibration.measure import run

STEP = Step(
    "calibration",
    run,
    conclude=conclude,
    options=CalibrationOptions,
    checks=CHECKS,
    title="Calibration",
    question="Are the predicted risks right?",
    each_horizon=True,
)
