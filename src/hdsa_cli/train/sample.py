"""A labelled document, generated or real."""

import pickle
from dataclasses import dataclass, field
from pathlib import Path

from hdsa_cli.document import ROLES, Role
from hdsa_cli.page import Page

UNKNOWN = -1


def either(*roles: Role) -> int:
    """A set of roles as bits. A real file often tells only that a line has one of several."""
    return sum({1 << ROLES.index(role) for role in roles})


ANY_ROLE = either(*ROLES)


@dataclass(slots=True)
class Label:
    """The truth about one line or graphic."""

    roles: int = ANY_ROLE
    element: int = UNKNOWN  # the paragraph, heading or cell that it is part of
    group: int = UNKNOWN  # the table that its cell is part of
    rank: int = UNKNOWN  # its place in the page's reading order; the parts of a figure share one
    level: int = 0  # the depth of a heading or a list item, from 1


@dataclass(slots=True)
class Sample:
    pages: list[Page] = field(default_factory=list)
    labels: list[list[Label]] = field(default_factory=list)  # for each page: its lines, then its graphics
    has_outline: bool = True  # whether the headings and their levels can be trusted

    def save(self, path: Path) -> None:
        partial = path.with_suffix(".part")
        partial.write_bytes(pickle.dumps(self))
        partial.replace(path)

    @staticmethod
    def load(path: Path) -> "Sample":
        return pickle.loads(path.read_bytes())


def rank_in_order(labels: list[Label]) -> None:
    """Number these labels, given in reading order. Neighbouring parts of figures have no order among themselves."""
    figure = either(Role.FIGURE)
    rank, before = -1, 0
    for label in labels:
        rank += not label.roles == before == figure
        label.rank, before = rank, label.roles
