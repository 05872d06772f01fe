"""The report as one page."""

from html import escape
from pathlib import Path

from tripodcheck.report.terminal import summary
from tripodcheck.results import Results


def render(results: Results, *, templates: Path | None = None) -> str:
    return f"<!doctype html><meta charset=utf-8><pre>{escape(summary(results))}</pre>"
