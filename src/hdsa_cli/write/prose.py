"""What Markdown and HTML agree on: which blocks a reader gets, and how items make up lists."""

import re
from collections.abc import Iterator

from hdsa_cli.document import Block, Role

HIDDEN = (Role.FURNITURE, Role.FIGURE)
COUNTED = re.compile(r"([0-9]{1,9})[.)]")


def heading_rank(block: Block) -> int:
    """The title is 1 and sections start at 2. Both formats end at 6."""
    return 1 if block.role is Role.TITLE else min(block.level + 1, 6)


def item_number(item: Block) -> int | None:
    """The number of an item, if both formats can print it themselves."""
    match = COUNTED.fullmatch(item.marker)
    return int(match[1]) if match else None


def passages(blocks: list[Block]) -> Iterator[Block | list[Block]]:
    """The blocks to show, with the items of each list together. A list ends where its numbers do not follow on."""
    items: list[Block] = []
    for block in blocks:
        if block.role in HIDDEN:
            continue
        if items and not (block.role is Role.LIST_ITEM and follows(block, items[-1])):
            yield items
            items = []
        if block.role is Role.LIST_ITEM:
            items.append(block)
        else:
            yield block
    if items:
        yield items


def follows(item: Block, before: Block) -> bool:
    number = item_number(before)
    return item_number(item) == (None if number is None else number + 1) and bool(item.marker) == bool(before.marker)
