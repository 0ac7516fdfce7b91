"""Laying a table's cells out in rows and columns, by where they stand."""

import numpy as np

from hdsa_cli.page import Box

SPANNING_SHARE = 0.15  # of a column's cells, how many may reach across the gap beside it


def column_edges(boxes: list[Box]) -> list[float]:
    """The places across the table that next to no cell covers."""
    events = sorted([(box[0], 1) for box in boxes] + [(box[2], -1) for box in boxes])
    cover = np.cumsum([change for _, change in events])
    tolerance = int(SPANNING_SHARE * cover.max())
    edges, peak, valley = [], 0, None
    for at, depth in enumerate(cover[:-1].tolist()):
        if valley is not None and (depth > tolerance or cover[valley] == 0):
            edges.append((events[valley][0] + events[valley + 1][0]) / 2)
            peak, valley = 0, None
        peak = max(peak, depth)
        if (depth == 0 or depth <= tolerance < peak) and (valley is None or depth < cover[valley]):
            valley = at
    return edges


def grid(boxes: list[Box], texts: list[str]) -> list[list[str]]:
    """Rows of cell texts, for cells given in reading order."""
    edges = column_edges(boxes)
    rows: list[list[str]] = []
    foot, last_column = -np.inf, 0
    for (x0, y0, x1, y1), text in zip(boxes, texts, strict=True):
        column = int(np.searchsorted(edges, x0 + min(x1 - x0, 12) / 2))
        if y0 > foot - 2 or (column < last_column and rows[-1][column]):
            rows.append([""] * (len(edges) + 1))
            foot = y1
        rows[-1][column] = f"{rows[-1][column]} {text}".strip()
        foot, last_column = max(foot, y1), column
    return rows
