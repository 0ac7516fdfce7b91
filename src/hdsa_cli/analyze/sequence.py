"""The evidence that the document model gets. It reads two sequences of regions: the outline and the flow."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby

import numpy as np

from hdsa_cli.analyze.network import Inputs, columns, pair_ends, squash
from hdsa_cli.analyze.regions import CANDIDATE, Region
from hdsa_cli.analyze.survey import letters, style_of
from hdsa_cli.analyze.wording import describe_texts
from hdsa_cli.document import Role
from hdsa_cli.numbering import Number, leading_number
from hdsa_cli.page import Floats, Ints

TREE_OFFSETS = 13  # how many of the pair channels are offsets
WINDOW, OVERLAP, LOOK_AHEAD = 128, 32, 16
FLOWING = (Role.PARAGRAPH, Role.LIST_ITEM, Role.CODE)
ASIDE = (Role.FURNITURE, Role.FOOTNOTE, Role.FIGURE)


def outline_members(regions: list[Region]) -> list[int]:
    return [at for at, region in enumerate(regions) if region.lines and region.heading_chance > CANDIDATE]


def flow_members(regions: list[Region]) -> list[int]:
    """List items, and the running text next to each page break."""
    members = []
    for _, on_page in groupby(range(len(regions)), lambda at: regions[at].page):
        flowing = [at for at in on_page if regions[at].role in FLOWING]
        members += [at for at in flowing if at in (*flowing[:2], *flowing[-2:]) or regions[at].role is Role.LIST_ITEM]
    return members


def windows(count: int) -> Iterator[tuple[range, range]]:
    """What the model sees at a time, and the part of it that gets decided."""
    start = 0
    while start < count:
        seen = range(max(0, start - OVERLAP), min(count, max(0, start - OVERLAP) + WINDOW))
        decided = range(start, count if seen.stop == count else seen.stop - LOOK_AHEAD)
        yield seen, decided
        start = decided.stop


def ids_of(keys: Iterable[Hashable]) -> Ints:
    """Numbered by first appearance."""
    ids: dict[Hashable, int] = {}
    return np.array([ids.setdefault(key, len(ids)) for key in keys])


def last_with(wanted: list[Hashable], offered: list[Hashable], backward: bool = False) -> Ints:
    """For each item, the nearest one before it that offers what it wants, or else itself."""
    found, seen = np.arange(len(wanted)), dict[Hashable, int]()
    for at in range(len(wanted))[:: -1 if backward else 1]:
        found[at] = seen.get(wanted[at], at) if wanted[at] is not None else at
        seen[offered[at]] = at
    return found


def nesting(looks: Ints, likely: Ints) -> Floats:
    """How deep each look would lie if every new one opened a level, and every known one went back to its own."""
    depths, branch = [], list[int]()
    for look, counts in zip(looks.tolist(), likely.tolist(), strict=True):
        depth = branch.index(look) if look in branch else min(len(branch), 12)
        depths.append(depth)
        if counts:
            branch[depth:] = [look]
    return np.array(depths, np.float32)


def number_links(numbers: list[Number]) -> tuple[Ints, Ints, Ints]:
    """For each number, where the one before it stands (2.2 for 2.3), the one after it, and its stem (2 for 2.3)."""

    def keys(step: int, as_letter: bool) -> list[Hashable]:
        if as_letter:
            return [
                (n.word, n.digits % 2, n.as_letter + step) if n.as_letter and len(n.values) == 1 else None
                for n in numbers
            ]
        return [(n.word, n.digits, *n.values[:-1], n.values[-1] + step) if n.values else None for n in numbers]

    own = np.arange(len(numbers))
    links = []
    for step in (-1, 1):
        by_value, by_letter = (last_with(keys(step, kind), keys(0, kind), backward=step > 0) for kind in (False, True))
        links.append(np.where(by_value != own, by_value, by_letter))
    stems = last_with([n.values[:-1] or None for n in numbers], [n.values for n in numbers])
    return links[0], links[1], stems


def printed_contents(regions: list[Region]) -> dict[str, float]:
    """How far the printed contents indent each entry, by its opening letters."""
    entries = {}
    for _, on_page in groupby((r for r in regions if r.role is Role.CONTENTS), lambda region: region.page):
        listed = list(on_page)
        edge = min(region.box[0] for region in listed)
        entries |= {title_key(region.text): min(region.box[0] - edge, 100) for region in listed}
    return entries


def title_key(text: str) -> str:
    return letters(text[leading_number(text).length :][:60])[:24]


def mean_by(groups: Ints, values: Floats, weights: Floats) -> Floats:
    """Each row of `values` replaced by its group's mean."""
    totals = np.zeros((groups.max() + 1, values.shape[1]), np.float32)
    np.add.at(totals, groups, values * weights[:, None])
    return (totals / np.bincount(groups, weights)[:, None])[groups]


class Sequence:
    """Some of a document's regions, each described with what the whole document says about it."""

    def __init__(self, regions: list[Region], members: list[int], is_outline: bool) -> None:
        self.regions = chosen = [regions[at] for at in members]
        own = np.arange(len(chosen))
        texts = [region.text for region in chosen]
        numbers = [leading_number(text) for text in texts]
        styles = [style_of(max(region.lines[:3], key=lambda line: len(line.text))) for region in chosen]
        chances = np.array([region.chances for region in chosen])
        heading = np.array([region.heading_chance for region in chosen], np.float32)
        capitals = np.array([text[n.length :].isupper() for text, n in zip(texts, numbers, strict=True)])
        run_in = np.array([region.lines[-1].lead for region in chosen])
        patterns = ids_of((n.digits, len(n.values), n.word, n.punctuation.strip(".")) for n in numbers)
        plain_looks = ids_of(zip(styles, capitals, run_in, strict=True))
        looks = ids_of(zip(plain_looks, patterns, strict=True))
        likely = heading > 0.5 if is_outline else np.ones(len(own), bool)
        depths = nesting(looks, likely)
        previous, following, stems = number_links(numbers)
        alike = [last_with(looks.tolist(), looks.tolist(), backward) for backward in (False, True)]

        contents = printed_contents(regions) if is_outline else {}
        keys = [title_key(text) for text in texts]
        listed = np.array([contents.get(key, -1) for key in keys], np.float32)
        running = {title_key(r.text) for r in regions if r.role is Role.FURNITURE} if is_outline else set()
        key_ids = ids_of(keys)
        size = np.log([style[1] for style in styles])
        sizes_above = (np.unique(size[likely].round(2)) > size[:, None] + 0.02).sum(1)
        around = surroundings(regions, members)
        single = columns(
            heading, capitals, run_in, depths / 3, previous != own, following != own, stems != own,
            np.isin(own, stems[stems != own]), listed >= 0, squash(np.maximum(listed, 0) / 20),
            [key in running for key in keys], np.log(np.bincount(key_ids)[key_ids]) / 2,
            np.log([len(region.lines) for region in chosen]) / 2, np.log1p([len(text) for text in texts]) / 4,
            *around.T,
        )  # fmt: skip
        weights = heading + 0.05 if is_outline else np.ones(len(own), np.float32)
        standing = columns(
            np.minimum(np.log(np.bincount(looks)[looks]), 4) / 2, np.minimum(sizes_above, 6) / 3,
            np.minimum(np.log(np.bincount(plain_looks)[plain_looks]), 4) / 2, squash(own / 5), squash(own[::-1] / 5),
            [n.values[-1:] == (1,) for n in numbers], np.full(len(own), is_outline), np.full(len(own), bool(contents)),
            np.log(np.clip(heading, 0.01, 0.99) / np.clip(1 - heading, 0.01, 0.99)) / 3,
        )  # fmt: skip
        text_values, self.codes = describe_texts(texts, numbers)
        ends = np.array([region.ends.ravel() for region in chosen])
        parts = [ends, text_values, chances, single, mean_by(looks, single, weights), standing]
        self.values = np.concatenate(parts, axis=1, dtype=np.float32)
        self.links = np.column_stack([np.maximum(own - 1, 0), np.minimum(own + 1, own[-1]), *alike, previous, stems])
        fonts = [style[0] for style in styles]
        self.offsets = columns(
            own / 4, 12 * size, [f.bold for f in fonts], [f.italic for f in fonts], capitals, run_in,
            [len(n.values) for n in numbers], [r.lines[0].box[0] / 6 for r in chosen], [r.page / 2 for r in chosen],
            mean_by(looks, depths[:, None], weights)[:, 0], depths, np.maximum(listed, 0) / 8, 2 * heading,
        )  # fmt: skip
        self.ids = np.column_stack([own, looks, plain_looks, patterns, ids_of(fonts), ids_of(s[2] for s in styles)])

    def inputs(self, seen: list[int]) -> Inputs:
        """`seen` are ascending indices into the sequence."""
        at = np.array(seen)
        links = self.links[at]
        position = np.minimum(np.searchsorted(at, links), len(at) - 1)
        neighbours = np.where(at[position] == links, position, np.arange(len(at))[:, None])
        ids = [(column, column) for column in self.ids[at].T] + [(links[:, k], at) for k in (0, 2, 4, 5)]
        ends = pair_ends([(column, column) for column in self.offsets[at].T], ids)
        return Inputs(self.values[at], self.codes[at], neighbours, *ends)


def surroundings(regions: list[Region], members: list[int]) -> Floats:
    """What lies between each member and the next, and what stands right before and after it."""
    read = np.array([region.role not in ASIDE for region in regions])
    read[members] = True
    body = [region for region, is_read in zip(regions, read, strict=True) if is_read]
    at = (read.cumsum() - 1)[members]
    lines = np.cumsum([0] + [len(region.lines) for region in body])
    headings = np.cumsum([0] + [region.role in (Role.HEADING, Role.TITLE) for region in body])
    before, after = np.concatenate([[0], at[:-1] + 1]), np.concatenate([at[1:], [len(body)]])
    values: list[object] = [
        np.minimum(np.log1p(lines[at] - lines[before]), 6) / 3, np.minimum(np.log1p(lines[after] - lines[at + 1]), 6) / 3,
        headings[at] > headings[before], headings[after] > headings[at + 1],
    ]  # fmt: skip
    for step in (-1, 1):
        others = [body[min(max(index + step, 0), len(body) - 1)] for index in at.tolist()]
        values.append([other.page != body[index].page for other, index in zip(others, at.tolist(), strict=True)])
        values += [[other.heading_chance for other in others], [min(len(other.lines), 8) / 8 for other in others]]
        values += [
            [other.role is role for other in others]
            for role in (Role.PARAGRAPH, Role.LIST_ITEM, Role.TABLE, Role.BYLINE, Role.CONTENTS)
        ]
    return columns(*values)
