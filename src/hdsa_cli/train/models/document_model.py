"""The document model's task: which candidates are headings, how they and list items nest, and what continues."""

from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from hdsa_cli.analyze.growth import Tree, chunks, window
from hdsa_cli.analyze.network import Inputs
from hdsa_cli.analyze.outline import VERDICTS, rejoin_leads
from hdsa_cli.analyze.regions import Region, gather_parts
from hdsa_cli.analyze.relations import DEPTHS, LINK_TYPES, TreeRelation
from hdsa_cli.analyze.sequence import TREE_OFFSETS, Sequence, flow_members, outline_members
from hdsa_cli.document import Role
from hdsa_cli.page import Ints
from hdsa_cli.train.fit import Example
from hdsa_cli.train.models.relation_net import MASKED, Shape, focal, scores_at, set_loss, weighted_mean
from hdsa_cli.train.sample import UNKNOWN, Label, Sample, either

# A member's targets: its possible verdicts as bits, the member that it is linked to, whether it continues that one,
# its predecessor, its depth, and which tree it is in.
VERDICT, LINK, CONTINUES, SIBLING, DEPTH, TREE = range(6)
ANY_VERDICT = 0b111
NO_TARGETS = [ANY_VERDICT, UNKNOWN, 0, UNKNOWN, 0, 0]
HEADING, TITLE, LIST_ITEM = either(Role.HEADING), either(Role.TITLE), either(Role.LIST_ITEM)


def document_shape(inputs: Inputs, **size: int) -> Shape:
    values, codes, neighbours, channels, _ = (array.shape[1] for array in inputs)
    return Shape(values, codes, neighbours, channels, TREE_OFFSETS, len(VERDICTS), len(TreeRelation), True, **size)


@dataclass
class Lesson:
    """A sequence with its targets."""

    sequence: Sequence
    targets: Ints
    tree: Tree = field(default_factory=Tree)  # gives each chunk its context: the true one, or the model's own

    def __post_init__(self) -> None:
        for at in np.flatnonzero(self.targets[:, DEPTH]).tolist():
            self.tree.add(at, self.targets[at, DEPTH])

    def chunks(self) -> Iterator[range]:
        return chunks(len(self.targets))

    def seen_with(self, chunk: range) -> list[int]:
        return window(chunk, len(self.targets), self.tree.rightmost_branches(chunk.start))

    def example(self, chunk: range) -> Example:
        seen = self.seen_with(chunk)
        rows = {at: row for row, at in enumerate(seen)}
        targets = self.targets[seen]
        for pointer in (LINK, SIBLING):
            targets[:, pointer] = [rows.get(at, UNKNOWN) for at in targets[:, pointer].tolist()]
        return self.sequence.inputs(seen), targets


def labels_of(region: Region, sample: Sample) -> list[Label]:
    return [sample.labels[region.page][at] for at in region.members]


def main_label(region: Region, sample: Sample) -> Label:
    labels = labels_of(region, sample)
    weights: Counter[int] = Counter()
    for label, line in zip(labels, region.lines, strict=False):
        weights[label.roles] += len(line.text)
    roles = max(weights, key=weights.__getitem__, default=labels[0].roles)
    return next(label for label in labels if label.roles == roles)


def hang(branch: list[tuple[int, int]], at: int, level: int) -> tuple[int, int, int]:
    """Put a member on a branch of (member, level) pairs. Returns its parent, its predecessor and its depth."""
    predecessor = at
    while branch and branch[-1][1] >= level:
        predecessor, _ = branch.pop()
    parent = branch[-1][0] if branch else at
    branch.append((at, level))
    return parent, predecessor, len(branch)


def outline_lesson(regions: list[Region], sample: Sample) -> Lesson | None:
    members = outline_members(regions)
    if not (sample.has_outline and members):
        return None
    targets = np.tile(NO_TARGETS, (len(members), 1))
    branch: list[tuple[int, int]] = []
    before = Label()
    for at, index in enumerate(members):
        label = main_label(regions[index], sample)
        possible = label.roles & TITLE, label.roles & HEADING, label.roles & ~(TITLE | HEADING)
        targets[at, VERDICT] = sum(bool(roles) << bit for bit, roles in enumerate(possible))
        if label.roles in (TITLE, HEADING) and label.element == before.element != UNKNOWN:
            targets[at, [LINK, CONTINUES]] = at - 1, 1
        elif label.roles == TITLE:
            targets[at, LINK] = at
        elif label.roles == HEADING and label.level:
            targets[at, [LINK, SIBLING, DEPTH]] = hang(branch, at, label.level)
        before = label
    return Lesson(Sequence(regions, members, is_outline=True), targets)


def identities(region: Region, sample: Sample) -> tuple[Hashable, Hashable]:
    """The element or table that a region begins with, and the one that it ends with. None where that is unknown."""
    labels = labels_of(region, sample)
    if region.cells:
        tables = [("table", label.group) for label in labels if label.group != UNKNOWN]
        return (tables[0], tables[-1]) if tables else (None, None)
    first, last = (None if label.element == UNKNOWN else label.element for label in (labels[0], labels[-1]))
    return first, last


def flow_lesson(regions: list[Region], sample: Sample) -> Lesson | None:
    regions = gather_parts(rejoin_leads(regions))
    members = flow_members(regions)
    targets = np.tile(NO_TARGETS, (len(members), 1))
    in_lists = either(Role.LIST_ITEM, Role.FURNITURE, Role.FOOTNOTE)
    lists = np.cumsum([not main_label(region, sample).roles & in_lists for region in regions])[members]
    branch: list[tuple[int, int]] = []
    ends: dict[Hashable, int] = {}  # the member in which each element has last been seen
    for at, index in enumerate(members):
        (first, last), label = identities(regions[index], sample), labels_of(regions[index], sample)[0]
        if first is not None and first in ends:
            targets[at, [LINK, CONTINUES]] = ends[first], 1
        elif label.roles & LIST_ITEM and label.level:
            if branch and lists[branch[-1][0]] != lists[at]:
                branch.clear()
            targets[at, [LINK, SIBLING, DEPTH, TREE]] = *hang(branch, at, label.level), lists[at]
        elif first is not None:
            targets[at, LINK] = at
        ends[last] = at
    is_labelled = 2 * (targets[:, LINK] != UNKNOWN).sum() > len(members)
    return Lesson(Sequence(regions, members, is_outline=False), targets) if is_labelled else None


def document_losses(roles: Tensor, relations: Tensor, targets: Tensor, real: Tensor) -> dict[str, Tensor]:
    verdict, link, continues, sibling, depth, tree = targets.unbind(-1)
    allowed = (verdict[..., None] >> torch.arange(len(VERDICTS), device=roles.device)) & 1 == 1
    position = torch.arange(link.shape[1], device=roles.device)
    distance = position[:, None] - position

    def pointer_loss(relation: TreeRelation, related: Tensor) -> Tensor:
        losses = set_loss(relations[:, relation].masked_fill(distance < 0, MASKED), position == related[..., None])
        return weighted_mean(focal(losses), real & (related != UNKNOWN))

    type_losses = F.cross_entropy(scores_at(relations[:, LINK_TYPES], link.clamp(min=0)), continues, reduction="none")
    compared = relations[:, DEPTHS].log_softmax(1)
    rise = depth[:, None] - depth[:, :, None]
    depth_losses = -torch.where(rise < 0, compared[:, 0], torch.where(rise == 0, compared[:, 1], compared[:, 2]))
    comparable = (depth[:, None] > 0) & (depth[:, :, None] > 0) & (tree[:, None] == tree[:, :, None]) & (distance > 0)
    return {
        "verdict": 2 * weighted_mean(set_loss(roles, allowed), real & (verdict != ANY_VERDICT)),
        "parent": pointer_loss(TreeRelation.LINK, link),
        "predecessor": pointer_loss(TreeRelation.SIBLING, sibling),
        "type": weighted_mean(type_losses, real & (link != UNKNOWN) & (link < position)),
        "depth": weighted_mean(depth_losses, comparable / distance.clamp(min=1).sqrt()),
    }
