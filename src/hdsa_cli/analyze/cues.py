"""What a whole document says about each of a sequence of regions: by its look, its number and its words."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from itertools import groupby, pairwise

import numpy as np

from hdsa_cli.analyze.network import columns, squash
from hdsa_cli.analyze.regions import ASIDE, Region
from hdsa_cli.analyze.survey import letters, style_of
from hdsa_cli.document import Role
from hdsa_cli.numbering import Digits, Number, leading_number
from hdsa_cli.page import Floats, Ints

NEIGHBOUR_ROLES = (Role.PARAGRAPH, Role.LIST_ITEM, Role.TABLE, Role.CAPTION, Role.BYLINE, Role.CONTENTS)


def ids_of(keys: Iterable[Hashable]) -> Ints:
    """Numbered by first appearance."""
    ids: dict[Hashable, int] = {}
    return np.array([ids.setdefault(key, len(ids)) for key in keys])


def log_count(ids: Ints) -> Floats:
    """How common each one's id is."""
    return (np.minimum(np.log(np.bincount(ids)[ids]), 4) / 2).astype(np.float32)


def last_with(wanted: list[Hashable], offered: list[Hashable], backward: bool = False) -> Ints:
    """For each item, the nearest one before it that offers what it wants, or else itself."""
    found, seen = np.arange(len(wanted)), dict[Hashable, int]()
    for at in range(len(wanted))[:: -1 if backward else 1]:
        found[at] = seen.get(wanted[at], at) if wanted[at] is not None else at
        seen[offered[at]] = at
    return found


class Looks:
    """A look is a style with a pattern of numbering. In a careful document, one look is one level."""

    def __init__(self, regions: list[Region], numbers: list[Number], weights: Floats | None = None) -> None:
        self.weights = np.ones(len(regions), np.float32) if weights is None else weights
        styles = [style_of(max(region.lines[:3], key=lambda line: len(line.text))) for region in regions]
        self.fonts = [font for font, _, _ in styles]
        self.log_sizes = np.log([size for _, size, _ in styles])
        self.colors = ids_of(color for _, _, color in styles)
        self.capitals = np.array([r.text[n.length :].isupper() for r, n in zip(regions, numbers, strict=True)])
        self.run_in = np.array([region.lines[-1].lead for region in regions])
        self.patterns = ids_of((n.digits, len(n.values), n.word, n.punctuation.strip(".")) for n in numbers)
        self.faces = ids_of(zip(styles, self.capitals, self.run_in, strict=True))
        self.ids = ids_of(zip(self.faces, self.patterns, strict=True))
        self.likely = self.weights > 0.55

    def mean(self, values: Floats) -> Floats:
        """Each row of `values` replaced by the mean of its look."""
        totals = np.zeros((self.ids.max() + 1, values.shape[1]), np.float32)
        np.add.at(totals, self.ids, values * self.weights[:, None])
        return (totals / np.bincount(self.ids, self.weights)[:, None])[self.ids].astype(np.float32)

    def nearest_alike(self, backward: bool) -> Ints:
        return last_with(self.ids.tolist(), self.ids.tolist(), backward)

    def larger_sizes(self) -> Floats:
        sizes = np.unique(self.log_sizes[self.likely].round(2))
        return (np.minimum(len(sizes) - np.searchsorted(sizes, self.log_sizes + 0.02), 6) / 3).astype(np.float32)

    def nesting(self) -> Floats:
        """How deep each would lie if every new look opened a level, and every known one went back to its own."""
        depths, branch = [], list[int]()
        for look, likely in zip(self.ids.tolist(), self.likely.tolist(), strict=True):
            depths.append(branch.index(look) if look in branch else min(len(branch), 12))
            if likely:
                branch[depths[-1] :] = [look]
        return np.array(depths, np.float32)

    def usual_opener(self) -> Ints:
        """For each, the other look that most often comes right before its own."""
        before: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for first, second in pairwise(self.ids[self.likely].tolist()):
            before[second][first] += first != second
        usual = {look: counts.most_common(1)[0][0] for look, counts in before.items()}
        return np.array([usual.get(look, -1) for look in self.ids.tolist()])


def number_links(numbers: list[Number]) -> tuple[Ints, Ints, Ints]:
    """For each number, where the one before it stands (2.2 for 2.3), the one after it, and its stem (2 for 2.3)."""

    def as_value(number: Number, step: int) -> Hashable:
        return (number.word, number.digits, *number.values[:-1], number.values[-1] + step) if number.values else None

    def as_letter(number: Number, step: int) -> Hashable:
        is_upper = number.digits in (Digits.UPPER_LETTER, Digits.UPPER_ROMAN)
        return (number.word, is_upper, number.as_letter + step) if number.as_letter and not number.values[1:] else None

    def find(step: int) -> Ints:
        by_value, by_letter = (
            last_with([key(n, step) for n in numbers], [key(n, 0) for n in numbers], backward=step > 0)
            for key in (as_value, as_letter)
        )
        return np.where(by_value != np.arange(len(numbers)), by_value, by_letter)

    return find(-1), find(1), last_with([n.values[:-1] or None for n in numbers], [n.values for n in numbers])


def title_key(text: str) -> str:
    return letters(text[leading_number(text).length :][:60])[:24]


def echoes(texts: list[str], regions: list[Region]) -> Floats:
    """Where else each text is printed: how far indented in the contents, in a running head, or among these texts."""
    indents: dict[str, float] = {}
    for _, on_page in groupby((r for r in regions if r.role is Role.CONTENTS), lambda region: region.page):
        entries = list(on_page)
        edge = min(entry.box[0] for entry in entries)
        indents |= {title_key(entry.text): entry.box[0] - edge for entry in entries}
    running = set(map(title_key, {region.text for region in regions if region.role is Role.FURNITURE}))
    keys = [title_key(text) for text in texts]
    return columns(
        squash(np.array([indents.get(key, 0) for key in keys]) / 20),
        [key in indents for key in keys],
        np.full(len(keys), bool(indents)),
        [key in running for key in keys],
        log_count(ids_of(keys)),
    )


def surroundings(regions: list[Region], members: list[int]) -> Floats:
    """What lies between each member and the next, and what stands right before and after it."""
    read = np.array([region.role not in ASIDE for region in regions])
    read[members] = True
    body = [region for region, is_read in zip(regions, read, strict=True) if is_read]
    at = (read.cumsum() - 1)[members]
    lines = np.cumsum([0] + [len(region.lines) for region in body])
    headings = np.cumsum([0] + [region.role in (Role.HEADING, Role.TITLE) for region in body])
    values: list[object] = []
    for step, start, stop in ((-1, np.append(0, at[:-1] + 1), at), (1, at + 1, np.append(at[1:], len(body)))):
        others = [body[index] for index in np.clip(at + step, 0, len(body) - 1).tolist()]
        values += [
            np.minimum(np.log1p(lines[stop] - lines[start]), 6) / 3,
            headings[stop] > headings[start],
            [other.page != regions[member].page for other, member in zip(others, members, strict=True)],
            [other.heading_chance for other in others],
            [min(len(other.lines), 8) / 8 for other in others],
            *([other.role is role for other in others] for role in NEIGHBOUR_ROLES),
        ]
    return columns(*values)
