"""What a drawing is made of. Places are in points, right and down from its top left corner."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from tripodcheck.report.figures.fonts import SIZE, wrap

Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, right, bottom."""

INK, MUTED, GREY, GRID, SHADE = "#1c2630", "#525d68", "#7d8791", "#e6e9ec", "#ecf1e9"
COLOURS = ("#17598c", "#d9761a", "#1a8a6d", "#a8468c", "#5aa9dd", "#8a6d1c", "#30343a")
LEADING = 1.2


@dataclass(frozen=True)
class Lines:
    runs: Sequence[Sequence[Point]]
    colour: str
    _: KW_ONLY
    width: float = 0.6
    dashes: tuple[float, ...] = ()
    clip: Box | None = None


@dataclass(frozen=True)
class Areas:
    runs: Sequence[Sequence[Point]]
    colour: str
    _: KW_ONLY
    opacity: float = 1
    clip: Box | None = None


@dataclass(frozen=True)
class Dots:
    points: Sequence[Point]
    colour: str
    _: KW_ONLY
    size: float = 3.6
    shape: str = "o"


@dataclass(frozen=True)
class Label:
    """One line of text. `at` is on its baseline."""

    at: Point
    text: str
    _: KW_ONLY
    align: Literal["left", "center", "right"] = "left"
    size: float = SIZE
    colour: str = INK
    bold: bool = False
    upright: bool = False


Mark = Lines | Areas | Dots | Label


@dataclass
class Drawing:
    """Marks in the order in which they are painted. `height` grows as things are set below one another."""

    width: float
    height: float = 0
    marks: list[Mark] = field(default_factory=list)

    def add(self, *marks: Mark) -> None:
        self.marks += marks

    def caption(self, text: str, centre: float) -> None:
        """Centred text, below what is there."""
        for line in wrap(text, 2 * min(centre, self.width - centre) - 2):
            self.height += SIZE * LEADING
            self.add(Label((centre, self.height), line, align="center"))


def corners(box: Box) -> list[Point]:
    left, top, right, bottom = box
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


def baselines(middle: float, lines: int, size: float = SIZE) -> list[float]:
    """Where to set lines of text so that they are centred on `middle`."""
    return [middle + size * (0.32 + LEADING * (line - (lines - 1) / 2)) for line in range(lines)]
