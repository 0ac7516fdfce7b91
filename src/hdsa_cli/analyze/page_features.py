"""The evidence that the page model gets about each line and graphic."""

from math import log1p
from typing import NamedTuple

import numpy as np

from hdsa_cli.analyze.geometry import ABOVE, BELOW, RIGHT, Layout
from hdsa_cli.analyze.network import Inputs, columns, pair_ends, squash
from hdsa_cli.analyze.survey import STYLE_VALUES, Survey, graphic_spot, line_spot, style_of
from hdsa_cli.analyze.wording import describe_texts
from hdsa_cli.numbering import leading_number
from hdsa_cli.page import Floats, Ints, Line, Page

PAGE_OFFSETS = 11  # how many of the pair channels are offsets
LINE_VALUES = 9  # the length of describe_line


class PageFeatures(NamedTuple):
    values: Floats
    codes: Ints
    neighbours: Ints
    places: Floats  # box in ems, log size, style, ground
    line_count: int

    def inputs(self, drawn: Ints | None = None) -> Inputs:
        """`drawn` lists the lines in drawing order, where training wants another one than the file's."""
        own = np.arange(len(self.values))
        drawn = own[: self.line_count] if drawn is None else drawn
        turn, before, after = own + 1000.0 * own, own.copy(), own.copy()  # graphics have no turn
        turn[drawn], before[drawn[1:]], after[drawn[:-1]] = own[: self.line_count], drawn[:-1], drawn[1:]
        x0, y0, x1, y1, size, style, ground = self.places.T
        near = self.neighbours.T
        offsets = [
            (2 * x0, 2 * x0), (x1, x1), (x0 + x1, x0 + x1), (x1 / 2, x0 / 2), (x0 / 2, x1 / 2),
            (2 * y1, 2 * y1), (y1, y0), (y0, y1), (y0 / 10, y0 / 10), (8 * size, 8 * size), (turn / 3, turn / 3),
        ]  # fmt: skip
        ids = [
            (style, style), (ground, ground), (own, own), (near[BELOW], own), (own, near[ABOVE]), (near[RIGHT], own),
            (after, own), (x0 / 10, x0 / 10), (y1 / 10, y1 / 10),
        ]  # fmt: skip
        return Inputs(
            self.values, self.codes, np.column_stack([self.neighbours, before, after]), *pair_ends(offsets, ids)
        )


def describe_line(line: Line) -> tuple[float, ...]:
    """How a line's spans differ among themselves."""
    main, first, last = line.main, line.spans[0], line.spans[-1]
    if first is last:
        font = main.font
        return line.lead, main.turned, 0, 0, font.bold, font.bold, font.bold, font.italic, font.math
    total = bold = italic = math = 0
    for span in line.spans:
        length = len(span.text)
        total += length
        bold += length * span.font.bold
        italic += length * span.font.italic
        math += length * span.font.math
    raised = first.size < 0.85 * main.size and first.baseline < main.baseline
    pieces = log1p(len(line.spans) - 1) / 2
    return (
        line.lead,
        main.turned,
        pieces,
        raised,
        first.font.bold,
        last.font.bold,
        bold / total,
        italic / total,
        math / total,
    )


def page_features(page: Page, index: int, survey: Survey) -> PageFeatures:
    lines, graphics = page.lines, page.graphics
    boxes = page.boxes()
    count, em = len(boxes), survey.em
    texts = [line.text for line in lines] + [""] * len(graphics)
    style_ids = [survey.style_ids[style_of(line)] for line in lines]
    styles = np.array(style_ids + [-1] * len(graphics), np.float32)
    sizes = np.array([line.main.size for line in lines] + [em] * len(graphics), np.float32)
    text_values, codes = describe_texts(texts, [leading_number(text) for text in texts])

    own = np.zeros((count, STYLE_VALUES + LINE_VALUES + 3), np.float32)
    if lines:
        own[: len(lines), :STYLE_VALUES] = survey.style_values[style_ids]
        own[: len(lines), STYLE_VALUES:-3] = [describe_line(line) for line in lines]
    for at, graphic in enumerate(graphics, len(lines)):
        own[at, -3:] = 1, not graphic.strokes, min(log1p(graphic.strokes), 6) / 3

    layout = Layout(boxes, sizes, len(lines))
    x0, y0, x1, y1 = layout.x0, layout.y0, layout.x1, layout.y1
    first_words = (x1 - x0) * np.array(
        [(text.find(" ") + 1 or min(len(text), 10)) / (len(text) or 1) for text in texts]
    )
    grounds, on_ground = layout.enclosed_by(page.grounds)
    repeats = np.array(
        [survey.repeats(spot) for spot in (*map(line_spot, lines), *(graphic_spot(g.box) for g in graphics))]
    )
    typical = np.median(np.repeat(sizes, [len(text) + 1 for text in texts]))
    on_page = columns(
        *(2 * boxes / (page.width, page.height, page.width, page.height) - 1).T,
        squash((x0 + x1 - page.width) / em / 2),
        (x1 - x0) / (x1.max() - x0.min() + 1),
        squash((x1 - x0) / sizes / 20),
        squash((y1 - y0) / em / 6),
        squash((y0 - y0.min()) / em / 2),
        squash((y1.max() - y1) / em / 2),
        squash((x0 - x0.min()) / em / 2),
        squash(8 * (sizes / typical - 1)),
        sizes >= sizes.max(),
        repeats > 0,
        np.minimum(np.log1p(repeats), 2) / 2,
        repeats / survey.page_count,
    )
    alone = survey.page_count == 1
    whole = alone, index == 0 and not alone, 0 < index < 3, page.width > page.height, log1p(count) / 4
    values = np.concatenate(
        [
            text_values,
            own,
            on_page,
            np.broadcast_to(np.array(whole, np.float32), (count, len(whole))),
            layout.among_neighbours(styles),
            layout.in_column(first_words),
            layout.between_rules(page.rules),
            on_ground,
            layout.enclosed_by(boxes[len(lines) :])[1],
        ],
        axis=1,
    )
    places = np.column_stack([boxes / em, columns(np.log(sizes), styles, grounds)])
    return PageFeatures(values, codes, layout.neighbours, places, len(lines))
