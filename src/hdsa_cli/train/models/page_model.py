"""The page model's task: roles, blocks and reading order."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from hdsa_cli.analyze.network import Inputs
from hdsa_cli.analyze.page_features import PAGE_OFFSETS, PageFeatures, page_features
from hdsa_cli.analyze.relations import STEP_TYPES, PageRelation
from hdsa_cli.analyze.survey import Survey
from hdsa_cli.document import ROLES, Role
from hdsa_cli.numbering import leading_number
from hdsa_cli.page import Ints
from hdsa_cli.train.fit import Example
from hdsa_cli.train.models.relation_net import MASKED, Shape, scores_at, set_loss, weighted_mean
from hdsa_cli.train.sample import ANY_ROLE, Label, Sample, either

MOST_OBJECTS = 320  # a denser page costs more time than it teaches
HEADING, FURNITURE = either(Role.HEADING), either(Role.FURNITURE)


class PageExample(NamedTuple):
    features: PageFeatures  # in narrow types, to fit in memory
    targets: Ints  # roles, element, group, rank

    def draw(self, random: np.random.Generator) -> Example:
        values, codes, neighbours, places, line_count = self.features
        features = PageFeatures(
            values.astype(np.float32), codes.astype(np.int64), neighbours.astype(np.int64), places, line_count
        )
        return features.inputs(self.drawing_order(random)), self.targets.astype(np.int64)

    def drawing_order(self, random: np.random.Generator) -> Ints:
        """Often the file's own, and otherwise one of the ways in which files stray from the reading order."""
        count = self.features.line_count
        roles, elements = self.targets[:count, 0], self.targets[:count, 1]
        runs = np.cumsum(np.diff(elements, prepend=elements[:1]) != 0)
        way = random.random()
        if way < 0.46:
            return np.arange(count)
        if way < 0.5:  # the numbers of headings after everything else
            feet = self.features.places[:count, 3]
            key = (roles == HEADING) & (np.diff(runs, prepend=-1) > 0) & (np.abs(np.diff(feet, append=0)) < 0.3)
        elif way < 0.64:  # each kind of content in a frame of its own
            key = np.where(random.random(97) < 0.4, random.normal(size=97), 0)[roles % 97]
        elif way < 0.82:  # a few frames in any order
            key = random.random(count + 1)[np.cumsum(random.random(count + 1) < 0.25)[runs]]
        elif way < 0.88:  # across the columns, row by row
            key = self.features.places[:count, 3].round()
        elif way < 0.94:
            key = random.random(count + 1)[runs]
        else:
            key = random.random(count)
        return np.argsort(key, kind="stable")


def page_shape(inputs: Inputs, **size: int) -> Shape:
    values, codes, neighbours, channels, _ = (array.shape[1] for array in inputs)
    return Shape(values, codes, neighbours, channels, PAGE_OFFSETS, len(ROLES), len(PageRelation), False, **size)


def single_page(sample: Sample, index: int) -> Sample:
    """One page as a document. It cannot show that unnumbered run-in phrases form a level, so they are no headings."""
    page, labels = sample.pages[index], list(sample.labels[index])
    for at, line in enumerate(page.lines[:-1]):
        if line.lead and labels[at].roles == HEADING and labels[at + 1].roles == either(Role.PARAGRAPH):
            phrase = [other for other, label in enumerate(labels) if label.element == labels[at].element]
            if not leading_number(page.lines[phrase[0]].text).digits:
                for other in phrase:
                    labels[other] = replace(labels[at + 1], rank=labels[other].rank)
    return Sample([page], [labels], sample.has_outline)


def targets_of(labels: list[Label]) -> Ints:
    return np.array([(label.roles, label.element, label.group, label.rank) for label in labels], np.int32)


def page_examples(sample: Sample, seed: int, single_share: float = 0.3) -> Iterator[PageExample]:
    random = np.random.default_rng(seed)
    survey = Survey(sample.pages)
    for index, page in enumerate(sample.pages):
        if not page.lines or len(sample.labels[index]) > MOST_OBJECTS:
            continue
        if random.random() < single_share * (0.5 if index == 0 else 1):
            features, labels = page_features(page, 0, Survey([page])), single_page(sample, index).labels[0]
        else:
            features, labels = page_features(page, index, survey), sample.labels[index]
        values, codes, neighbours, places, line_count = features
        narrow = PageFeatures(
            values.astype(np.float16), codes.astype(np.int16), neighbours.astype(np.int16), places, line_count
        )
        yield PageExample(narrow, targets_of(labels))


def page_losses(roles: Tensor, relations: Tensor, targets: Tensor, real: Tensor) -> dict[str, Tensor]:
    possible, element, group, rank = targets.unbind(-1)
    allowed = (possible[..., None] >> torch.arange(len(ROLES), device=roles.device)) & 1 == 1
    # Headings are few, and matter most.
    role_weights = (real & (possible != ANY_ROLE)) * (1 + (possible == HEADING))
    role_losses = set_loss(roles, allowed)
    log_heading = roles.log_softmax(-1)[..., ROLES.index(Role.HEADING)]
    false_heading = ~allowed[..., ROLES.index(Role.HEADING)] * -torch.log1p(-0.999 * log_heading.exp())

    ranked = real & (rank >= 0)
    known = ranked | (real & (possible == FURNITURE))
    both = ranked[:, :, None] & ranked[:, None]
    is_next = both & (rank[:, None] == rank[:, :, None] + 1)
    own = torch.eye(rank.shape[1], dtype=torch.bool, device=roles.device)
    successors = is_next | (own & ~is_next.any(-1, keepdim=True))
    next_losses = set_loss(relations[:, PageRelation.NEXT].masked_fill(~known[:, None], MASKED), successors)

    following = is_next.byte().argmax(-1)
    next_element, next_group = element.gather(1, following), group.gather(1, following)
    true_type = torch.where(element == next_element, 0, torch.where((group == next_group) & (group >= 0), 1, 2))
    type_losses = F.cross_entropy(scores_at(relations[:, STEP_TYPES], following), true_type, reduction="none")
    typed = is_next.any(-1) & (element >= 0) & (next_element >= 0)

    earlier = relations[:, PageRelation.EARLIER]
    before = both & (rank[:, :, None] < rank[:, None])
    nearness = before / (rank[:, None] - rank[:, :, None]).clamp(min=1).sqrt()
    return {
        "role": weighted_mean(role_losses + false_heading, role_weights),
        "next": weighted_mean(next_losses, known),
        "type": 2 * weighted_mean(type_losses, typed),
        "order": 2 * weighted_mean(F.softplus(earlier.mT - earlier), nearness),
    }
