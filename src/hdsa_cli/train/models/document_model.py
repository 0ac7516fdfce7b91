"""The document model's task: which candidates are headings, how they and list items nest, and what continues."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from hdsa_cli.analyze.hierarchy import VERDICTS
from hdsa_cli.analyze.network import Inputs
from hdsa_cli.analyze.regions import Region
from hdsa_cli.analyze.relations import DEPTHS, LINK_TYPES, TreeRelation
from hdsa_cli.analyze.sequence import TREE_OFFSETS, Sequence, flow_members, outline_members, windows
from hdsa_cli.document import Role
from hdsa_cli.page import Ints
from hdsa_cli.train.fit import Example
from hdsa_cli.train.models.relation_net import MASKED, Shape, scores_at, set_loss, weighted_mean
from hdsa_cli.train.sample import UNKNOWN, Label, Sample, either

# A target row: the possible verdicts as bits, the linked member, the link's type, the depth, and the tree it is in.
VERDICT, LINK, CONTINUES, DEPTH, TREE = range(5)
ANY_VERDICT = 0b111
HEADING, TITLE, LIST_ITEM = either(Role.HEADING), either(Role.TITLE), either(Role.LIST_ITEM)


def document_shape(inputs: Inputs, **size: int) -> Shape:
    values, codes, neighbours, channels, _ = (array.shape[1] for array in inputs)
    return Shape(values, codes, neighbours, channels, TREE_OFFSETS, len(VERDICTS), len(TreeRelation), True, **size)


def main_label(region: Region, sample: Sample) -> Label:
    labels = [sample.labels[region.page][at] for at in region.members]
    weights: Counter[int] = Counter()
    for label, line in zip(labels, region.lines, strict=False):
        weights[label.roles] += len(line.text)
    roles = max(weights, key=weights.__getitem__, default=labels[0].roles)
    return next(label for label in labels if label.roles == roles)


def hang(branch: list[tuple[int, int]], at: int, level: int) -> tuple[int, int]:
    """Put a member on the branch of (member, level) pairs. Returns its parent, or itself, and its depth."""
    while branch and branch[-1][1] >= level:
        branch.pop()
    parent = branch[-1][0] if branch else at
    branch.append((at, level))
    return parent, len(branch)


def outline_targets(regions: list[Region], sample: Sample) -> Ints:
    targets = np.tile([ANY_VERDICT, UNKNOWN, 0, 0, 0], (len(regions), 1))
    branch: list[tuple[int, int]] = []
    before = Label()
    for at, region in enumerate(regions):
        label = main_label(region, sample)
        targets[at, VERDICT] = (
            bool(label.roles & TITLE) + 2 * bool(label.roles & HEADING) + 4 * bool(label.roles & ~(TITLE | HEADING))
        )
        if label.roles in (TITLE, HEADING) and label.element == before.element != UNKNOWN:
            targets[at, [LINK, CONTINUES]] = at - 1, 1
        elif label.roles == TITLE:
            targets[at, LINK] = at
        elif label.roles == HEADING and label.level:
            targets[at, [LINK, DEPTH]] = hang(branch, at, label.level)
        before = label
    return targets


def flow_targets(regions: list[Region], members: list[int], sample: Sample) -> Ints:
    targets = np.tile([ANY_VERDICT, UNKNOWN, 0, 0, 0], (len(members), 1))
    lists = np.cumsum(
        [
            main_label(region, sample).roles & either(Role.LIST_ITEM, Role.FURNITURE, Role.FOOTNOTE) == 0
            for region in regions
        ]
    )
    branch: list[tuple[int, int]] = []
    ends: dict[int, int] = {}  # the member in which each element has last been seen
    for at, index in enumerate(members):
        region = regions[index]
        first, last = (sample.labels[region.page][region.members[end]] for end in (0, -1))
        if first.element in ends:
            targets[at, [LINK, CONTINUES]] = ends[first.element], 1
        elif first.roles & LIST_ITEM and first.level:
            if branch and lists[members[branch[-1][0]]] != lists[index]:
                branch.clear()
            targets[at, [LINK, DEPTH, TREE]] = *hang(branch, at, first.level), lists[index]
        elif first.element != UNKNOWN:
            targets[at, LINK] = at
        if last.element != UNKNOWN:
            ends[last.element] = at
    return targets


def in_windows(sequence: Sequence, targets: Ints) -> Iterator[Example]:
    """Each window after the branch that leads to it, as in conversion."""
    for seen, decided in windows(len(targets)):
        branch: list[tuple[int, int]] = []
        for at in np.flatnonzero(targets[: decided.start, DEPTH]).tolist():
            hang(branch, at, targets[at, DEPTH])
        context = sorted({*(at for at, _ in branch), *seen})
        rows = {at: row for row, at in enumerate(context)}
        window = targets[context]
        window[:, LINK] = [rows.get(link, UNKNOWN) for link in window[:, LINK].tolist()]
        inputs = sequence.inputs(context)
        yield inputs._replace(values=inputs.values.astype(np.float16)), window


def outline_examples(regions: list[Region], sample: Sample) -> Iterator[Example]:
    if sample.has_outline and (members := outline_members(regions)):
        sequence = Sequence(regions, members, is_outline=True)
        yield from in_windows(sequence, outline_targets(sequence.regions, sample))


def flow_examples(regions: list[Region], sample: Sample) -> Iterator[Example]:
    if members := flow_members(regions):
        targets = flow_targets(regions, members, sample)
        if (targets[:, LINK] != UNKNOWN).mean() > 0.5:
            yield from in_windows(Sequence(regions, members, is_outline=False), targets)


def document_losses(roles: Tensor, relations: Tensor, targets: Tensor, real: Tensor) -> dict[str, Tensor]:
    verdict, link, continues, depth, tree = targets.unbind(-1)
    allowed = (verdict[..., None] >> torch.arange(len(VERDICTS), device=roles.device)) & 1 == 1

    position = torch.arange(link.shape[1], device=roles.device)
    not_later = position <= position[:, None]
    is_link = (position == link[..., None]) & real[..., None]
    link_losses = set_loss(relations[:, TreeRelation.LINK].masked_fill(~not_later, MASKED), is_link)
    type_losses = F.cross_entropy(scores_at(relations[:, LINK_TYPES], link.clamp(min=0)), continues, reduction="none")

    compared = relations[:, DEPTHS].log_softmax(1)
    rise = depth[:, None] - depth[:, :, None]
    depth_losses = -torch.where(rise < 0, compared[:, 0], torch.where(rise == 0, compared[:, 1], compared[:, 2]))
    distance = position[:, None] - position
    comparable = (depth[:, None] > 0) & (depth[:, :, None] > 0) & (tree[:, None] == tree[:, :, None]) & (distance > 0)
    return {
        "verdict": 2 * weighted_mean(set_loss(roles, allowed), real & (verdict != ANY_VERDICT)),
        "link": weighted_mean(link_losses, is_link.any(-1)),
        "type": weighted_mean(type_losses, real & (link >= 0) & (link < position)),
        "depth": weighted_mean(depth_losses, comparable / distance.clamp(min=1).sqrt()),
    }
