"""Turning judged regions into blocks, and hanging the blocks in one tree."""

import re
from collections.abc import Iterator
from itertools import groupby

from hdsa_cli.analyze.regions import Region
from hdsa_cli.analyze.tables import grid
from hdsa_cli.analyze.text import Joiner, listing
from hdsa_cli.document import ROLES, Block, Place, Role, Run
from hdsa_cli.numbering import LEADING_BULLET, leading_number
from hdsa_cli.page import Line, Page, transform, union

LEADERS = re.compile(r"\s*(?:[.·…_]\s?){4,}")


def build_tree(regions: list[Region], pages: list[Page]) -> list[Block]:
    joiner = Joiner(pages)
    top: list[Block] = []
    sections: list[Block] = []
    items: list[Block] = []
    for group in gather(regions):
        block, level = make_block(group, pages, joiner), group[0].level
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


def gather(regions: list[Region]) -> Iterator[list[Region]]:
    """The regions of each block: a table's cells, a figure's parts, or a text with its continuations."""
    group: list[Region] = []
    for region in regions:
        if group and not belongs(region, group[-1]):
            yield group
            group = []
        group.append(region)
    if group:
        yield group


def belongs(region: Region, before: Region) -> bool:
    if region.page != before.page or region.role is not before.role:
        return False
    if region.role is Role.TABLE:
        return region.in_table or region.box[1] - before.box[3] < 2 * region.lines[0].main.size
    return region.role is Role.FIGURE


def make_block(group: list[Region], pages: list[Page], joiner: Joiner) -> Block:
    role = group[0].role
    parts = [part for region in group for part in (region, *region.continued_by)]
    places = [
        Place(page + 1, transform(union([part.box for part in on_page]), pages[page].to_display))
        for page, on_page in groupby(parts, lambda part: part.page)
    ]
    lines = [line for part in parts for line in part.lines]
    block = Block(role, [], places, sum(float(region.chances[ROLES.index(role)]) for region in group) / len(group))
    if role is Role.TABLE and len(group) > 1:
        texts = [joiner.text(cell.lines) for cell in group]
        block.rows, block.runs = grid([cell.box for cell in group], texts), [Run(" ".join(texts))]
    elif role is Role.CODE:
        block.runs = [Run(listing(lines))]
    elif role is Role.CONTENTS:
        block.runs = [Run(LEADERS.sub(" … ", joiner.text(lines)).replace("  ", " ").strip())]
    elif role is Role.HEADING:
        block.runs = heading_runs(lines, joiner)
    else:
        block.runs = joiner.runs(lines)
    if role is Role.LIST_ITEM:
        take_marker(block)
    elif role is Role.TABLE and not block.rows:
        block.role = Role.PARAGRAPH
    return block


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
