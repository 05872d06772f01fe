"""All that a `summary` block adds to a run. A table is used only if it agrees with the reported figures."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from tripodcheck.api import Check, Context, Estimate, Evidence, Finding, InputError, Problem, StepResult, fixed
from tripodcheck_summaries import agreement, bins, decisions, pairs, rivals, roc, sensitivity, sites
from tripodcheck_summaries.api import describe, with_requests
from tripodcheck_summaries.headline import Headline
from tripodcheck_summaries.options import Sheet, Summary
from tripodcheck_summaries.sheets import DisagreementError, Names, Rows

AGREE = "The summaries agree with one another"


def audit(ctx: Context, summary: Summary) -> Evidence:
    for key in ("data", "models"):
        if getattr(ctx.protocol, key) or ctx.patients:
            fix = (
                "With patient data, remove `summary`. Without, name the models in `summary.model` and `summary.others`."
            )
            raise InputError(Problem(f"it stands in place of `{key}`, so give only one.", fix, ("summary",)))
    return Audit(ctx, summary).run()


class Audit:
    """Takes in one table after another. Counts that were not reported come from the first table to show them."""

    def __init__(self, ctx: Context, summary: Summary) -> None:
        self.ctx, self.summary, self.model, self.reported = ctx, summary, summary.model, summary.reported
        self.parts: defaultdict[str, StepResult] = defaultdict(StepResult)
        self.tables: list[Rows] = []
        self.findings: list[Finding] = []
        self.account = Evidence()
        self.rebuilt: roc.Rebuilt | None = None
        self.sites: list[sites.Site] = []

    def run(self) -> Evidence:
        self._roc()
        self._bins()
        self._sites()
        self._decisions()
        headline = Headline(self.reported, self.model)
        own = headline.calibration()
        self.parts["calibration"] += replace(own, findings=[], methods=[]) if self.rebuilt else own
        self.parts["calibration"] += StepResult(findings=list(self._unjudged_slope()))
        self.parts["precision"] += headline.precision()
        for step, part in rivals.compare(headline, self.summary, self._auc(own)).items():
            self.parts[step] += part
        evidence = describe(headline, dict(self.parts), list(self.summary.others))
        evidence = replace(
            evidence,
            study=agreement.patients(self.rebuilt, self.model) if self.rebuilt else None,
            facts=evidence.facts and evidence.facts.model_copy(update={"institutions": len(self.sites) or None}),
            sections=self.account.sections,
            findings=[
                *self.findings,
                *self.account.findings,
                *(x for rows in self.tables for x in rows.table.findings),
            ],
            files=[rows.table.file for rows in self.tables],
        )
        return with_requests(evidence, self.model, self.ctx.protocol.decision.thresholds)

    def _unjudged_slope(self) -> Iterator[Finding]:
        slope, (low, high) = self.reported.calibration_slope, self.ctx.plan.options["calibration"].slope
        if slope is not None and not (self.rebuilt or self.reported.calibration_slope_interval or low <= slope <= high):
            text = f"The reported slope of {fixed(slope)} is outside {low:g} to {high:g}. It has no interval to judge."
            yield Finding(text=text, warning=True)

    def _auc(self, own: StepResult) -> Estimate | None:
        reported = next((estimate for estimate in own.estimates if estimate.metric == "auc"), None)
        if reported or not self.rebuilt:
            return reported
        return agreement.everyone(self.rebuilt).measure(["auc"], self.model)["auc"]

    def _read(self, sheet: Sheet, names: Names, most: int) -> Rows:
        self.tables.append(Rows.read(self.ctx.folder, sheet, names, most))
        return self.tables[-1]

    @contextmanager
    def _taking(self, key: str, step: str) -> Iterator[None]:
        """A table that is set aside holds its step at missing, so that leaving it out cannot open the gate."""
        first = len(self.tables)
        try:
            yield
        except InputError as error:
            raise InputError(*(replace(p, key=p.key or ("summary", key)) for p in error.problems)) from None
        except DisagreementError as error:
            name = " with ".join(rows.name for rows in self.tables[first:])
            message, fix = (
                f"{name} was not used: {error}.",
                "Check what was copied; then ask the authors which is right.",
            )
            self.findings.append(Finding(text=message, warning=True))
            more = {"step": step, "subject": name, "basis": "reconstructed"}
            self.parts[step] += StepResult(
                [Check(f"{step}.summaries", AGREE).missing(message, why="inconclusive", fix=fix, **more)]
            )

    def _count(self, n: float, events: float) -> None:
        given = self.reported
        if (
            not (given.n and given.events)
            and given.n in (None, n)
            and given.events in (None, events)
            and 0 < events < n
        ):
            self.reported = given.model_copy(update={"n": int(n), "events": int(events)})
            text = f"The counts of patients and events are the sums of {self.tables[-1].name}, taken to list everyone."
            self.findings.append(Finding(text=text))

    def _roc(self) -> None:
        if self.summary.roc:
            with self._taking("roc", "calibration"):
                rows = self._read(self.summary.roc, roc.NAMES, roc.MOST_PATIENTS + 2)
                rebuilt, matches = agreement.choose(roc.rebuild(rows, self.reported), self.reported)
                self.account = agreement.account(rebuilt, matches, rows.name)
                if wrong := [str(match) for match in matches if not match.agrees]:
                    raise DisagreementError(f"it does not agree with the reported figures ({'; '.join(wrong)})")
                self.rebuilt = rebuilt
            self.findings.append(agreement.disclosure(self.tables[-1].name))

    def _bins(self) -> None:
        if self.summary.calibration:
            with self._taking("calibration", "calibration"):
                table = bins.Bins.of(self._read(self.summary.calibration, bins.NAMES, bins.MOST_ROWS))
                table.check(self.reported, float(self.rebuilt.risk.mean()) if self.rebuilt else None)
                self._count(table.n.sum(), table.events.sum())
                if self.rebuilt is None:
                    self.parts["calibration"] += bins.calibration(table, self.reported, self.model)

    def _sites(self) -> None:
        if self.summary.institutions:
            with self._taking("institutions", "institutions"):
                found = sites.read_sites(
                    [self._read(x, sites.NAMES, sites.MOST_ROWS) for x in self.summary.institutions]
                )
                sites.check(found, self.reported)
                self._count(sum(site.n for site in found), sum(site.events for site in found))
                self.sites, options = found, self.ctx.plan.options["institutions"]
                self.parts["institutions"] += (
                    sites.estimates(found, self.model)
                    + pairs.decompose(found, self.reported, self.model, self.summary.unlisted_auc)
                    + sensitivity.examine(found, self.model, options.pooling, options.minimum_events)
                )

    def _decisions(self) -> None:
        """Operating points come last, so that their exact intervals replace the bounds on a net benefit."""
        for key, names, measure in (
            ("net_benefit", decisions.BENEFITS, decisions.net_benefit),
            ("operating_points", decisions.POINTS, decisions.operating_points),
        ):
            if (sheet := getattr(self.summary, key)) and self.rebuilt:
                text = f"{sheet.file} was not read, since the patients rebuilt from the ROC table show the same."
                self.findings.append(Finding(text=text))
            elif sheet:
                with self._taking(key, "decision"):
                    rows = self._read(sheet, names, decisions.MOST_ROWS)
                    self.parts["decision"] += measure(rows, self.reported, self.model)
