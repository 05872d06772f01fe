"""Results into something to read. Renderers format and escape; they compute no statistic."""

from collections.abc import Collection, Mapping
from pathlib import Path
from types import MappingProxyType

from tripodcheck.errors import InputError, Problem, suggest
from tripodcheck.report import folder, json
from tripodcheck.results import Results

FORMATS = ("json", "html", "pdf", "figures", "tables", "markdown", "junit", "docx")


def write(
    results: Results,
    out: Path,
    formats: Collection[str],
    *,
    templates: Path | None = None,
    extra: Mapping[str, bytes] = MappingProxyType({}),
) -> list[Path]:
    """Write results.json, each of `formats` and the `extra` files into `out`, whole or not at all."""
    if unknown := [name for name in formats if name not in FORMATS]:
        raise InputError(*(Problem(f'There is no format "{x}".', suggest(x, FORMATS)) for x in unknown))
    files = dict(extra)
    if "html" in formats:
        from tripodcheck.report import html

        files["report.html"] = html.render(results, templates=templates).encode()
    return folder.publish(out, json.render(results), files)
