"""Where each object on a page stands: among its neighbours, in its column, and between rules."""

import numpy as np

from hdsa_cli.analyze.network import columns, squash
from hdsa_cli.page import Floats, Ints

FAR = np.float32(1e4)
ABOVE, BELOW, LEFT, RIGHT = range(4)


def nearest(distances: Floats) -> Ints:
    found = distances.argmin(1)
    own = np.arange(len(found))
    return np.where(distances[own, found] < FAR, found, own)


def overlap(low: Floats, high: Floats, other_low: Floats, other_high: Floats) -> Floats:
    return np.minimum(high[:, None], other_high) - np.maximum(low[:, None], other_low)


class Layout:
    def __init__(self, boxes: Floats, sizes: Floats, line_count: int) -> None:
        self.x0, self.y0, self.x1, self.y1 = x0, y0, x1, y1 = np.ascontiguousarray(boxes.T)
        self.sizes = sizes
        self.is_line = np.arange(len(boxes)) < line_count
        # A paragraph's short last line must still find the indented line below it.
        reach = np.maximum(x1, x0 + 4 * sizes)
        self.stacked = overlap(x0, reach, x0, reach) > 0
        self.drop = y0 - y1[:, None]  # from each object's foot to each other's top
        heights = y1 - y0
        under = np.where(self.stacked & (self.drop > -0.4 * np.minimum(sizes[:, None], heights)), self.drop, 2 * FAR)
        level = overlap(y0, y1, y0, y1) > 0.4 * np.minimum(heights[:, None], heights)
        advance = x0 - x1[:, None]
        after = np.where(level & (advance > -sizes[:, None]) & (x0 > x0[:, None]), advance, FAR)
        leftmost = x0 / 100
        self.neighbours = np.column_stack([nearest(d) for d in (under.T + leftmost, under + leftmost, after.T, after)])

    def among_neighbours(self, styles: Floats) -> Floats:
        x0, y0, x1, y1, sizes = self.x0, self.y0, self.x1, self.y1, self.sizes
        own = np.arange(len(x0))
        below = self.neighbours[:, BELOW]
        pitches = ((y1[below] - y1) / sizes)[(below != own) & (styles[below] == styles) & self.is_line]
        usual = np.sort(pitches)[len(pitches) // 3] - 1 if len(pitches) > 2 else 0.25
        values = [np.full(len(own), min(usual, 2))]
        for side, other in enumerate(self.neighbours.T):
            found = other != own
            gap = (y0 - y1[other], y0[other] - y1, x0 - x1[other], x0[other] - x1)[side] / sizes
            values += [found, found & self.is_line[other], found & (styles[other] == styles), found * squash(gap / 2)]
            if side in (ABOVE, BELOW):
                left, right = (x0[other] - x0) / sizes, (x1[other] - x1) / sizes
                values += [found * squash(4 * (gap - usual)), squash(2 * left), squash(right), squash(left + right)]
                values.append(squash(8 * np.log(sizes[other] / sizes)))
                values.append(found * (found[other]) * squash(4 * (gap - gap[other])))
        return columns(*values)

    def in_column(self, first_words: Floats) -> Floats:
        """The room to each side, and whether the next line's first word would have fitted in it."""
        peers = self.stacked & self.is_line & (np.abs(self.sizes[:, None] - self.sizes) < 0.3 * self.sizes)
        np.fill_diagonal(peers, True)
        distance = np.abs(self.drop)
        next_word = first_words[self.neighbours[:, BELOW]]
        values = []
        for ems in (4, 14):
            near = peers & (distance < ems * self.sizes[:, None])
            np.fill_diagonal(near, True)
            before = (self.x0 - np.where(near, self.x0, FAR).min(1)) / self.sizes
            after = (np.where(near, self.x1, -FAR).max(1) - self.x1) / self.sizes
            flush = (near & (np.abs(self.x1[:, None] - self.x1) < 0.6)).sum(1) / near.sum(1)
            values += [squash(before), squash(after), squash(after / 8), squash(before - after), flush]
            values.append(squash(after - next_word / self.sizes))
        return columns(*values)

    def between_rules(self, rules: Floats) -> Floats:
        values = np.zeros((len(self.x0), 8), np.float32)
        is_level = rules[:, 2] - rules[:, 0] > rules[:, 3] - rules[:, 1]
        level, upright = rules[is_level], rules[~is_level]
        if len(level):
            crossing = overlap(self.x0, self.x1, level[:, 0], level[:, 2]) > 0
            offset = (level[:, 1] - (self.y0 + self.y1)[:, None] / 2) / self.sizes[:, None]
            for side, distance in enumerate((-offset, offset)):
                distance = np.where(crossing & (distance > 0), distance, FAR)
                closest, rule = distance.min(1), level[distance.argmin(1)]
                values[:, side] = 1 / (1 + closest / 2)
                values[:, 2 + side] = (closest < FAR) * squash((rule[:, 2] - rule[:, 0] - self.x1 + self.x0) / 40)
            values[:, 4] = np.log1p(crossing.sum(1)) / 3
        if len(upright):
            crossing = overlap(self.y0, self.y1, upright[:, 1], upright[:, 3]) > 0
            for side, distance in enumerate((self.x0[:, None] - upright[:, 0], upright[:, 0] - self.x1[:, None])):
                values[:, 5 + side] = 1 / (1 + np.where(crossing & (distance > -1), distance + 1, FAR).min(1) / 40)
            values[:, 7] = np.log1p(crossing.sum(1)) / 2
        return values

    def enclosed_by(self, areas: Floats) -> tuple[Ints, Floats]:
        """The smallest of these areas around each object, counted from 1, and how the object lies in it."""
        if not len(areas):
            return np.zeros(len(self.x0), np.int64), np.zeros((len(self.x0), 4), np.float32)
        left, top, right, bottom = areas.T
        x, y = (self.x0 + self.x1)[:, None] / 2, (self.y0 + self.y1)[:, None] / 2
        size = (right - left) * (bottom - top)
        around = (
            (left < x)
            & (x < right)
            & (top < y)
            & (y < bottom)
            & (size > ((self.x1 - self.x0) * (self.y1 - self.y0))[:, None])
        )
        smallest, inside = np.where(around, size, np.inf).argmin(1), around.any(1)
        height, width = (bottom - top)[smallest] / self.sizes, (right - left)[smallest] / self.sizes
        values = columns(inside, squash(height / 5), squash(width / 15), squash((self.y0 - top[smallest]) / self.sizes))
        return (smallest + 1) * inside, values * inside[:, None]
