"""For plugins that build on refitted models: the one module here that another plugin may import."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from tripodcheck.api import Context, Horizon
from tripodcheck.stats.arrays import Floats
from tripodcheck_learners.fitting.patients import Feature, Patients
from tripodcheck_learners.fitting.recipe import MAIN
from tripodcheck_learners.fitting.tasks import Among, Arrays, Task
from tripodcheck_learners.predictions import FoldRepair
from tripodcheck_learners.refitting import Refitting

if TYPE_CHECKING:
    from tripodcheck_learners.fitting.pipeline import Fitted

__all__ = ["MAIN", "Arrays", "Feature", "FinalModel", "Patients", "Task", "fit_model", "measure"]


@dataclass(frozen=True, eq=False)
class FinalModel:
    """A model fitted to all its development `patients`, whose `x` shows the form that new rows take."""

    patients: Patients
    fitted: "Fitted"
    output: str
    repair: FoldRepair | None

    @property
    def horizons(self) -> tuple[Horizon, ...]:
        return self.patients.horizons

    def predict(self, x: Floats, *, repaired: bool = True) -> Floats:
        """Risks that never fall with time: a row for each of the ascending `horizons`."""
        risks = self.fitted.predict(x, self.output)
        if self.repair is None or not repaired:
            return risks
        return self.repair(risks, [stage.prevalence for stage in self.fitted.stages])


def fit_model(ctx: Context, name: str) -> FinalModel:
    """Fit the whole pipeline of a model that has a `learner`, in this process."""
    run = Refitting(ctx)
    model, fold = run.models[name], run.whole
    repair = FoldRepair(run.jobs, model, fold) if model.spec.repair else None
    patients = run.patients.select(model.recipe.features).take(fold.train)
    final = FinalModel(patients, model.job(fold).fit(run.patients), model.output, repair)
    final.predict(patients.x[:1])  # learns the repair now, not at the first real prediction
    return final


def measure(ctx: Context, name: str, task: Task) -> Arrays:
    """`task(fitted, development patients)` for that same model, through the cache and on any cluster.

    A task is a function, or an instance of a class, at the top of a module. A change to it, or to the source
    files beside it, makes it run again.
    """
    run = Refitting(ctx)
    return run.jobs.add(run.models[name].job(run.whole), Among(run.development, task))()
