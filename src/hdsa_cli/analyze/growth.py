"""Growing a tree chunk by chunk, as DOSA does, from the document model's scores.

Each node hangs from the rightmost branch, so whatever the scores are, the result is a tree in reading order.
"""

from collections.abc import Callable, Iterator

import numpy as np

from hdsa_cli.analyze.network import Model, Outputs, softmax
from hdsa_cli.analyze.relations import DEPTHS, LINK_TYPES, TreeRelation
from hdsa_cli.analyze.sequence import Sequence

CHUNK, LOOK_AHEAD, CONTEXT, RECENT = 48, 16, 32, 8  # members
DEEPEST = 12
TINY = 1e-6


class Tree:
    """Of some members of a sequence, by their indices."""

    def __init__(self) -> None:
        self.branch: list[int] = []  # the rightmost one
        self.paths: dict[int, list[int]] = {}  # from the top down to each node

    def add(self, at: int, level: int) -> None:
        self.paths[at] = self.branch = [*self.branch[: level - 1], at]

    def level(self, at: int) -> int:
        return len(self.paths.get(at, ()))

    def rightmost_branches(self, before: int) -> set[int]:
        """The soft window: the rightmost branch, then the next ones, while there is room."""
        context = set(range(max(0, before - RECENT), before))
        for at in reversed(self.paths):
            if at < before:
                context.update(self.paths[at])
                if len(context) >= CONTEXT:
                    break
        return context


Context = Callable[[Tree, int], set[int]]  # which earlier members the model sees with a chunk that starts here


def chunks(count: int) -> Iterator[range]:
    """The members that are decided at a time. The first chunk needs no context, and has that room too."""
    start = 0
    while start < count:
        stop = start + CHUNK + (0 if start else CONTEXT)
        stop = count if stop + LOOK_AHEAD >= count else stop
        yield range(start, stop)
        start = stop


def window(chunk: range, count: int, context: set[int]) -> list[int]:
    return [*sorted(context), *range(chunk.start, min(count, chunk.stop + LOOK_AHEAD))]


class Scores:
    """The model's answers for one window, by index into the sequence."""

    def __init__(self, seen: list[int], outputs: Outputs) -> None:
        self.seen, self.row = seen, {at: row for row, at in enumerate(seen)}
        self.roles = softmax(outputs.roles)
        pointers = outputs.relations[[TreeRelation.LINK, TreeRelation.SIBLING]]
        self.links, self.siblings = softmax(np.where(np.tri(len(seen), dtype=bool), pointers, -np.inf))
        self.child, self.continues = np.tril(self.links * softmax(outputs.relations[LINK_TYPES], axis=0), -1)
        self.depths = np.log(softmax(outputs.relations[DEPTHS], axis=0) + 0.01)

    def continued(self, at: int) -> int | None:
        chances = self.continues[self.row[at]]
        return self.seen[chances.argmax()] if chances.max() > 0.5 else None

    def level(self, at: int, tree: Tree) -> int:
        """The level with the best parent and predecessor, that also fits the levels given so far."""
        row = self.row[at]
        branch = [self.row.get(other) for other in tree.branch]
        parents = [self.links[row, row], *(0 if other is None else self.child[row, other] for other in branch)]
        siblings = [*(0 if other is None else self.siblings[row, other] for other in branch), self.siblings[row, row]]
        score = np.log(np.array(parents) + TINY) + np.log(np.array(siblings) + TINY)
        earlier = [other for other in self.seen[:row] if other in tree.paths]
        if earlier:
            weights = np.array([(other in tree.branch) + 6 / max(len(earlier), 6) for other in earlier])
            rise = np.array([tree.level(other) for other in earlier]) - np.arange(1, len(score) + 1)[:, None]
            score += self.depths[np.sign(rise) + 1, row, [self.row[other] for other in earlier]] @ weights
        return int(score[:DEEPEST].argmax()) + 1


def scored(
    sequence: Sequence, model: Model, tree: Tree, context: Context = Tree.rightmost_branches
) -> Iterator[tuple[int, Scores]]:
    """Each member with the scores of its window. What the caller adds to `tree` is the next window's context."""
    for chunk in chunks(len(sequence)):
        seen = window(chunk, len(sequence), context(tree, chunk.start))
        scores = Scores(seen, model(sequence.inputs(seen)))
        for at in chunk:
            yield at, scores
