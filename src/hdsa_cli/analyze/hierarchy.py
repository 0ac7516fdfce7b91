"""From the document model's scores to headings with levels, nested lists and whole paragraphs.

Both trees grow along their rightmost branch, so whatever the scores are, the result is a tree in reading order.
"""

from collections.abc import Callable, Iterator

import numpy as np

from hdsa_cli.analyze.network import Inputs, Outputs, softmax
from hdsa_cli.analyze.regions import ASIDE, HEADING, TITLE, Region, likeliest_role
from hdsa_cli.analyze.relations import DEPTHS, LINK_TYPES, TreeRelation
from hdsa_cli.analyze.sequence import Sequence, flow_members, outline_members, windows
from hdsa_cli.document import ROLES, Role
from hdsa_cli.page import union

Model = Callable[[Inputs], Outputs]
VERDICTS = [Role.TITLE, Role.HEADING, Role.PARAGRAPH]  # the document model's roles; the last is "neither"
DEEPEST = 12
TINY = 1e-6


class Scores:
    """The model's answers for one window, by index into the sequence."""

    def __init__(self, seen: list[int], outputs: Outputs) -> None:
        self.row = {at: row for row, at in enumerate(seen)}
        self.verdicts = softmax(outputs.roles)
        links = softmax(np.where(np.tri(len(seen), dtype=bool), outputs.relations[TreeRelation.LINK], -np.inf))
        types = softmax(outputs.relations[LINK_TYPES], axis=0)
        self.top = links.diagonal()
        self.child, self.continues = np.tril(links * types, -1)
        self.depths = np.log(softmax(outputs.relations[DEPTHS], axis=0) + 0.01)
        self.seen = seen

    def continued(self, at: int) -> int | None:
        chances = self.continues[self.row[at]]
        return self.seen[chances.argmax()] if chances.max() > 0.5 else None

    def level(self, at: int, branch: list[int], levels: dict[int, int]) -> int:
        """The best level under this branch: by the parent that it gives, and by how it compares with earlier levels."""
        row = self.row[at]
        if not branch:
            return 1
        score = np.log(np.array([self.top[row], *self.child[row, [self.row[other] for other in branch]]]) + TINY)
        earlier = [other for other in self.seen[:row] if other in levels]
        weights = np.array([0.5 * (other in branch) + 3 / max(len(earlier), 6) for other in earlier])
        difference = np.array([levels[other] for other in earlier]) - np.arange(1, len(score) + 1)[:, None]
        score += self.depths[np.sign(difference) + 1, row, [self.row[other] for other in earlier]] @ weights
        return int(score[:DEEPEST].argmax()) + 1


def scored(sequence: Sequence, model: Model, branch: list[int]) -> Iterator[tuple[int, Region, Scores]]:
    """Each member with the scores of its window. The caller's growing `branch` is the next window's context."""
    for seen, decided in windows(len(sequence.regions)):
        context = sorted({*branch, *seen})
        scores = Scores(context, model(sequence.inputs(context)))
        for at in decided:
            yield at, sequence.regions[at], scores


def decide_outline(regions: list[Region], model: Model) -> list[Region]:
    """Accept or reject each possible heading, and give it a level. Returns the regions that begin a block."""
    members = outline_members(regions)
    if not members:
        return regions
    branch: list[int] = []
    levels: dict[int, int] = {}
    joined: set[Region] = set()
    last: Region | None = None  # the heading or title that the previous member is part of
    has_title = False
    for at, region, scores in scored(Sequence(regions, members, is_outline=True), model, branch):
        title, heading, neither = scores.verdicts[scores.row[at]]
        if last and members[at - 1] == members[at] - 1 and scores.continued(at) == at - 1 and neither < 0.5:
            last.continued_by.append(region)
            joined.add(region)
            continue
        last = region
        if not has_title and title > max(heading, neither):
            region.role, has_title = Role.TITLE, True
        elif heading > neither:
            region.role = Role.HEADING
            region.level = levels[at] = scores.level(at, branch, levels)
            branch[region.level - 1 :] = [at]
        else:
            last = None
        if last:
            region.chances[[TITLE, HEADING]] = title, heading
        else:
            region.chances[[TITLE, HEADING]] = 0
            region.chances[ROLES.index(Role.PARAGRAPH)] += 1 - region.chances.sum()
            region.role = likeliest_role(region.chances)
    return rejoin_leads([region for region in regions if region not in joined])


def rejoin_leads(regions: list[Region]) -> list[Region]:
    """An opening phrase that is no heading goes back in front of the rest of its line."""
    kept: list[Region] = []
    for region in regions:
        lead = kept[-1] if kept else None
        if lead and lead.lines and lead.lines[-1].lead and is_rest_of(region, lead):
            region.members, region.lines = lead.members + region.members, lead.lines + region.lines
            region.box = union([lead.box, region.box])
            region.ends[0], region.in_table = lead.ends[0], lead.in_table
            kept.pop()
        kept.append(region)
    return kept


def is_rest_of(region: Region, lead: Region) -> bool:
    adjacent = region.page == lead.page and region.members[0] == lead.members[-1] + 1
    return adjacent and not {lead.role, region.role} & {Role.HEADING, Role.TITLE, Role.TABLE}


def decide_flow(regions: list[Region], model: Model) -> list[Region]:
    """Nest the lists, and join what runs over a page break. Returns the regions that begin a block."""
    members = flow_members(regions)
    if not members:
        return regions
    sections = np.cumsum([region.role in (Role.HEADING, Role.TITLE) for region in regions])[members]
    # A list ends at anything that is read between its items.
    breaks = np.cumsum([region.role not in (*ASIDE, Role.LIST_ITEM) for region in regions])[members]
    branch: list[int] = []
    levels: dict[int, int] = {}
    open_blocks: dict[int, Region] = {}  # by the member that ends them so far
    joined: set[Region] = set()
    for at, region, scores in scored(Sequence(regions, members, is_outline=False), model, branch):
        before = scores.continued(at)
        if before in open_blocks and sections[before] == sections[at] and at - before <= 3:
            open_blocks[at] = open_blocks.pop(before)
            open_blocks[at].continued_by.append(region)
            joined.add(region)
            continue
        open_blocks[at] = region
        if region.role is Role.LIST_ITEM:
            if branch and breaks[branch[-1]] + ends_in_prose(regions[members[at - 1]], joined) < breaks[at]:
                branch.clear()
                levels.clear()
            region.level = levels[at] = scores.level(at, branch, levels)
            branch[region.level - 1 :] = [at]
    return [region for region in regions if region not in joined]


def ends_in_prose(region: Region, joined: set[Region]) -> bool:
    """Whether the page model took the rest of an item, overleaf, for a paragraph."""
    return region in joined and region.role is not Role.LIST_ITEM
