"""Headings, and the tree of sections under them."""

import itertools
from collections.abc import Callable, Iterator

from hdsa_cli.document import Role
from hdsa_cli.train.generate.design import Genre, HeadingStyle
from hdsa_cli.train.generate.draft import Draft, Writer
from hdsa_cli.train.generate.floats import Floats
from hdsa_cli.train.generate.ink import Element, Face, block, hung, join, par, pt
from hdsa_cli.train.generate.numbers import draw_scheme
from hdsa_cli.train.generate.prose import PAPER_TOPICS
from hdsa_cli.train.generate.text import Text


class Sections(Writer):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        dice, genre = self.dice, self.design.genre
        self.text, self.floats = Text(draft), Floats(draft)
        self.scheme = draw_scheme(dice, genre, self.prose.terms["chapter"])
        self.top_depth = int(genre is Genre.BOOK)  # a book's first style is for its parts
        self.outline: list[tuple[int, str, str]] = []  # level, number, words
        self.deepest = self.top_depth + dice.weighted({0: 1, 1: 4, 2: 5, 3: 2.5, 4: 1, 5: 0.4}) + (genre is Genre.BOOK)
        self.most_blocks = dice.pick(1, 2, 2, 3, 4, 6)
        self.long_share = dice.pick(0.03, 0.1, 0.2, 0.45)
        self.budget = dice.randint(10, 38)  # headings
        self.branching = dice.uniform(0.2, 0.55)
        if genre is not Genre.PAPER and dice.chance(0.1):  # long, with little under each heading
            self.budget, self.most_blocks = dice.randint(60, 160), 1
            self.text.most_sentences = 2
        self.subtitle = dice.chance(0.3 if genre is Genre.BOOK else 0.03) * dice.uniform(0.65, 0.9)
        self.stacked = genre is not Genre.PAPER and dice.chance(0.6 if genre is Genre.BOOK else 0.1)
        self.number_scale = dice.pick(0.6, 0.8, 1, 1, 1.6)
        self.careless = genre is Genre.REPORT and dice.chance(0.3)
        self.mix = self.draw_mix()
        self.match_styles_to_numbers()
        self.usual_names: dict[int, list[str]] = {}  # by depth, where every section has the same parts
        self.steps: dict[int, Iterator[str]] = {}  # by depth: numbers that only some of the headings there carry
        if self.design.sketch:
            self.plan_sketch()

    def plan_sketch(self) -> None:
        dice = self.dice
        self.most_blocks, self.text.most_sentences = dice.pick(1, 1, 2), dice.randint(1, 4)
        self.mix[self.band if self.design.banded else self.text.paragraph] *= 2
        self.budget = dice.pick(dice.randint(3, 12), self.budget, self.budget)
        if self.design.genre is not Genre.PAPER and dice.chance(0.3):
            self.usual_names[self.top_depth + dice.pick(1, 1, 2)] = [self.prose.phrase(1, 4) for _ in dice.times(1, 6)]
        if self.design.genre is Genre.REPORT and dice.chance(0.3):
            pattern, share = dice.pick("Step {}:", "Phase {}:", "Goal {}.", "Example {}", "{}."), dice.uniform(0.2, 0.7)
            counter = itertools.count(1)
            self.steps[dice.pick(0, 1, 1)] = (
                pattern.format(next(counter)) if dice.chance(share) else "" for _ in itertools.count()
            )
        self.mix[self.text.loud_passage] = dice.pick(0, 0, 0, 0, 0, 0, 0.5, 3)
        self.mix[self.floats.long_table] = dice.pick(0, 0.8) * (self.design.columns == 1)

    def draw_mix(self) -> dict[Callable[[], str], float]:
        """How often this document has each kind of block."""
        dice, text = self.dice, self.text
        printed = self.design.genre in (Genre.PAPER, Genre.BOOK)
        rates: dict[Callable[[], str], float] = {
            text.items: 0.5 if printed else 2.5,
            text.led_paragraphs: 0.15 if printed else 0.7,
            text.quotation: 0.6 if self.design.genre is Genre.BOOK else 0.1,
            text.loud_sentence: 0.04 if printed else 0.25,
            text.short_lines: 0.05 if printed else 0.4,
            text.labelled: 0.03 if printed else 0.25,
            text.callout: 0.1 if printed else 0.35,
            text.listing: 1.5 * dice.chance(0.15),
            text.numbered_paragraphs: 3 * dice.chance(0.05),
            text.formula: 10 * text.math_rate,
            self.panels: 0.12 * (not printed and self.design.columns == 1),
            lambda: self.floats.placed("figure"): 1,
            lambda: self.floats.placed("table"): 0.55,
        }
        return {self.band if self.design.banded else text.paragraph: 9} | {
            write: rate * dice.pick(0, 0.5, 1, 1, 2.5) for write, rate in rates.items()
        }

    def match_styles_to_numbers(self) -> None:
        """Where numbers tell the levels apart, the styles need not, and may be the body's own."""
        styles = self.design.headings[self.top_depth :]
        for depth in range(1 + self.top_depth, min(len(styles), len(self.scheme.patterns))):
            if self.scheme.patterns[depth] and not styles[depth].run_in and not styles[depth - 1].decoration:
                if self.dice.chance(0.25):
                    styles[depth].face = styles[depth - 1].face
                elif self.dice.chance(0.12):
                    styles[depth].face, styles[depth].decoration = self.design.body, ""
                    styles[depth].above = max(styles[depth].above, self.design.gap + 0.5 * self.design.em)

    def element(self, level: int, number: str, words: str) -> Element:
        self.outline.append((level, number, words))
        return self.ink.element(Role.HEADING, level=level)

    def style(self, depth: int) -> HeadingStyle:
        return self.design.headings[min(depth, len(self.design.headings) - 1)]

    def words(self, element: Element, face: Face, words: str) -> str:
        """A long heading may hold the name of a species or a compound."""
        head, _, tail = words.rpartition(" ")
        if len(words) < 25 or not self.dice.chance(0.2):
            return self.ink.text(element, face, words)
        special = self.ink.text(element, face.but(italic=not face.italic), self.prose.words(1, 2))
        special = self.dice.pick(special, self.text.compound(element, face))
        return f"{self.ink.text(element, face, head + ' ')}+{special}+{self.ink.text(element, face, ' ' + tail)}"

    def space_above(self, style: HeadingStyle, under_heading: bool) -> float:
        if under_heading and self.design.tight_stacks:
            return self.design.leading
        return style.above * (self.dice.uniform(0.7, 1.6) if self.careless else 1)

    def heading(self, depth: int, number: str, words: str, level: int = 0, under_heading: bool = False) -> str:
        """With a `level` of 1 it heads front or back matter."""
        dice, style = self.dice, self.design.outer_heading if level == 1 else self.style(depth)
        element, face = self.element(level or depth + 1, number, words), style.face
        if self.careless and dice.chance(0.1):
            face = face.but(size=face.size + dice.pick(-0.5, 0.5, 1))
        text = self.words(element, face, words + style.ending)
        if number and self.stacked and depth <= self.top_depth:
            above = par(self.ink.text(element, face.scaled(self.number_scale), number.rstrip(".:– ")), style.align)
            content = join(block(above, 0, face.size * dice.uniform(0.4, 1.2)), par(text, style.align, justify=False))
        elif number and style.tab and style.align == "start":
            width = face.size * (0.62 * len(number) - 0.3 * number.count(".") + style.tab)
            content = hung(self.ink.text(element, face.but(underline=False), number), text, width, justify=False)
        else:
            content = par(
                f"{self.ink.text(element, face, number + ' ')}+{text}" if number else text, style.align, justify=False
            )
        if self.subtitle and depth == self.top_depth and level != 1 and dice.chance(0.6):
            lighter = face.but(size=max(self.design.em, round(face.size * self.subtitle)), bold=False, caps=False)
            subtitle = par(self.ink.text(element, lighter, self.prose.phrase(3, 10)), style.align, justify=False)
            content = join(content, block(subtitle, 0.6 * face.size, 0))
        content = join(
            f"set text(hyphenate:false);set par(leading:{pt(min(self.design.leading, 0.3 * face.size))})", content
        )
        if style.in_margin:
            side = self.design.side
            return block(
                f"place(dx:{pt(-side)},block(width:{pt(side - 12)},{content}))",
                style.above + face.size,
                0,
                "sticky:true,",
            )
        return block(
            f"pad(left:{pt(style.indent)},{content})",
            self.space_above(style, under_heading),
            style.below,
            "sticky:true," + style.decoration,
        )

    def quiet_heading(self, level: int, words: str, face: Face, align: str = "start") -> str:
        """One that is set more modestly than the others of its level."""
        heading = par(self.ink.text(self.element(level, "", words), face, words), align)
        return block(heading, self.design.space + 2, self.design.leading, "sticky:true,")

    def blocks(self, least: int = 1) -> list[str]:
        count = self.dice.randint(least, max(least, self.most_blocks))
        return [self.dice.weighted(self.mix)() for _ in range(count)]

    def section(
        self, depth: int, number: str, words: str, branching: float = 0.45, under_heading: bool = False, level: int = 0
    ) -> str:
        dice, style = self.dice, self.style(depth)
        self.budget -= 1
        if not number and depth in self.steps:
            number = next(self.steps[depth])
        has_children = depth < self.deepest and self.budget > 0 and dice.chance(branching)
        if style.run_in:
            text = f"{number} {words}".strip().rstrip(".?") + style.run_in
            opening = self.words(self.element(depth + 1, number, words), style.face, text)
            parts = [
                block(
                    self.text.paragraph(first=not style.indent, opening=opening),
                    self.space_above(style, under_heading),
                    self.design.gap,
                ),
                *self.blocks(0)[1:],
            ]
        else:
            parts = [self.heading(depth, number, words, level, under_heading)]
            if style.in_margin or not has_children or dice.chance(0.5):
                opens_with_prose = style.in_margin or (
                    not self.design.banded and dice.chance(0.92 if self.design.genre is Genre.PAPER else 0.75)
                )
                parts += [self.text.paragraph(first=True), *self.blocks(0)] if opens_with_prose else self.blocks()
        return join(
            *parts, self.subsections(depth + 1, number, len(parts) == 1 and not style.run_in) if has_children else ""
        )

    def subsections(self, depth: int, above: str, under_heading: bool = False) -> str:
        dice, paper = self.dice, self.design.genre is Genre.PAPER
        # Some authors skip a style, or number one run of sections as they please.
        skips = depth < self.deepest and not paper and dice.chance(0.05)
        own = dice.pick("{}.", "Step {}:", "{})") if not paper and dice.chance(0.07) else ""
        parts = []
        for index in dice.times(dice.pick(1, 2, 2, 2), 6 if depth <= self.top_depth + 1 else 4):
            number = self.scheme.number(depth + skips - self.top_depth, index + 1, above) or own.format(index + 1)
            usual = paper and self.prose.english and dice.chance(0.25)
            words = dice.choice(PAPER_TOPICS) if usual else self.prose.heading(self.long_share)
            words = dict(enumerate(self.usual_names.get(depth, []))).get(index, words)
            parts.append(self.section(depth + skips, number, words, self.branching, under_heading and not index))
        return join(*parts)

    def band(self) -> str:
        """Two even columns on a page of one, so that the text is read band by band."""
        design = self.design
        body = join(*(self.text.paragraph(first=not index, face=design.body) for index in self.dice.times(1, 3)))
        width = (design.column_width - design.gutter) / 2
        height = f"measure(block(width:{pt(width)},body)).height/2+{pt(design.em + design.leading)}"
        return block(
            f"context {{let body={body};block(height:{height},breakable:false,columns(2,body))}}",
            design.space,
            design.space,
        )

    def panels(self, depth: int = 0) -> str:
        """Text and pictures side by side, with headings of this depth if there is one."""
        dice, design = self.dice, self.design
        count, gutter = dice.pick(2, 2, 3) if design.column_width > 420 else 2, dice.uniform(14, 36)
        width = (design.column_width - gutter * (count - 1)) / count
        cells = []
        for _ in range(count):
            if dice.chance(0.3):
                cells.append(join(self.floats.figures.figure(width), self.floats.caption("figure") * dice.chance(0.4)))
            else:
                heading = self.heading(depth, "", self.prose.phrase(1, 3)) if depth else ""
                text = (
                    self.text.items(design.body)
                    if dice.chance(0.3)
                    else self.text.line(self.prose.sentences(1, 3), design.body)
                )
                figure = self.text.line(self.prose.figure(3), design.emphasis(design.body).scaled(2)) * dice.chance(0.1)
                cells.append(join(figure, heading, text))
        grid = f"grid(columns:(1fr,)*{count},column-gutter:{pt(gutter)},{','.join(cells)})"
        return block(grid, design.space + 4, design.space + 4, "breakable:false,")
