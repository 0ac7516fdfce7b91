"""Setting a generated document, and reading its labels back from the colours of its text."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pymupdf
import typst

from hdsa_cli.document import Role
from hdsa_cli.page import Box, Page, Span, union
from hdsa_cli.read import read_page
from hdsa_cli.train.generate.compose import Composer
from hdsa_cli.train.generate.draft import Draft
from hdsa_cli.train.generate.ink import Element
from hdsa_cli.train.generate.library import Library
from hdsa_cli.train.generate.wrap import wrap_text
from hdsa_cli.train.sample import Label, Sample, either, rank_in_order

FIGURE, FURNITURE = either(Role.FIGURE), either(Role.FURNITURE)


@cache
def load_fonts(folders: tuple[Path, ...]) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=list(folders))


def typeset(draft: Draft, font_folders: Iterable[Path]) -> pymupdf.Document:
    source = Composer(draft).source().encode()
    return pymupdf.open(stream=typst.compile(source, font_paths=load_fonts(tuple(font_folders)), pdf_tags=False))


def generate(seed: int, library: Library, font_folders: Iterable[Path], sketch: bool = False) -> Sample:
    draft = Draft(seed, library, sketch)
    pdf = typeset(draft, font_folders)
    meanings = {color: meaning for meaning, color in draft.ink.colors.items()}
    # Some publishers' fonts reveal neither weight nor slant.
    anonymous = draft.dice.chance(0.12)
    sample = Sample()
    for source in pdf.pages():
        key = ColorKey(meanings, anonymous)
        page = read_page(source, key.decode)
        labels = key.label(page)
        wrap_text(page, labels, draft.dice)
        sample.pages.append(page)
        sample.labels.append(labels)
    return sample


@dataclass(frozen=True)
class Origin:
    element: Element
    drawn: int  # its place in the page's drawing order, which for Typst is the reading order


class ColorKey:
    """Labels one page."""

    def __init__(self, meanings: dict[int, tuple[Element, int | None]], anonymous: bool) -> None:
        self.meanings, self.anonymous = meanings, anonymous
        self.origins: dict[int, Origin] = {}  # by the identity of a span
        self.figures: dict[Element, list[Span]] = {}

    def decode(self, spans: list[Span]) -> None:
        for drawn, span in enumerate(spans):
            element, color = self.meanings.get(span.color, (Element(-1, FURNITURE), 0))
            self.origins[id(span)] = Origin(element, drawn)
            if color is None:
                self.figures.setdefault(element, []).append(span)
                continue
            span.color = color
            if self.anonymous:
                span.font = span.font._replace(name=span.font.name[::-1], bold=False, italic=False)
        corners = {id(span) for corners in self.figures.values() for span in corners}
        spans[:] = [span for span in spans if id(span) not in corners]

    def label(self, page: Page) -> list[Label]:
        origins = [self.line_origin(line.spans) for line in page.lines]
        origins += [self.graphic_origin(graphic.box) for graphic in page.graphics]
        labels = [Label(o.element.roles, o.element.id, o.element.group, level=o.element.level) for o in origins]
        starts: dict[Element, int] = {}
        for origin in origins:
            starts.setdefault(origin.element, origin.drawn)
        read = [(origin, label) for origin, label in zip(origins, labels, strict=True) if label.roles != FURNITURE]
        read.sort(key=lambda pair: (pair[0].element.late, starts[pair[0].element], pair[0].drawn))
        rank_in_order([label for _, label in read])
        return labels

    def line_origin(self, spans: list[Span]) -> Origin:
        shares: Counter[Element] = Counter()
        for span in spans:
            shares[self.origins[id(span)].element] += len(span.text)
        return Origin(shares.most_common(1)[0][0], self.origins[id(spans[0])].drawn)

    def graphic_origin(self, box: Box) -> Origin:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        for corners in self.figures.values():
            x0, y0, x1, y1 = union([(span.x0, span.y0, span.x1, span.y1) for span in corners])
            if x0 <= x <= x1 and y0 <= y <= y1:
                return self.origins[id(corners[0])]
        return Origin(Element(-1, FURNITURE), 0)
