"""What the document model reads: two sequences of regions, the outline and the flow."""

from itertools import groupby

import numpy as np

from hdsa_cli.analyze.cues import Looks, echoes, ids_of, log_count, number_links, surroundings, title_key
from hdsa_cli.analyze.network import Inputs, columns, pair_ends, squash
from hdsa_cli.analyze.regions import CANDIDATE, Region
from hdsa_cli.analyze.tables import column_edges
from hdsa_cli.analyze.wording import describe_texts
from hdsa_cli.document import Role
from hdsa_cli.numbering import leading_number

TREE_OFFSETS = 16  # how many of the pair channels are offsets
FLOWING = (Role.PARAGRAPH, Role.LIST_ITEM, Role.CODE)


def outline_members(regions: list[Region]) -> list[int]:
    return [at for at, region in enumerate(regions) if region.lines and region.heading_chance > CANDIDATE]


def flow_members(regions: list[Region]) -> list[int]:
    """List items, and the running text and tables next to each page break."""
    members = set()
    for _, group in groupby(range(len(regions)), lambda at: regions[at].page):
        on_page = list(group)
        texts = [at for at in on_page if regions[at].role in FLOWING]
        tables = [at for at in on_page if regions[at].cells]
        members |= {*texts[:2], *texts[-2:], *tables[:1], *tables[-1:]}
        members |= {at for at in texts if regions[at].role is Role.LIST_ITEM}
    return sorted(members)


class Sequence:
    """Some of a document's regions, each described with what the whole document says about it."""

    def __init__(self, regions: list[Region], members: list[int], is_outline: bool) -> None:
        self.members = members
        chosen = [regions[at] for at in members]
        own = np.arange(len(chosen))
        texts = [region.text for region in chosen]
        column_counts = np.array([len(column_edges([c.box for c in r.cells])) + 1 if r.cells else 0 for r in chosen])
        widths = np.array([region.box[2] - region.box[0] for region in chosen])
        numbers = [leading_number(text) for text in texts]
        heading = np.array([region.heading_chance for region in chosen], np.float32).clip(0.01, 0.99)
        looks = Looks(chosen, numbers, weights=heading + 0.05 if is_outline else None)
        depths, alike_before, alike_after = looks.nesting(), looks.nearest_alike(False), looks.nearest_alike(True)
        previous, following, stems = number_links(numbers)
        echoed = echoes(texts, regions if is_outline else [])
        reach = np.log1p(np.maximum(own - alike_before, alike_after - own)) / 2

        own_use = columns(
            heading, depths / 3, reach, previous != own, following != own, stems != own,
            np.isin(own, stems[stems != own]), [number.values[-1:] == (1,) for number in numbers],
            np.log([len(region.lines) for region in chosen]) / 2, np.log1p([len(text) for text in texts]) / 4,
            *echoed.T, *surroundings(regions, members).T,
        )  # fmt: skip
        look_use = looks.mean(own_use)
        standing = columns(
            np.log(heading / (1 - heading)) / 3, looks.capitals, looks.run_in, looks.larger_sizes(),
            log_count(looks.ids), log_count(looks.faces), squash(own / 5), squash(own[::-1] / 5),
            np.full(len(own), is_outline), np.log1p(column_counts), widths / 400,
            [min(region.box[3] - region.box[1], 600) / 300 for region in chosen],
        )  # fmt: skip
        text_values, self.codes = describe_texts(texts, numbers)
        from_pages = [np.concatenate([*region.ends, region.chances]) for region in chosen]
        self.values = np.concatenate([from_pages, text_values, own_use, look_use, standing], axis=1, dtype=np.float16)

        before, after = np.maximum(own - 1, 0), np.minimum(own + 1, own[-1])
        self.neighbours = np.column_stack([before, after, alike_before, alike_after, previous, stems])
        self.offsets = [
            own / 4, np.array([region.page / 2 for region in chosen]), 2 * heading, 12 * looks.log_sizes,
            np.array([font.bold for font in looks.fonts]), np.array([font.italic for font in looks.fonts]),
            looks.capitals, looks.run_in, np.array([region.lines[0].box[0] / 6 for region in chosen]),
            np.array([len(number.values) for number in numbers]), 5 * echoed[:, 0],
            depths, 3 * look_use[:, 1], 3 * look_use[:, 2], column_counts, widths / 30,
        ]  # fmt: skip
        shared = (
            own,
            looks.ids,
            looks.faces,
            looks.patterns,
            ids_of(looks.fonts),
            looks.colors,
            ids_of(map(title_key, texts)),
        )
        self.ids = [(ids, ids) for ids in shared] + [(link, own) for link in (before, alike_before, previous, stems)]
        self.ids.append((looks.usual_opener(), looks.ids))

    def __len__(self) -> int:
        return len(self.members)

    def inputs(self, seen: list[int]) -> Inputs:
        """`seen` are ascending indices into the sequence."""
        at = np.array(seen)
        position = np.minimum(np.searchsorted(at, self.neighbours[at]), len(at) - 1)
        neighbours = np.where(at[position] == self.neighbours[at], position, np.arange(len(at))[:, None])
        offsets = [(column[at], column[at]) for column in self.offsets]
        ends = pair_ends(offsets, [(source[at], target[at]) for source, target in self.ids])
        return Inputs(self.values[at].astype(np.float32), self.codes[at], neighbours, *ends)
