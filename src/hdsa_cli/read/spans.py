"""MuPDF's spans, cleaned and placed in the reading frame."""

import re
from functools import lru_cache
from typing import Any

import pymupdf

from hdsa_cli.page import IDENTITY, Font, Span, transform
from hdsa_cli.read.frame import Frame

# Many fonts state their weight and slant in their name alone.
BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|semib|medi(?!c))|Bd|Blk|Hv|[-.+]S?B(I|It)?\b|Md|(?i:^(cm|sf|ec)(ss)?b)|TB$"
)
ITALIC = re.compile(r"(?i:ital|obli|slant|kursiv)|It\b|[-.+]B?I\b|(?i:^(cm|sf|ec)(bx)?(ti|sl))")
MONO = re.compile(r"(?i)mono(?!type)|courier|consol|typewriter|menlo|nimbusmon|cursor|^(cm|sf|ec|tx|t1x)(sl|i)?tt")
MATH = re.compile(r"(?i)math|symbol|^(cm(mi|sy|ex|bsy)|ms[ab]m|eu[fsr]m|r?[tp]x(mi|sy|ex)|mt(mi|sy|ex)|mt-?extra)")
SUBSET_SUFFIX = re.compile(r"\+\w{1,2}$")
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")

ASCENT, DESCENT = 0.8, 0.2  # in ems: fonts' own figures vary too much to compare lines by
SPACE, MONO_SPACE = 0.27, 0.6
WIDE_BLANK = 1.5  # ems of spaces that part two columns, not two words


@lru_cache(maxsize=4096)
def describe_font(name: str, flags: int) -> Font:
    return Font(
        SUBSET_SUFFIX.sub("", name),
        bold=bool(flags & pymupdf.TEXT_FONT_BOLD or BOLD.search(name)),
        italic=bool(flags & pymupdf.TEXT_FONT_ITALIC or ITALIC.search(name)),
        mono=bool(MONO.search(name)),
        math=bool(MATH.search(name)),
    )


def read_spans(raw_lines: list[dict[str, Any]], frame: Frame) -> list[Span]:
    """The spans that show something, in drawing order. Blank ones become a space on the span before."""
    spans: list[Span] = []
    moved = frame.from_file != IDENTITY
    for line in raw_lines:
        turned = line["dir"][0] * frame.direction[0] + line["dir"][1] * frame.direction[1] < 0.98
        attached = False
        for raw in line["spans"]:
            text, size, box, baseline = raw["text"], raw["size"], raw["bbox"], raw["origin"][1]
            if not text.isprintable():
                text = CONTROL.sub(lambda match: " " if match[0].isspace() else "", text)
            if moved:
                box, baseline = transform(box, frame.from_file), transform(raw["origin"] * 2, frame.from_file)[1]
            x0, y0, x1, y1 = box
            if not text or text.isspace():
                if spans and text and not spans[-1].text.endswith(" "):
                    spans[-1].text += " "
                attached = attached and x1 - x0 < WIDE_BLANK * size
                continue
            font = describe_font(raw["font"], raw["flags"])
            if not turned:
                if size < 2 or (size < 0.3 * (y1 - y0) and not font.math):  # Type 3 fonts choose their own units
                    size = y1 - y0
                y0, y1 = baseline - ASCENT * size, baseline + DESCENT * size
                if text[0] == " " or text[-1] == " ":
                    space = min((MONO_SPACE if font.mono else SPACE) * size, (x1 - x0) / len(text))
                    x0 += space * (len(text) - len(text.lstrip()))
                    x1 -= space * (len(text) - len(text.rstrip()))
            spans.append(Span(text, x0, y0, x1, y1, baseline, max(size, 1.0), font, raw["color"], turned, attached))
            attached = True
    return spans
