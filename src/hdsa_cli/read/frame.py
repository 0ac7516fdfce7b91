"""The turn and mirroring that make a page read left to right and top to bottom."""

import re
from collections import Counter
from typing import Any, NamedTuple

import pymupdf

from hdsa_cli.page import Matrix

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
LATIN = re.compile("[A-Za-z]")


class Frame(NamedTuple):
    width: float
    height: float
    direction: tuple[int, int]  # of the main text, on the unrotated page
    mirrored: bool
    from_file: Matrix
    to_display: Matrix


def reading_frame(raw_lines: list[dict[str, Any]], source: pymupdf.Page) -> Frame:
    texts = ["".join([span["text"] for span in line["spans"]]) for line in raw_lines]
    votes: Counter[tuple[float, float]] = Counter()
    for line, text in zip(raw_lines, texts, strict=True):
        votes[line["dir"]] += len(text)
    x, y = max(votes, key=votes.__getitem__, default=(1, 0))
    dx, dy = (1 if x > 0 else -1, 0) if abs(x) >= abs(y) else (0, 1 if y > 0 else -1)

    whole = "".join(texts)
    backward = len(RIGHT_TO_LEFT.findall(whole))
    mirrored = backward > 0 and backward > len(LATIN.findall(whole))

    flip = -1 if mirrored else 1
    matrix = pymupdf.Matrix(flip * dx, -dy, flip * dy, dx, 0, 0)
    area = source.rect * source.derotation_matrix * matrix
    matrix.e, matrix.f = -area.x0, -area.y0
    to_display = ~matrix * source.rotation_matrix
    return Frame(area.width, area.height, (dx, dy), mirrored, numbers_of(matrix), numbers_of(to_display))


def numbers_of(matrix: pymupdf.Matrix) -> Matrix:
    return matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f
