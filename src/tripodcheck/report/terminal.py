"""The short summary that the command prints."""

from tripodcheck.results import Results


def summary(results: Results) -> str:
    steps = [f"{step.verdict:<15}{step.title}" for step in results.steps]
    blockers = [f"{blocker.id}: {blocker.message}" for blocker in results.gate.blockers]
    return "\n".join([results.title, *steps, *blockers])
