"""Whole documents of each genre, as Typst source."""

from collections.abc import Callable

from hdsa_cli.document import Role
from hdsa_cli.train.generate.design import Genre
from hdsa_cli.train.generate.draft import Draft, Writer
from hdsa_cli.train.generate.front import Front
from hdsa_cli.train.generate.furniture import Furniture
from hdsa_cli.train.generate.ink import block, join, par, pt
from hdsa_cli.train.generate.numbers import format_number
from hdsa_cli.train.generate.paper import PaperOpening
from hdsa_cli.train.generate.prose import CLOSING_SECTIONS, DECLARATIONS, OPENING_SECTIONS, PAPER_SECTIONS
from hdsa_cli.train.generate.sections import Sections


class Composer(Writer):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        self.sections = Sections(draft)
        self.text = self.sections.text
        self.front = Front(draft, self.sections)
        self.furniture = Furniture(draft)

    def source(self) -> str:
        write = {Genre.PAPER: self.paper, Genre.BOOK: self.book, Genre.SLIDES: self.slides}.get(
            self.design.genre, self.report
        )
        running = self.furniture.page_rule(self.prose.phrase(2, 5), bare_first=self.dice.chance(0.4))
        return "#" + join(*self.rules(), *self.furniture.stamps(), running, *write())

    def rules(self) -> list[str]:
        dice, design = self.dice, self.design
        margins = f"left:{pt(design.margin + design.side)},right:{pt(design.margin)},"
        margins += f"top:{pt(design.top)},bottom:{pt(design.bottom)}"
        font = f'font:"{design.body.font}",size:{pt(design.em)}'
        costs = ",costs:(widow:0%,orphan:0%)" * dice.chance(0.5)
        return [
            f"set page(width:{design.width}pt,height:{design.height}pt,margin:({margins}),columns:{design.columns})",
            f"set page(header-ascent:{dice.randint(18, 45)}%,footer-descent:{dice.randint(18, 45)}%)",
            f"set columns(gutter:{pt(design.gutter)})",
            f'set text({font},lang:"{self.prose.language}",overhang:false{costs})',
            f"set text(top-edge:0.8em,bottom-edge:-0.2em,hyphenate:{str(design.hyphenate).lower()})",
            f"set par(leading:{pt(design.leading)},spacing:{pt(design.gap)},justify:{str(design.justify).lower()})",
            f"set footnote.entry(gap:{dice.randint(2, 5)}pt{',separator:none' * dice.chance(0.3)})",
            "show footnote.entry: it=>{set par(leading:2pt);it.note.body}",
        ]

    def usual(self, names: list[str]) -> str:
        return self.dice.choice(names) if self.prose.english else self.prose.phrase(1, 2)

    def references(self, depth: int, level: int = 0, most: int = 22) -> str:
        heading = self.sections.heading(depth, "", self.prose.terms["references"], level)
        return join(heading, self.text.references(self.dice.randint(4, most)))

    def paper(self) -> list[str]:
        dice, sections = self.dice, self.sections
        parts = [PaperOpening(self.draft, self.front).write()]
        topical = dice.chance(0.25)
        plan = [names for at, names in enumerate(PAPER_SECTIONS) if at == 0 or dice.chance(0.88)]
        if dice.chance(0.1):  # some journals print no heading over the introduction
            parts += sections.blocks(2)
            plan = plan[1:]
        for index, names in enumerate(plan):
            words = self.prose.heading(sections.long_share) if topical and index else self.usual(names)
            sections.budget = max(sections.budget, 3)
            branching = 0.85 if names in PAPER_SECTIONS[1:3] else 0.3 if index else 0.1
            parts.append(sections.section(0, sections.scheme.number(0, index + 1, ""), words, branching))
        back = [self.declarations(), self.references(0, most=6 if self.design.sketch else 30)]
        return parts + back[:: dice.pick(1, 1, -1)]

    def declarations(self) -> str:
        """A paper's closing statements, under full headings, under smaller ones of the same level, or after leads."""
        dice, design = self.dice, self.design
        form, face = dice.pick("full", "full", "small", "small", "lead"), dice.pick(design.body, design.small)
        label, parts = design.emphasis(face), []
        for _ in dice.times(0, 5):
            words = self.usual(DECLARATIONS)
            if form == "full":
                parts.append(self.sections.heading(0, "", words))
            elif form == "small":
                parts.append(self.sections.quiet_heading(1, words, label))
            element = self.ink.element(Role.PARAGRAPH)
            lead = self.ink.text(element, label, words + self.text.lead_end) + "+" if form == "lead" else ""
            parts.append(
                block(par(lead + self.text.inline(element, face, dice.randint(1, 3))), design.leading, design.space)
            )
        return join(*parts)

    def notices(self, level: int, names: list[str], most: int) -> list[str]:
        """Short statements whose headings follow no style of the outline. They head nothing that comes after."""
        dice, design = self.dice, self.design
        if not (design.sketch and dice.chance(0.3)):
            return []
        face, align = design.emphasis(design.body).scaled(dice.pick(1, 1, 1.1, 1.25)), dice.pick("start", "center")
        parts = []
        for _ in dice.times(1, most):
            parts += [self.sections.quiet_heading(level, self.usual(names), face, align), self.text.paragraph(True)]
        return parts

    def report(self) -> list[str]:
        dice, sections = self.dice, self.sections
        page_break = "pagebreak(weak:true)" * dice.chance(0.25)
        names = []  # of a few sections that come again and again, each at the top of a page like a running head
        if self.design.sketch and dice.chance(0.2):
            page_break, names = "pagebreak(weak:true)", [self.prose.phrase(1, 3) for _ in dice.times(1, 4)]
        has_cover = self.design.genre is Genre.REPORT and dice.chance(0.6)
        body = self.notices(1, OPENING_SECTIONS, most=3)
        body += [
            sections.section(0, "", self.usual(OPENING_SECTIONS), 0.1, level=1) for _ in range(dice.pick(0, 0, 1, 2))
        ]
        index = 0
        while index < 2 or (sections.budget > 0 and index < 14):
            index += 1
            words = (
                self.usual(PAPER_SECTIONS[0])
                if index == 1 and dice.chance(0.4)
                else self.prose.heading(sections.long_share)
            )
            words = dice.choice(names) if names else words
            body += [page_break, sections.section(0, sections.scheme.number(0, index, ""), words, 0.6)]
            if self.design.genre is Genre.LEAFLET and self.design.columns == 1:
                body.append(sections.panels(1))
        if dice.chance(0.3):
            body.append(
                self.references(0, 1, most=10)
                if dice.chance(0.5)
                else sections.section(0, "", self.usual(CLOSING_SECTIONS), 0, level=1)
            )
        pattern = f"{self.prose.terms['appendix']} {dice.pick('A', 'A', '1', 'I')}{dice.pick(':', '.', ' –', '')}"
        for index in range(dice.pick(0, 0, 0, 1, 2, 3)):
            sections.budget = 2
            body += [
                "pagebreak(weak:true)",
                sections.section(0, format_number(pattern, index + 1), self.prose.heading(), 0.4, level=1),
            ]
        contents = self.front.contents() if dice.chance(0.65 if has_cover else 0.12) else ""
        if has_cover:
            return [self.front.cover(), contents, *body]
        return [self.front.title_block(), *(sections.blocks(0) if not contents else []), contents, *body]

    def book(self) -> list[str]:
        dice, design, sections = self.dice, self.design, self.sections
        has_parts, edited, has_notes = dice.chance(0.45), dice.chance(0.4), dice.chance(0.35)
        drop = f"v({pt(design.height * dice.uniform(0, 0.14))})"
        part_word = self.prose.terms["part"]
        part_pattern = f"{dice.pick(part_word, part_word.upper())} {dice.pick('I', 'I', '1')}{dice.pick('', ':', '.')}"
        author_face = (
            dice.pick(design.body, design.emphasis(design.body))
            .but(caps=dice.chance(0.15))
            .scaled(dice.uniform(1, 1.35))
        )
        authors = dice.pick("{}", "{}", "{}*", "by {}")
        if edited:
            sections.style(1).below = design.em * dice.uniform(1, 3)

        def chapter(number: str, words: str, level: int) -> list[str]:
            opening = [
                self.furniture.page_rule(words, bare_first=True),
                drop,
                sections.heading(1, number, words, level),
            ]
            if edited and level > 1:
                names = authors.format(" and ".join(self.prose.name() for _ in range(dice.pick(1, 1, 2))))
                opening.append(self.text.line(names, author_face, Role.BYLINE, sections.style(1).align, 3 * design.em))
            return opening

        body = []
        for _ in range(dice.pick(0, 1, 1, 2, 3)):
            body += [*chapter("", self.usual(OPENING_SECTIONS), 1), self.text.paragraph(first=True)]
        per_part, chapters = dice.randint(1, 3), dice.randint(2, 5)
        for index in range(chapters):
            if has_parts and index % per_part == 0:
                part = sections.heading(0, format_number(part_pattern, index // per_part + 1), self.prose.heading())
                body.append(f"page(columns:1,header:none,footer:none,{join(drop, 'v(40pt)', part)})")
            number = sections.scheme.number(0, index + 1, "")
            sections.budget = dice.randint(2, 9)
            body += [*chapter(number, self.prose.heading(0.4), 2), *(sections.blocks() if dice.chance(0.5) else [])]
            body += self.notices(3, [self.prose.terms["abstract"]], most=1) if edited else []
            body.append(sections.subsections(2, number) if dice.chance(0.9) else self.text.paragraph())
            body += [self.references(2, most=8)] if has_notes else []
        for index in range(dice.pick(0, 0, 0, 2)):
            number = format_number(f"{self.prose.terms['appendix']} A", index + 1)
            body += [*chapter(number, self.prose.heading(), 1), *sections.blocks()]
        if dice.chance(0.4):
            body += [
                *chapter("", self.usual(CLOSING_SECTIONS), 1),
                self.index() if dice.chance(0.5) else self.text.references(12),
            ]
        contents = self.front.contents(edited) if dice.chance(0.75) else ""
        return [self.front.series_page() * dice.chance(0.3), self.front.cover() * dice.chance(0.85), contents, *body]

    def index(self) -> str:
        dice, face = self.dice, self.design.small
        terms = sorted((self.prose.words(1, 4) for _ in dice.times(30, 80)), key=str.lower)
        pages = [", ".join(str(dice.randint(1, 300)) for _ in dice.times(1, 7)) for _ in terms]
        entries = [
            self.ink.text(self.ink.element(Role.CONTENTS), face, f"{term} {at}")
            for term, at in zip(terms, pages, strict=True)
        ]
        entries = [block(par(entry, hanging=face.size, justify=False), 2, 2) for entry in entries]
        entries.insert(len(entries) // 2, "colbreak()")
        return f"columns(2,{join('set par(leading:2pt)', *entries)})"

    def slides(self) -> list[str]:
        dice, sections, body = self.dice, self.sections, self.design.body
        style = sections.style(0)
        style.face, style.below = style.face.but(size=round(body.size * dice.uniform(1.3, 2.2))), 1.5 * body.size
        kicker = self.text.line(
            self.prose.phrase(1, 3), self.design.emphasis(self.design.small), Role.FURNITURE
        ) * dice.chance(0.25)
        contents: list[Callable[[], str]] = [self.text.items, self.text.items, sections.panels]
        contents += [lambda: sections.panels(1), lambda: sections.floats.placed(dice.pick("table", "figure"))]
        parts = [self.front.cover()]
        for _ in dice.times(3, 7):
            parts += ["pagebreak(weak:true)", kicker, sections.heading(0, "", self.prose.heading(0.45))]
            parts.append(dice.choice(contents)())
        return parts
