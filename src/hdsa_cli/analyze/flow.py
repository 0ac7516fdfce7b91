"""The document model's word on the flow: how lists nest, and which texts and tables run over a page break."""

import numpy as np

from hdsa_cli.analyze.growth import Tree, scored
from hdsa_cli.analyze.network import Model
from hdsa_cli.analyze.outline import HEADS
from hdsa_cli.analyze.regions import ASIDE, Region
from hdsa_cli.analyze.sequence import Sequence, flow_members
from hdsa_cli.document import Role

REACH = 6  # members between a block and its continuation, at most


def decide_flow(regions: list[Region], model: Model) -> list[Region]:
    """Give list items their levels. Returns the regions that begin a block."""
    members = flow_members(regions)
    if not members:
        return regions
    sections = np.cumsum([region.role in HEADS for region in regions])[members]
    # A list ends at anything else that is read between its items.
    breaks = np.cumsum([region.role not in (*ASIDE, Role.LIST_ITEM) for region in regions])[members]
    tree, last_item = Tree(), 0
    open_blocks: dict[int, Region] = {}  # by the member that ends them so far
    joined = set()
    for at, scores in scored(Sequence(regions, members, is_outline=False), model, tree):
        region, before = regions[members[at]], scores.continued(at)
        is_near = before in open_blocks and sections[before] == sections[at] and at - before <= REACH
        if is_near and before is not None and bool(region.cells) == bool(open_blocks[before].cells):
            block = open_blocks[at] = open_blocks.pop(before)
            block.continued_by.append(region)
            joined.add(region)
            last_item = at if block.role is Role.LIST_ITEM else last_item
            continue
        open_blocks[at] = region
        if region.role is Role.LIST_ITEM:
            if breaks[last_item] < breaks[at]:
                tree.branch, tree.paths = [], {}
            region.level, last_item = scores.level(at, tree), at
            tree.add(at, region.level)
    return [region for region in regions if region not in joined]
