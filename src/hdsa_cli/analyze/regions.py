"""From the page model's scores to a page's regions, in reading order. Each line lands in exactly one."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from hdsa_cli.analyze.network import Outputs, softmax
from hdsa_cli.analyze.relations import STEP_TYPES, PageRelation
from hdsa_cli.document import ROLES, Role
from hdsa_cli.page import Box, Claim, Floats, Line, Page, union

TITLE, HEADING, FIGURE = map(ROLES.index, (Role.TITLE, Role.HEADING, Role.FIGURE))
FURNITURE, FOOTNOTE = map(ROLES.index, (Role.FURNITURE, Role.FOOTNOTE))
ASIDE = (Role.FURNITURE, Role.FOOTNOTE, Role.FIGURE)  # they stand in the running text without interrupting it
LIKELY_STEP = 0.2
LABEL_REACH = 60  # points from a figure's drawing
CANDIDATE = 0.02  # the document model judges everything that is this likely to be a heading
# Text in these two roles is left out of the prose, so a doubtful line is better kept.
RELUCTANCE = np.array([0.4 if role in (Role.FIGURE, Role.FURNITURE) else 1 for role in ROLES], np.float32)


@dataclass(slots=True, eq=False)
class Region:
    """The part of a block that is on one page."""

    page: int
    members: list[int]  # indices into the page's objects
    lines: list[Line]
    box: Box
    chances: Floats  # of each role
    ends: Floats  # the page model's inputs for its first and last object
    role: Role
    in_table: bool = False  # of the same table as the region before
    cells: list["Region"] = field(default_factory=list)  # of a table, once they are gathered
    claim: Claim | None = None
    # What the document model decides
    level: int = 0
    continued_by: list["Region"] = field(default_factory=list)

    @property
    def heading_chance(self) -> float:
        return float(self.chances[HEADING] + self.chances[TITLE])

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


def likeliest_role(chances: Floats) -> Role:
    return ROLES[(chances * RELUCTANCE).argmax()]


def find_regions(page: Page, index: int, values: Floats, outputs: Outputs) -> list[Region]:
    boxes = [line.box for line in page.lines] + [graphic.box for graphic in page.graphics]
    line_count = len(page.lines)
    outputs.roles[~near_graphics(page), FIGURE] = -np.inf  # a figure's text is left out, so it needs a figure
    chances = softmax(outputs.roles)
    regions = []
    for chain in in_reading_order(chains(outputs.relations, line_count), outputs.relations, chances, boxes):
        for position, block in enumerate(chain):
            for members in part_run_in(block, page.lines, chances):
                mean = chances[members].sum(0) / len(members)
                lines = [page.lines[at] for at in members if at < line_count]
                role = likeliest_role(mean) if lines else Role.FIGURE if mean[FIGURE] > 0.5 else Role.FURNITURE
                box, ends = union([boxes[at] for at in members]), values[[members[0], members[-1]]]
                regions.append(Region(index, members, lines, box, mean, ends, role, in_table=position > 0))
    return regions


def near_graphics(page: Page) -> np.ndarray:
    boxes = page.boxes()
    graphics = boxes[len(page.lines) :]
    gaps = np.maximum(boxes[:, None, :2] - graphics[:, 2:], graphics[:, :2] - boxes[:, None, 2:])
    return (gaps.max(2) < LABEL_REACH).any(1)


Chain = list[list[int]]  # the objects of one block, or of each cell of one table


def chains(relations: Floats, line_count: int) -> list[Chain]:
    """Take the likeliest steps first, so long as they neither fork nor close a loop."""
    count = relations.shape[1]
    steps = softmax(relations[PageRelation.NEXT])[:line_count, :line_count]
    sources, targets = np.nonzero(steps > LIKELY_STEP)
    best_first = np.argsort(-steps[sources, targets], kind="stable")
    sources, targets = sources[best_first], targets[best_first]
    types = relations[STEP_TYPES, sources, targets].argmax(0) + STEP_TYPES.start

    following: dict[int, tuple[int, int]] = {}
    entered: dict[int, int] = {}  # by the type of the step
    other_end = list(range(count))  # of the path that an object begins or ends
    for source, target, kind in zip(sources.tolist(), targets.tolist(), types.tolist(), strict=True):
        if source not in following and target not in entered and other_end[source] != target:
            following[source], entered[target] = (target, kind), kind
            head, tail = other_end[source], other_end[target]
            other_end[head], other_end[tail] = tail, head

    found = []
    for start in range(count):
        if entered.get(start, PageRelation.NEW_BLOCK) == PageRelation.NEW_BLOCK:
            chain, at = [[start]], start
            while at in following and following[at][1] != PageRelation.NEW_BLOCK:
                at, kind = following[at]
                if kind == PageRelation.SAME_TABLE:
                    chain.append([])
                chain[-1].append(at)
            found.append(chain)
    return found


def in_reading_order(chains: list[Chain], relations: Floats, chances: Floats, boxes: list[Box]) -> list[Chain]:
    """Sort by how many other chains the model reads first, with the footnotes after the text.

    The model gives furniture no place. What stands above the text comes first, since it may yet prove to be a heading.
    """
    shares = np.zeros((len(chains), relations.shape[1]), np.float32)
    for row, chain in zip(shares, chains, strict=True):
        members = [at for block in chain for at in block]
        row[members] = 1 / len(members)
    earlier = shares @ np.tanh((relations[PageRelation.EARLIER] - relations[PageRelation.EARLIER].T) / 2) @ shares.T
    is_read, is_footnote = shares @ chances[:, FURNITURE] < 0.5, shares @ chances[:, FOOTNOTE] > 0.5
    tops = shares @ [box[1] for box in boxes]
    margins = np.where(tops < tops[is_read].min(initial=np.inf), -np.inf, np.inf)
    lateness = np.where(is_read, is_read @ earlier + 2 * len(chains) * is_footnote, margins)
    return [chains[at] for at in np.argsort(lateness, kind="stable")]


def part_run_in(block: list[int], lines: list[Line], chances: Floats) -> Iterator[list[int]]:
    """Set apart an opening phrase that may be a heading. It joins its paragraph again if it is none."""
    for cut, at in enumerate(block[:-1][:4], 1):
        if lines[at].lead and chances[block[:cut], HEADING].mean() > CANDIDATE > chances[block[cut], HEADING] / 10:
            yield block[:cut]
            yield block[cut:]
            return
    yield block


def gather_parts(regions: list[Region]) -> list[Region]:
    """One region for the cells of each table, and one for the parts of each figure."""
    groups: list[list[Region]] = []
    for region in regions:
        if groups and belongs(region, groups[-1][-1]):
            groups[-1].append(region)
        else:
            groups.append([region])
    return [merged(group) if len(group) > 1 else group[0] for group in groups]


def belongs(region: Region, before: Region) -> bool:
    if region.page != before.page or region.role is not before.role:
        return False
    if region.role is Role.TABLE:
        return region.in_table or region.box[1] - before.box[3] < 2 * region.lines[0].main.size
    return region.role is Role.FIGURE


def merged(parts: list[Region]) -> Region:
    return replace(
        parts[0],
        members=[at for part in parts for at in part.members],
        lines=[line for part in parts for line in part.lines],
        box=union([part.box for part in parts]),
        chances=np.mean([part.chances for part in parts], axis=0),
        ends=np.array([parts[0].ends[0], parts[-1].ends[1]]),
        cells=parts if parts[0].role is Role.TABLE else [],
    )
