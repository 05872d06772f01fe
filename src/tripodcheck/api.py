"""All that a plugin needs, with `tripodcheck.stats`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tripodcheck.checklist.items import Requirement, tripod_ai
from tripodcheck.checklist.placeholders import placeholder
from tripodcheck.cohort import PERIOD, SITE, UNKNOWN, Cohort
from tripodcheck.console import add_output_arguments, add_protocol_arguments, console_runtime, publish
from tripodcheck.context import Context, Runtime
from tripodcheck.errors import InputError, Problem, suggest
from tripodcheck.exhibits import (
    AtRisk,
    Axis,
    Bars,
    Cell,
    Column,
    Curves,
    Figure,
    Forest,
    ForestRow,
    Histogram,
    Quantity,
    Series,
    Table,
    Unit,
)
from tripodcheck.group import RATES, Group
from tripodcheck.plan import Plan, make_plan
from tripodcheck.plugin import Command, Evidence, Learner, Source, Step, StepResult, hookimpl
from tripodcheck.privacy import MINIMUM, Cuts, shown_at
from tripodcheck.protocol.data import ModelSpec
from tripodcheck.protocol.load import Document, read_protocol
from tripodcheck.protocol.model import Protocol
from tripodcheck.protocol.options import Options, Probability, Several, Tolerance
from tripodcheck.protocol.settings import Change, changes, flatten, shown
from tripodcheck.report.folder import write_whole
from tripodcheck.report.text import plain
from tripodcheck.results import (
    Answer,
    Basis,
    CheckResult,
    Estimate,
    Exclusion,
    Finding,
    Flow,
    Headline,
    InputFile,
    Reading,
    Results,
    Section,
    StudyFacts,
)
from tripodcheck.runner import evaluate, gather
from tripodcheck.storage import read_results
from tripodcheck.study.model import Horizon, Labels, Outcome, Study
from tripodcheck.tables.names import matching
from tripodcheck.verdict import (
    ALPHA,
    Check,
    Interval,
    Limits,
    decide,
    describe,
    interval_of,
    more_events,
    round_up,
)

if TYPE_CHECKING:
    from tripodcheck.study.order import take
    from tripodcheck.tables.column import Column as DataColumn
    from tripodcheck.tables.read import read_table
    from tripodcheck.tables.table import Table as DataTable
from tripodcheck.checklist.facts import Facts
from tripodcheck.prose import counted, fixed, listed, percent
from tripodcheck.report.spreadsheets import to_csv
from tripodcheck.report.text import inline
from tripodcheck.report.words import Words
from tripodcheck.verdict import unsettled

__all__ = [
    "ALPHA",
    "MINIMUM",
    "PERIOD",
    "RATES",
    "SITE",
    "UNKNOWN",
    "Answer",
    "AtRisk",
    "Axis",
    "Bars",
    "Basis",
    "Cell",
    "Change",
    "Check",
    "CheckResult",
    "Cohort",
    "Column",
    "Command",
    "Context",
    "Curves",
    "Cuts",
    "DataColumn",
    "DataTable",
    "Document",
    "Estimate",
    "Evidence",
    "Exclusion",
    "Facts",
    "Figure",
    "Finding",
    "Flow",
    "Forest",
    "ForestRow",
    "Group",
    "Headline",
    "Histogram",
    "Horizon",
    "InputError",
    "InputFile",
    "Interval",
    "Labels",
    "Learner",
    "Limits",
    "ModelSpec",
    "Options",
    "Outcome",
    "Plan",
    "Probability",
    "Problem",
    "Protocol",
    "Quantity",
    "Reading",
    "Requirement",
    "Results",
    "Runtime",
    "Section",
    "Series",
    "Several",
    "Source",
    "Step",
    "StepResult",
    "Study",
    "StudyFacts",
    "Table",
    "Tolerance",
    "Unit",
    "Words",
    "add_output_arguments",
    "add_protocol_arguments",
    "changes",
    "console_runtime",
    "counted",
    "decide",
    "describe",
    "evaluate",
    "fixed",
    "flatten",
    "gather",
    "hookimpl",
    "inline",
    "interval_of",
    "listed",
    "make_plan",
    "matching",
    "more_events",
    "percent",
    "placeholder",
    "plain",
    "publish",
    "read_protocol",
    "read_results",
    "read_table",
    "round_up",
    "shown",
    "shown_at",
    "suggest",
    "take",
    "to_csv",
    "tripod_ai",
    "unsettled",
    "write_whole",
]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """What needs Arrow is loaded when it is first asked for."""
        late = {
            "DataColumn": ("tables.column", "Column"),
            "DataTable": ("tables.table", "Table"),
            "read_table": ("tables.read", "read_table"),
            "take": ("study.order", "take"),
        }
        if name not in late:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, attribute = late[name]
        return getattr(import_module(f"tripodcheck.{module}"), attribute)
