"""What a page draws besides text: graphics, rules and grounds."""

from typing import Any

import numpy as np

from hdsa_cli.page import IDENTITY, Box, Floats, Graphic, no_boxes, transform
from hdsa_cli.read.frame import Frame

WHITE = 0xFFFFFF
THIN, SMALL, CLUSTER_GAP = 3.0, 14.0, 5.0  # points
# The models see the largest of each, which bounds the time that a plot of countless strokes takes.
MOST_GRAPHICS, MOST_RULES, MOST_GROUNDS, MOST_CUTS = 24, 300, 100, 200


def find_graphics(
    vectors: list[dict[str, Any]], bitmaps: list[Box], frame: Frame
) -> tuple[list[Graphic], Floats, Floats]:
    visible = [vector for vector in vectors if vector["color"] != WHITE and vector["alpha"]]
    if not visible and not bitmaps:
        return [], no_boxes(), no_boxes()
    strokes = on_page([vector["bbox"] for vector in visible], frame)
    width, height = (strokes[:, 2:] - strokes[:, :2]).T
    thin = np.minimum(width, height) <= THIN
    backdrop = (width > 0.7 * frame.width) & (height > 0.7 * frame.height)
    rules = strokes[thin & (np.maximum(width, height) > 2 * THIN)]
    grounds = strokes[~thin & ~backdrop & (width > SMALL) & (height > SMALL / 2)]

    pictures = on_page(bitmaps, frame)
    if len(pictures) > MOST_GRAPHICS:  # one picture, stored in strips
        pictures = np.array([cluster.box for cluster in clusters(pictures)], np.float32)
    graphics = [Graphic(tuple(box), 0) for box in pictures.tolist()] + clusters(strokes[~backdrop])
    graphics = [graphic for graphic in graphics if min(extent(graphic.box)) >= SMALL]
    graphics.sort(key=lambda graphic: -sum(extent(graphic.box)))
    return graphics[:MOST_GRAPHICS], largest(rules, MOST_RULES), largest(grounds, MOST_GROUNDS)


def extent(box: Box) -> tuple[float, float]:
    return box[2] - box[0], box[3] - box[1]


def on_page(boxes: list[Box], frame: Frame) -> Floats:
    if frame.from_file != IDENTITY:
        boxes = [transform(box, frame.from_file) for box in boxes]
    limits = np.array([frame.width, frame.height] * 2)
    return np.clip(np.array(boxes).reshape(-1, 4), 0, limits).astype(np.float32)


def largest(boxes: Floats, count: int) -> Floats:
    if len(boxes) <= count:
        return boxes
    return boxes[np.argsort((boxes[:, :2] - boxes[:, 2:]).sum(1), kind="stable")[:count]]


def clusters(boxes: Floats) -> list[Graphic]:
    """Groups of boxes, parted wherever a clear band runs between them."""
    found = []
    pending = [boxes] if len(boxes) else []
    cuts = 0
    while pending:
        group = pending.pop()
        cuts += len(group) > 1
        parts = len(group) > 1 and cuts <= MOST_CUTS and (split(group, axis=1) or split(group, axis=0))
        if parts:
            pending += parts
        else:
            found.append(Graphic((*group[:, :2].min(0).tolist(), *group[:, 2:].max(0).tolist()), len(group)))
    return found


def split(boxes: Floats, axis: int) -> list[Floats]:
    boxes = boxes[np.argsort(boxes[:, axis], kind="stable")]
    reach = np.maximum.accumulate(boxes[:-1, axis + 2])
    gaps = np.flatnonzero(boxes[1:, axis] - reach > CLUSTER_GAP) + 1
    return np.split(boxes, gaps) if len(gaps) else []
