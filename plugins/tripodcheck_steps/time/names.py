"""Times in words."""

from tripodcheck.api import Axis, Context


def when(ctx: Context, time: float) -> str:
    """12 months; or time 12, if the protocol names no unit."""
    unit = ctx.facts.time_unit
    if not unit:
        return f"time {time:g}"
    return f"{time:g} {unit.removesuffix('s') if time == 1 and len(unit) > 3 else unit}"


def time_axis(ctx: Context, end: float) -> Axis:
    unit = ctx.facts.time_unit
    return Axis(label=f"Time ({unit})" if unit else "Time", limits=(0, end))
