"""A whole third-party step. A protocol runs it with `steps: {acme_sites: {minimum: 5}}`."""

from pydantic import PositiveInt

from tripodcheck.api import Check, Context, Options, Step, StepResult, hookimpl

ENOUGH = Check(
    "acme_sites.enough",
    "Patients come from enough institutions",
    explanation="Our release policy asks for evidence from several hospitals.",
    option="minimum",
)


class SiteOptions(Options):
    minimum: PositiveInt = 3


def run(ctx: Context, options: SiteOptions) -> StepResult:
    if ctx.study.institution is None:
        return StepResult([ENOUGH.missing(fix="Name its column with the `institution` key.")])
    count = len(ctx.study.institution.names)
    return StepResult([ENOUGH.at_least(count, options.minimum, fix="Add institutions.")])


@hookimpl
def tripodcheck_steps() -> list[Step]:
    return [Step("acme_sites", run, options=SiteOptions, checks=[ENOUGH], title="Enough sites")]
