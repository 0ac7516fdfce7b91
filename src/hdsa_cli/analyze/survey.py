"""What is usual in a document, so that each line can be described by how it differs."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import log1p

import numpy as np

from hdsa_cli.page import Box, Font, Line, Page

Style = tuple[Font, float, int]  # font, size, colour
NO_STYLE: Style = Font(""), 10.0, 0
STYLE_VALUES = 22  # the length of Survey.describe
NOT_LETTERS = re.compile(r"[\W\d_]+")
DIGITS = str.maketrans("", "", "0123456789")


def style_of(line: Line) -> Style:
    main = line.main
    return main.font, round(main.size * 4) / 4, main.color


def letters(text: str) -> str:
    return NOT_LETTERS.sub("", text).lower()


def line_spot(line: Line) -> tuple[str, int]:
    """A running head has the same spot on every page, whatever its page number."""
    return line.text[:40].translate(DIGITS).strip(), round(line.box[1] / 4)


def graphic_spot(box: Box) -> tuple[str, int]:
    return f"\0{box[2] - box[0]:.0f} {box[3] - box[1]:.0f}", round(box[1] / 4)


@dataclass(slots=True)
class StyleUse:
    lines: int = 0
    characters: int = 0
    numbered: int = 0
    capitalised: int = 0
    closed: int = 0
    leads: int = 0
    pages: set[int] = field(default_factory=set)
    rows: set[int] = field(default_factory=set)

    def add(self, line: Line, page: int) -> None:
        text = line.text
        self.lines += 1
        self.characters += len(text)
        self.numbered += text[0].isdigit()
        self.capitalised += not text[0].islower()
        self.closed += text[-1] in ".,;。"
        self.leads += line.lead
        self.pages.add(page)
        self.rows.add(round(line.box[1] / 4))


class Survey:
    def __init__(self, pages: list[Page]) -> None:
        self.page_count = len(pages)
        self.spots: Counter[tuple[str, int]] = Counter()
        uses: defaultdict[Style, StyleUse] = defaultdict(StyleUse)
        for index, page in enumerate(pages):
            for line in page.lines:
                uses[style_of(line)].add(line, index)
            self.spots.update({*map(line_spot, page.lines), *(graphic_spot(graphic.box) for graphic in page.graphics)})
        self.uses = dict(uses)
        self.characters = sum(use.characters for use in uses.values()) or 1
        self.body = max(uses, key=lambda style: uses[style].characters, default=NO_STYLE)
        self.em = self.body[1]
        self.font_ink: Counter[Font] = Counter()
        for style, use in uses.items():
            self.font_ink[style[0]] += use.characters
        self.style_ids = {style: index for index, style in enumerate(uses)}
        self.style_values = np.array([self.describe(style, use) for style, use in uses.items()], np.float32)

    def describe(self, style: Style, use: StyleUse) -> list[float]:
        """How a style looks beside the body's, and what the document uses it for."""
        font, size, color = style
        body_font, _, body_color = self.body
        channels = color >> 16 & 255, color >> 8 & 255, color & 255
        growth = size / self.em - 1
        return [
            max(-2, min(2, 8 * growth)),
            min(3, growth),
            font.bold,
            font.italic,
            font.mono,
            font.math,
            font == body_font,
            font.name[:5] == body_font.name[:5],
            color == body_color,
            sum(channels) / 400,
            max(channels) - min(channels) > 30,
            (use.characters / self.characters) ** 0.5,
            (self.font_ink[font] / self.characters) ** 0.5,
            min(log1p(use.lines), 5) / 3,
            min(use.characters / use.lines, 100) / 50,
            use.numbered / use.lines,
            use.capitalised / use.lines,
            use.closed / use.lines,
            use.leads / use.lines,
            len(use.pages) / self.page_count,
            min(log1p(use.lines / len(use.pages)), 4) / 2,
            min(log1p(use.lines / len(use.rows)), 3) / 2,
        ]

    def repeats(self, spot: tuple[str, int]) -> int:
        """On how many other pages the same thing stands in the same spot."""
        return self.spots[spot] - 1
