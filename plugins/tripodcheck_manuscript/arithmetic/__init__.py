"""Checks that a paper's numbers agree with one another, with rounding allowed for."""

from tripodcheck_manuscript.arithmetic import confusion, intervals, prose, repeats, tables
from tripodcheck_manuscript.arithmetic.flag import Flag
from tripodcheck_manuscript.paper import Paper

__all__ = ["Flag", "check"]


def check(paper: Paper) -> list[Flag]:
    modules = (repeats, confusion, intervals, prose, tables)
    return list(dict.fromkeys(flag for module in modules for flag in module.check(paper)))
