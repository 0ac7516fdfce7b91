"""Turning judged regions into blocks, and hanging the blocks in one tree."""

import re
from itertools import groupby

from hdsa_cli.analyze.regions import Region
from hdsa_cli.analyze.tables import grid
from hdsa_cli.analyze.text import Joiner, listing
from hdsa_cli.document import ROLES, Block, Place, Role, Run, Source
from hdsa_cli.numbering import LEADING_BULLET, leading_number
from hdsa_cli.page import Line, Page, transform, union

LEADERS = re.compile(r"\s*(?:[.·…_]\s?){4,}")


def build_tree(regions: list[Region], pages: list[Page]) -> list[Block]:
    joiner = Joiner(pages)
    top: list[Block] = []
    sections: list[Block] = []
    items: list[Block] = []
    for region in regions:
        block, level = make_block(region, pages, joiner), region.level
        if block.role is Role.HEADING:
            del sections[level - 1 :]
        if block.role is Role.LIST_ITEM:
            del items[max(level - 1, 0) :]
        elif block.role not in (Role.FURNITURE, Role.FOOTNOTE) or not items:
            items.clear()
        # A footnote or running foot at a page break stays inside the list that it interrupts.
        parents = items or sections
        (parents[-1].children if parents else top).append(block)
        if block.role is Role.HEADING:
            sections.append(block)
            block.level = len(sections)
        elif block.role is Role.LIST_ITEM:
            items.append(block)
    return top


def make_block(region: Region, pages: list[Page], joiner: Joiner) -> Block:
    role, parts = region.role, [region, *region.continued_by]
    places = [
        Place(page + 1, transform(union([part.box for part in on_page]), pages[page].to_display))
        for page, on_page in groupby(parts, lambda part: part.page)
    ]
    lines = [line for part in parts for line in part.lines]
    block = Block(role, [], places, float(region.chances[ROLES.index(role)]))
    if region.cells:
        fill_table(block, parts, joiner)
    elif role is Role.CODE:
        block.runs = [Run(listing(lines))]
    elif role is Role.CONTENTS:
        block.runs = [Run(LEADERS.sub(" … ", joiner.text(lines)).replace("  ", " ").strip())]
    elif role is Role.HEADING:
        block.runs = heading_runs(lines, joiner)
        block.source = region.claim.source if region.claim else Source.MODEL
    else:
        block.runs = joiner.runs(lines)
    if role is Role.LIST_ITEM:
        take_marker(block)
    elif role is Role.TABLE and not block.rows:  # a single cell
        block.role = Role.PARAGRAPH
    return block


def fill_table(table: Block, parts: list[Region], joiner: Joiner) -> None:
    """The rows of all its pages, under one header."""
    texts = [[joiner.text(cell.lines) for cell in part.cells] for part in parts]
    table.runs = [Run(" ".join(text for on_page in texts for text in on_page))]
    for part, on_page in zip(parts, texts, strict=True):
        rows = grid([cell.box for cell in part.cells], on_page)
        repeats_header = table.rows and [*filter(None, rows[0])] == [*filter(None, table.rows[0])]
        table.rows += rows[1:] if repeats_header else rows
    width = max(map(len, table.rows))
    table.rows = [row + [""] * (width - len(row)) for row in table.rows]


def heading_runs(lines: list[Line], joiner: Joiner) -> list[Run]:
    runs = joiner.runs(lines)
    if lines[-1].lead and runs:  # what parted a run-in heading from its paragraph has no more to do
        runs[-1] = runs[-1]._replace(text=runs[-1].text.rstrip(" .:—–"))
    return runs


def take_marker(item: Block) -> None:
    """Move a list item's number out of its text, and drop its bullet."""
    text = item.text
    number, bullet = leading_number(text), LEADING_BULLET.match(text)
    cut = bullet.end() if bullet else number.length if number.values and not number.word else 0
    if not 0 < cut < len(text):
        return
    item.marker = "" if bullet else text[:cut].strip()
    while cut >= len(item.runs[0].text):
        cut -= len(item.runs.pop(0).text)
    item.runs[0] = item.runs[0]._replace(text=item.runs[0].text[cut:])
