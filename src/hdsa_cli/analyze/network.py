"""What both models take and give. A model sees a set of objects: lines on a page, or blocks in a document."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hdsa_cli.page import Floats, Ints


class Inputs(NamedTuple):
    """One row for each object.

    The model compares every pair by subtracting one's `source` from the other's `target`. The first channels are
    offsets; the rest are ids, of which only equality counts.
    """

    values: Floats  # measurements
    codes: Ints  # characters, words and categories, for the embedding table
    neighbours: Ints  # indices of objects to look at directly; an object without one names itself
    source: Floats
    target: Floats


class Outputs(NamedTuple):
    roles: Floats  # [object, role] logits
    relations: Floats  # [relation, object, object] logits


Model = Callable[[Inputs], Outputs]

ID_STEP = 50  # so that neighbouring ids differ as clearly as distant ones


def columns(*parts: object) -> Floats:
    return np.array(parts, np.float32).T


def pair_ends(offsets: Sequence[tuple[object, object]], ids: Sequence[tuple[object, object]]) -> tuple[Floats, Floats]:
    source, target = (columns(*ends) for ends in zip(*offsets, *ids, strict=True))
    source[:, len(offsets) :] *= ID_STEP
    target[:, len(offsets) :] *= ID_STEP
    return source, target


def squash(values: NDArray[Any]) -> Floats:
    """Into -1..1, with small differences kept sharp."""
    return values / (1 + np.abs(values))


def softmax(logits: Floats, axis: int = -1) -> Floats:
    powers = np.exp(logits - logits.max(axis, keepdims=True))
    return powers / powers.sum(axis, keepdims=True)
