"""Which element of a tagged PDF each line belongs to: pikepdf reads the tree, pdfplumber the marks on the page."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
import pdfplumber
import pikepdf

from hdsa_cli.document import Role
from hdsa_cli.page import Page, transform
from hdsa_cli.train.sample import UNKNOWN

BLOCK_ROLES = {
    **dict.fromkeys(["H", "H1", "H2", "H3", "H4", "H5", "H6"], Role.HEADING),
    **dict.fromkeys(["P", "BlockQuote", "BibEntry"], Role.PARAGRAPH),
    **dict.fromkeys(["Note", "Footnote", "FENote"], Role.FOOTNOTE),
    **dict.fromkeys(["TD", "TH"], Role.TABLE),
    "Title": Role.TITLE,
    "LI": Role.LIST_ITEM,
    "Caption": Role.CAPTION,
    "Figure": Role.FIGURE,
    "TOCI": Role.CONTENTS,
}
# What stands inside one of these is part of it, whatever its own tag.
CLOSED = {Role.TABLE, Role.FOOTNOTE, Role.CAPTION, Role.HEADING, Role.TITLE, Role.FIGURE}


@dataclass(frozen=True, slots=True)
class Tag:
    role: Role | None = None
    element: int = UNKNOWN
    table: int = UNKNOWN
    level: int = 0
    order: int = UNKNOWN


ARTIFACT = Tag(Role.FURNITURE)


class TagTree:
    def __init__(self, pdf: pikepdf.Pdf) -> None:
        self.marks: dict[tuple[int, int], Tag] = {}  # by page and marked-content id
        self.pages = {page.obj.objgen: index for index, page in enumerate(pdf.pages)}
        self.ids = count()
        root = pdf.Root.get("/StructTreeRoot")
        if root is not None:
            self.role_map: Any = root.get("/RoleMap", {})
            self.visit(root.get("/K"), Tag(), UNKNOWN, list_depth=0)

    def visit(self, node: Any, tag: Tag, page: int, list_depth: int) -> None:
        if isinstance(node, int):
            self.marks[page, node] = replace(tag, order=len(self.marks))
        elif isinstance(node, pikepdf.Array):
            for child in node:
                self.visit(child, tag, page, list_depth)
        elif isinstance(node, pikepdf.Dictionary):
            if "/Pg" in node:
                page = self.pages.get(node.Pg.objgen, UNKNOWN)
            name = self.name(node)
            list_depth += name == "L"
            self.visit(node.get("/MCID", node.get("/K")), self.enter(name, node, tag, list_depth), page, list_depth)

    def name(self, node: Any) -> str:
        own = str(node.get("/S", "/"))
        return own[1:] if own[1:] in BLOCK_ROLES or own == "/" else str(self.role_map.get(own, own))[1:]

    def enter(self, name: str, node: Any, outer: Tag, list_depth: int) -> Tag:
        role = BLOCK_ROLES.get(name)
        if outer.role in CLOSED and role is not Role.FOOTNOTE:
            return outer
        if name == "Table":  # one of a single column only frames its content
            return replace(outer, table=next(self.ids) if self.columns(node) > 1 else UNKNOWN)
        if role is None or (role is Role.TABLE and outer.table == UNKNOWN):
            return outer
        if role is Role.PARAGRAPH and outer.role in (Role.LIST_ITEM, Role.CONTENTS):
            return outer
        level = int(name[1:] or 1) if role is Role.HEADING else list_depth if role is Role.LIST_ITEM else 0
        return Tag(role, next(self.ids), outer.table if role is Role.TABLE else UNKNOWN, level)

    def columns(self, node: Any) -> int:
        kids = node.get("/K")
        children = [
            kid for kid in (kids if isinstance(kids, pikepdf.Array) else [kids]) if isinstance(kid, pikepdf.Dictionary)
        ]
        return len(children) if self.name(node) == "TR" else max(map(self.columns, children), default=0)


def tag_lines(path: Path, pages: list[Page]) -> list[list[Tag]]:
    """The tag of most of each line's characters."""
    with pikepdf.open(path) as pdf:
        marks = TagTree(pdf).marks
    if not marks:
        return [[Tag()] * len(page.lines) for page in pages]
    tagged = []
    with pdfplumber.open(path) as plumbed:
        for index, (page, source) in enumerate(zip(pages, plumbed.pages, strict=False)):
            chars = [char for char in source.chars if char["text"].strip()]
            tags = [ARTIFACT if c["tag"] == "Artifact" else marks.get((index, c["mcid"]), Tag()) for c in chars]
            left, top = source.cropbox[:2]
            x = np.array([(char["x0"] + char["x1"]) / 2 - left for char in chars])
            y = np.array([(char["top"] + char["bottom"]) / 2 - top for char in chars])
            boxes = [transform(line.box, page.to_display) for line in page.lines]
            inside = [np.flatnonzero((x > x0) & (x < x1) & (y > y0) & (y < y1 + 1)) for x0, y0, x1, y1 in boxes]
            tagged.append([commonest([tags[at] for at in found]) for found in inside])
            source.close()
    return tagged


def commonest(tags: list[Tag]) -> Tag:
    if not tags:
        return Tag()
    element = Counter(tag.element for tag in tags).most_common(1)[0][0]
    return next(tag for tag in tags if tag.element == element)
