"""What a page shows: lines of styled text, and what is drawn around them.

Coordinates are points in the page's *reading frame*: the page turned, and mirrored for right-to-left scripts, until its
main text runs left to right and top to bottom. So the models need to know only one way of reading.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hdsa_cli.document import Box as Box
from hdsa_cli.document import Source

Matrix = tuple[float, float, float, float, float, float]
Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


class Font(NamedTuple):
    name: str
    bold: bool = False
    italic: bool = False
    mono: bool = False
    math: bool = False


@dataclass(slots=True)
class Span:
    """Text in one style."""

    text: str
    x0: float
    y0: float
    x1: float
    y1: float
    baseline: float
    size: float
    font: Font
    color: int
    turned: bool = False  # runs in another direction than the page's main text
    attached: bool = False  # the file draws it straight on from the span before


@dataclass(slots=True)
class Line:
    """Spans that read as one piece: a line, cut at wide gaps and after an opening phrase in another style."""

    spans: list[Span]
    text: str
    box: Box
    main: Span  # the longest span, which gives the line its style
    lead: bool = False  # an opening phrase: the rest of its row is the next line


class Graphic(NamedTuple):
    """A bitmap, or a cluster of strokes."""

    box: Box
    strokes: int  # none for a bitmap


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    """A heading, according to the file's bookmarks or tags."""

    source: Source
    level: int
    title: str
    page: int


def no_boxes() -> Floats:
    return np.zeros((0, 4), np.float32)


@dataclass(slots=True)
class Page:
    width: float
    height: float
    lines: list[Line] = field(default_factory=list)  # in the order that the file draws them
    graphics: list[Graphic] = field(default_factory=list)
    rules: Floats = field(default_factory=no_boxes)  # boxes of thin strokes, level or upright
    grounds: Floats = field(default_factory=no_boxes)  # boxes of shaded or framed areas
    to_display: Matrix = IDENTITY  # from the reading frame to the page as a viewer shows it
    right_to_left: bool = False

    @property
    def damaged(self) -> bool:
        """A page that cannot be read stands here without a size, so that later pages keep their numbers."""
        return not self.width

    def is_filled_by(self, graphic: Graphic) -> bool:
        x0, y0, x1, y1 = graphic.box
        return (x1 - x0) * (y1 - y0) > 0.85 * self.width * self.height

    def boxes(self) -> Floats:
        """The boxes of the page's objects: its lines, then its graphics."""
        boxes = [line.box for line in self.lines] + [graphic.box for graphic in self.graphics]
        return np.array(boxes, np.float32).reshape(-1, 4)


def transform(box: Box, matrix: Matrix) -> Box:
    """The box under a quarter turn or a mirroring."""
    a, b, c, d, e, f = matrix
    x0, y0 = a * box[0] + c * box[1] + e, b * box[0] + d * box[1] + f
    x1, y1 = a * box[2] + c * box[3] + e, b * box[2] + d * box[3] + f
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


def union(boxes: list[Box]) -> Box:
    x0, y0, x1, y1 = zip(*boxes, strict=True)
    return min(x0), min(y0), max(x1), max(y1)
