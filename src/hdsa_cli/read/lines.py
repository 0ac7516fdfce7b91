"""Joining spans into lines. Where in doubt they stay apart: the page model can join lines, but cannot cut one."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from hdsa_cli.numbering import BULLET
from hdsa_cli.page import Font, Line, Span, union

WORD = re.compile(r"[^\W\d_]{3}|[\u2e80-\u9fff\uac00-\ud7af]")
LEAD_ENDS = tuple(".:—–：")
# Gaps, in ems
WORD_GAP, COLUMN_GAP, LEAD_GAP, BULLET_GAP, STACKED = 0.15, 0.8, 3.0, 3.5, 3.0


def build_lines(spans: list[Span]) -> list[Line]:
    ink: Counter[tuple[Font, int]] = Counter()
    for span in spans:
        ink[span.font, span.color] += len(span.text)
    plain = max(ink, key=ink.__getitem__, default=None)

    lines = []
    drawn = set()
    for row in rows(spans):
        cut = lead_length(row, plain) if len(row) > 1 else 0
        for line in (make_line(row[:cut], lead=True), make_line(row[cut:])) if cut else (make_line(row),):
            place = line.text, round(line.box[0] / 2), round(line.box[1] / 2)
            if place not in drawn:
                drawn.add(place)
                lines.append(line)
    for line, following in pairwise(lines):
        if line.text.endswith(LEAD_ENDS) and is_spaced_lead(line, following):
            line.lead = True
    return lines


def is_spaced_lead(line: Line, following: Line) -> bool:
    """An opening phrase that a wide space has already cut from the rest of its row."""
    em = following.main.size
    return (
        abs(line.main.baseline - following.main.baseline) < 0.1 * em
        and 0 < following.box[0] - line.box[2] < LEAD_GAP * em
        and line.main.font != following.spans[0].font
        and WORD.search(line.text) is not None
    )


def rows(spans: list[Span]) -> Iterator[list[Span]]:
    """Runs of spans that are drawn one after another, side by side."""
    if not spans:
        return
    row, main = spans[:1], spans[0]
    for span in spans[1:]:
        last = row[-1]
        if is_shadow(span, last):
            continue
        if span.attached or adjoins(span, row, main):
            drop_cap = len(last.text) == 1 and last.size > 1.8 * span.size
            if not span.attached and span.x0 - last.x1 > WORD_GAP * span.size and not drop_cap:
                last.text = last.text.rstrip() + " "
            row.append(span)
            if len(span.text) > len(main.text):
                main = span
        else:
            yield row
            row, main = [span], span
    yield row


def is_shadow(span: Span, last: Span) -> bool:
    """Bold and shadows are often faked by drawing the text again, a hair to the side."""
    return (
        abs(span.x0 - last.x0) < 0.12 * span.size
        and abs(span.y0 - last.y0) < 0.12 * span.size
        and span.text.strip() == last.text.strip()
    )


def adjoins(span: Span, row: list[Span], main: Span) -> bool:
    em = min(span.size, main.size)
    if min(span.y1, main.y1) - max(span.y0, main.y0) < 0.3 * em or span.turned or main.turned:
        return False
    last = row[-1]
    gap = (span.x0 - last.x1) / em
    if len(row) == 1 and gap > 0 and BULLET.fullmatch(last.text.strip()):
        return gap < BULLET_GAP and WORD.search(span.text) is not None
    return -STACKED < gap < COLUMN_GAP and span.x0 > row[0].x0 + 0.2 * em


def lead_length(row: list[Span], plain: tuple[Font, int] | None) -> int:
    """How many spans make an opening phrase in a style of its own, which may be a run-in heading."""
    opening = None
    for index, span in enumerate(row):
        if not WORD.search(span.text):
            continue
        is_plain = (span.font, span.color) == plain
        if opening is None:
            if is_plain or span.font.math or span.font.mono:
                return 0
            opening = span
        elif (span.font, span.color) != (opening.font, opening.color):
            cut = index
            while (row[cut - 1].font, row[cut - 1].color) == (span.font, span.color) and cut > 1:
                cut -= 1
            stands_out = opening.font.bold > span.font.bold or opening.font.italic > span.font.italic
            if is_plain or (stands_out and row[cut - 1].text.rstrip().endswith(LEAD_ENDS)):
                return cut
    return 0


def make_line(spans: list[Span], lead: bool = False) -> Line:
    if len(spans) == 1:
        main = spans[0]
        return Line(spans, main.text.strip(), (main.x0, main.y0, main.x1, main.y1), main, lead)
    main = max(spans, key=lambda span: len(span.text.strip()) * span.size)
    x0, y0, x1, y1 = union([(span.x0, span.y0, span.x1, span.y1) for span in spans])
    if not main.turned:
        y0, y1 = main.y0, main.y1
    return Line(spans, "".join([span.text for span in spans]).strip(), (x0, y0, x1, y1), main, lead)
