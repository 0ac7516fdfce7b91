"""What opens a document: a cover, a title block, the printed contents."""

from hdsa_cli.document import Role
from hdsa_cli.train.generate.design import Genre
from hdsa_cli.train.generate.draft import Draft, Writer
from hdsa_cli.train.generate.figures import bitmap
from hdsa_cli.train.generate.ink import Face, block, join, par, pt
from hdsa_cli.train.generate.sections import Sections


class Front(Writer):
    def __init__(self, draft: Draft, sections: Sections) -> None:
        super().__init__(draft)
        self.sections, self.text = sections, sections.text
        dice, design = self.dice, self.design
        self.align = (
            dice.pick("start", "start", "center")
            if design.genre is Genre.PAPER
            else dice.pick("start", "center", "center", "end")
        )
        size = max(design.headings[0].face.size * dice.uniform(1, 1.5), design.em * dice.uniform(1.3, 2.5))
        color = design.accent if design.colorful and dice.chance(0.5) else design.body.color
        self.title_face = Face(design.heading_font, round(size), dice.chance(0.7), color=color, caps=dice.chance(0.1))

    def byline(self, text: str, least: float, most: float, gap: float = 1) -> str:
        """A line near the title, between `least` and `most` times the size of the body."""
        dice, design = self.dice, self.design
        face = design.body.but(
            font=dice.pick(design.body.font, design.heading_font), bold=dice.chance(0.35), italic=dice.chance(0.15)
        )
        face = face.scaled(min(dice.uniform(least, most), 0.85 * self.title_face.size / design.em))
        return self.text.line(text, face, Role.BYLINE, self.align, design.em * gap * dice.uniform(0.6, 1.6))

    def title(self) -> str:
        words = self.sections.words(self.ink.element(Role.TITLE), self.title_face, self.draft.title)
        title = block(
            par(words, self.align, justify=False), self.design.leading, self.design.em * self.dice.uniform(1, 2.5)
        )
        leading = self.title_face.size * self.dice.pick(0.1, 0.2, 0.3, 0.4, 0.9)
        return join(f"set par(leading:{pt(leading)});set text(hyphenate:false)", title)

    def logo(self) -> str:
        return block(f"align({self.align},{bitmap(self.dice.uniform(50, 170), self.dice.uniform(25, 70))})", 10, 14)

    def imprint(self, most: int, gap: float) -> list[str]:
        dice, prose = self.dice, self.prose
        version = f"Version {dice.randint(1, 4)}.{dice.randint(0, 9)}"
        lines = [
            prose.date(),
            version,
            prose.fake.company(),
            prose.affiliation().replace(", ", "\n"),
            prose.phrase(2, 7),
            prose.address(),
        ]
        lines.append("\n".join(prose.name() for _ in dice.times(1, 4)))
        return [self.byline(line, 0.95, 1.7, gap) for line in dice.sample(lines, dice.randint(0, most))]

    def cover(self) -> str:
        dice, design = self.dice, self.design
        parts = [
            self.logo() * dice.chance(0.4),
            self.byline(self.prose.phrase(2, 5), 1, 1.8, 3) * dice.chance(0.4),
            f"v({pt(design.height * dice.uniform(0.02, 0.25))})",
            self.title(),
            self.byline(self.prose.heading(0.5), 1.2, 1.9, 2) * dice.chance(0.5),
            *self.imprint(5, 2.2),
            self.logo() * dice.chance(0.3),
        ]
        cover = f"page(columns:1,header:none,footer:none,{join(*parts)})"
        if not dice.chance(0.35):
            return cover
        notices = [
            self.text.line(
                dice.pick(
                    self.prose.sentences(1, 4), self.prose.affiliation(), f"© {self.prose.year()} {self.prose.name()}"
                ),
                design.small,
                gap=design.em,
            )
            for _ in dice.times(2, 6)
        ]
        again = self.byline(self.draft.title, 1.3, 2.4, 4) * dice.chance(0.5)
        return join(cover, f"page(columns:1,{join(again, *self.imprint(3, 2), 'v(1fr)', *notices)})")

    def series_page(self) -> str:
        """A half title, or other books of the series, before the title page."""
        dice, prose = self.dice, self.prose
        others = [self.byline(f"{prose.heading(0.5)}\n{prose.name()}", 0.9, 1.05) for _ in range(dice.pick(0, 0, 5))]
        name = self.byline(dice.pick(self.draft.title, prose.phrase(3, 6)), 1.1, 1.7, 3)
        return f"page(columns:1,header:none,footer:none,{join('v(30pt)', name, *others)})"

    def spanning(self, *parts: str) -> str:
        whole = block(join(*parts), 0, 1.5 * self.design.em)
        return (
            whole
            if self.design.columns == 1
            else f'place(top,float:true,scope:"parent",clearance:{pt(2 * self.design.em)},{whole})'
        )

    def title_block(self) -> str:
        return self.spanning(self.logo() * self.dice.chance(0.3), self.title(), *self.imprint(2, 1))

    def contents(self, with_authors: bool = False) -> str:
        """Lists the headings written so far."""
        dice, design = self.dice, self.design
        book = design.genre is Genre.BOOK
        depth, step, gap = (
            dice.randint(1, 3) + book,
            dice.pick(0, 1, 1.5) * design.em,
            design.leading + dice.uniform(0, 0.6) * design.em,
        )
        top = design.body.but(bold=dice.chance(0.6), caps=dice.chance(0.15)).scaled(dice.pick(1, 1, 1.15))
        leader, tab = dice.pick('repeat(".")', 'repeat(".")', 'repeat(". ")', "[]"), dice.pick('" "', "h(1.2em)")
        part, part_align = design.emphasis(top).scaled(dice.uniform(1, 1.3)), dice.pick("start", "center")
        entries, page = [], 1
        for level, number, words in self.sections.outline[:70]:
            if book and level == 1 and number:
                entries.append(
                    block(
                        self.text.line(f"{number} {words}", part, Role.CONTENTS, part_align), 1.5 * design.em, design.em
                    )
                )
            elif level <= depth:
                entry, face = self.ink.element(Role.CONTENTS), design.body if level > 1 + book else top
                page += dice.randint(0, 6)
                pieces = [self.ink.text(entry, face, number), self.ink.styled(entry, face, tab)] * bool(number)
                pieces += [
                    self.ink.text(entry, face, words),
                    self.ink.styled(entry, face, f"box(width:1fr,{leader})"),
                    self.ink.text(entry, face, str(page)),
                ]
                inset = f"inset:(left:{pt(step * (level - 1))}),"
                entries.append(
                    block(par("+".join(pieces), justify=False), gap * (1.8 if level == 1 else 1), gap, inset)
                )
                if with_authors and level == 2:
                    entries.append(self.text.line(self.prose.name(), design.body.but(italic=True), Role.CONTENTS))
        heading = self.sections.heading(self.sections.top_depth, "", self.prose.terms["contents"], level=1)
        return join(heading, *entries, "pagebreak(weak:true)" * (design.columns > 1 or dice.chance(0.8)))
