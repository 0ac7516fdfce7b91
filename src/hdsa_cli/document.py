"""What a document means: one tree of blocks in reading order, behind every output format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntFlag, StrEnum
from typing import NamedTuple

Box = tuple[float, float, float, float]  # left, top, right, bottom


class Role(StrEnum):
    TITLE = "title"
    HEADING = "heading"
    PARAGRAPH = "paragraph"
    LIST_ITEM = "list_item"
    CAPTION = "caption"
    FOOTNOTE = "footnote"
    FORMULA = "formula"
    CODE = "code"
    TABLE = "table"
    FIGURE = "figure"
    FURNITURE = "furniture"  # running heads, page numbers, logos
    CONTENTS = "contents"  # an entry of a printed table of contents
    BYLINE = "byline"  # authors, affiliations and dates around a title


ROLES = list(Role)  # in the order of the models' outputs


class Source(StrEnum):
    """What says that a block is a heading."""

    MODEL = "model"
    BOOKMARKS = "bookmarks"
    TAGS = "tags"


class Mark(IntFlag):
    NONE = 0
    BOLD = 1
    ITALIC = 2
    SUPERSCRIPT = 4
    SUBSCRIPT = 8


class Run(NamedTuple):
    text: str
    marks: Mark = Mark.NONE


class Place(NamedTuple):
    page: int  # from 1
    box: Box  # in points from the top left of the page as displayed


@dataclass(slots=True)
class Block:
    role: Role
    runs: list[Run]
    places: list[Place]  # one for each page that the block is on
    confidence: float = 1.0
    level: int = 0  # of a heading, from 1
    source: Source | None = None  # of a heading
    marker: str = ""  # a list item's printed number; a bullet leaves it empty
    rows: list[list[str]] = field(default_factory=list)  # a table's cells
    children: list["Block"] = field(default_factory=list)  # a heading's section, or a list item's nested items

    @property
    def text(self) -> str:
        return "".join([run.text for run in self.runs])


@dataclass(slots=True)
class Document:
    blocks: list[Block]
    page_labels: list[str | None]  # for each page, the number that it prints
    right_to_left: bool = False
    warnings: list[str] = field(default_factory=list)

    def walk(self) -> Iterator[Block]:
        """Every block, in reading order."""
        pending = self.blocks[::-1]
        while pending:
            block = pending.pop()
            yield block
            pending += block.children[::-1]

    @property
    def title(self) -> str | None:
        return next((block.text for block in self.walk() if block.role is Role.TITLE), None)
