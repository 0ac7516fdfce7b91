"""Running text: paragraphs, lists, formulas, listings, and the things that look like headings and are not."""

from hdsa_cli.document import Role
from hdsa_cli.train.generate.design import Genre
from hdsa_cli.train.generate.draft import Draft, Writer
from hdsa_cli.train.generate.ink import Element, Face, block, hung, join, par, pt, rgb
from hdsa_cli.train.generate.numbers import format_number
from hdsa_cli.train.generate.prose import REMARKS, choices

SYMBOLS = choices("x|y|z|n|k|t|f|A|B|P|T|alpha|beta|lambda|mu|sigma|theta|Delta|2|1")
TERMS = choices("{}|{}_{}|{}^{}|{}({})|({} + {})/({} {})|sum_({}=1)^{} {}_i|sqrt({} {})|integral_0^{} {} d {}|{}_{}^{}")


class Text(Writer):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        dice, design = self.dice, self.design
        paper, book = design.genre is Genre.PAPER, design.genre is Genre.BOOK
        self.most_sentences = dice.randint(5, 10) if paper or book else dice.randint(2, 6)
        self.footnote_rate = dice.pick(0.03, 0.1, 0.3) * dice.chance(0.75 if book else 0.12 if paper else 0.3)
        self.math_rate = 0.3 * dice.chance(0.2 if paper or book else 0.04)
        self.compound_rate = dice.pick(0, 0, 0.1, 0.5) * paper
        self.citation = dice.pick("number", "raised", "author") if paper or dice.chance(0.2) else ""
        self.lead_face = design.emphasis(design.body)
        self.lead_end = dice.pick(". ", ": ", ": ", " – ", " ")
        self.link = design.body.but(color=dice.pick(0x0000EE, design.accent), underline=not paper and dice.chance(0.7))
        self.bullets = [dice.pick(*"•••●▪–■➢-"), dice.pick(*"o–◦•▪"), dice.pick(*"▪•-")]
        self.list_indent = design.em * dice.pick(0, 0, 1, 1.6, 2.5)
        self.list_tab = design.em * dice.uniform(1.3, 2.4)
        self.list_gap = dice.pick(design.leading, design.gap, design.leading + 0.3 * design.em)
        self.note_form = dice.pick("raised", "raised", "hung", "plain")
        self.footnotes = dice.pick(0, 0, dice.randint(1, 150))
        self.formulas = 0
        self.labels = [self.prose.phrase(1, 2), dice.choice(REMARKS) if self.prose.english else self.prose.phrase(1, 1)]

    def inline(self, element: Element, face: Face, sentences: int, notes: bool = False) -> str:
        parts = []
        for _ in range(sentences):
            sentence = self.prose.sentence()
            cut = sentence.find(" ", self.dice.randrange(len(sentence))) + 1
            insert = self.insert(element, face) if cut else ""
            pieces = (sentence[:cut], " " + sentence[cut:]) if insert else (sentence,)
            parts.append(f"+{insert}+".join(self.ink.text(element, face, piece) for piece in pieces))
            if notes and self.dice.chance(self.footnote_rate):
                parts[-1] += "+" + self.footnote(element, face)
            elif self.citation == "raised" and self.dice.chance(0.15):
                parts[-1] += "+" + self.raised(element, face, str(self.dice.randint(1, 60)))
        return "+[ ]+".join(parts) if self.prose.space else "+".join(parts)

    def insert(self, element: Element, face: Face) -> str:
        """Something to put in the middle of a sentence, or nothing."""
        dice, prose, ink = self.dice, self.prose, self.ink
        if dice.chance(self.math_rate):
            return ink.styled(element, face, f"${self.expression(dice.randint(1, 3))}$")
        if dice.chance(self.compound_rate):
            return self.compound(element, face)
        if self.citation and dice.chance(0.3):
            cited = (
                f"({prose.fake.last_name()} et al., {prose.year()})"
                if self.citation == "author"
                else f"[{dice.randint(1, 60)}]"
            )
            text = dice.pick(
                cited,
                cited,
                f"(p = {prose.figure(7)})",
                prose.figure(dice.randrange(10)),
                f"({prose.terms['figure']} 2)",
            )
            return ink.text(element, face.but(color=self.link.color) if self.design.colorful else face, text)
        if dice.chance(0.16):
            others = {face.but(italic=True): 5, face.but(bold=True): 2, self.link.but(size=face.size): 2}
            return ink.text(element, dice.weighted(others | {face.but(font=self.design.mono): 0.5}), prose.words(1, 6))
        return ""

    def compound(self, element: Element, face: Face) -> str:
        """Capitals with subscripts, as in chemistry."""
        dice, parts = self.dice, []
        for _ in dice.times(1, 3):
            parts.append(
                self.ink.text(
                    element,
                    face.but(bold=face.bold or dice.chance(0.1)),
                    dice.pick("C", "H", "Na", "[Pt", "(CO)", "IC", "Mg"),
                )
            )
            index = self.ink.text(element, face.scaled(0.65), str(dice.randint(2, 50)))
            parts.append(f"text(baseline:{pt(dice.pick(0.2, 0.2, -0.35) * face.size)},{index})")
        return "+".join(parts)

    def raised(self, element: Element, face: Face, text: str) -> str:
        return f"text(baseline:-{pt(0.35 * face.size)},{self.ink.text(element, face.scaled(0.65), text)})"

    def footnote(self, owner: Element, face: Face) -> str:
        self.footnotes += 1
        number, small = str(self.footnotes), self.design.small
        note = self.ink.element(Role.FOOTNOTE, late=True)
        text = self.ink.text(
            note, small, self.dice.pick(self.prose.citation(), self.prose.sentences(1, 3), self.prose.address())
        )
        if self.note_form == "hung":
            body = hung(self.ink.text(note, small, number), text, 2.2 * small.size)
        else:
            mark = (
                self.raised(note, small, number)
                if self.note_form == "raised"
                else self.ink.text(note, small, number + ".")
            )
            body = par(f"{mark}+[ ]+{text}", indent=self.design.indent)
        return f"{self.raised(owner, face, number)}+footnote(numbering:_=>[],{body})"

    def paragraph(self, first: bool = False, lead: str = "", opening: str = "", face: Face | None = None) -> str:
        """`lead` is emphasised text that belongs to the paragraph; `opening` is the code of a run-in heading."""
        design, element = self.design, self.ink.element(Role.PARAGRAPH)
        content = self.inline(element, face or design.body, self.dice.randint(1, self.most_sentences), notes=not face)
        if lead:
            opening = self.ink.text(element, self.lead_face.but(size=(face or design.body).size), lead + self.lead_end)
        indent = design.indent if design.indent_first or not first else 0
        return block(par(f"{opening}+{content}" if opening else content, indent=indent), design.leading, design.gap)

    def led_paragraphs(self) -> str:
        if self.design.genre is Genre.PAPER or (self.prose.english and self.dice.chance(0.2)):
            return self.paragraph(
                lead=self.dice.choice(REMARKS), face=self.design.body.but(italic=self.dice.chance(0.25))
            )
        return join(*(self.paragraph(first=True, lead=self.prose.phrase(1, 4)) for _ in self.dice.times(1, 4)))

    def line(self, text: str, face: Face, role: Role = Role.PARAGRAPH, align: str = "start", gap: float = 0) -> str:
        content = par(self.ink.text(self.ink.element(role), face, text), align, justify=False)
        return block(content, self.design.leading, gap or self.design.gap)

    def items(self, face: Face | None = None) -> str:
        design = self.design
        introduction = self.line(self.prose.sentence()[:-1] + ":", face or design.body) * self.dice.chance(0.5)
        items = join(*self.list_level(1, face or design.body))
        return join(introduction, block(items, design.gap, max(design.gap, self.list_gap)))

    def list_level(self, level: int, face: Face) -> list[str]:
        dice = self.dice
        pattern = dice.pick("1.", "1.", "1)", "(1)", "a.", "a)", "(a)", "(i)", "i.", "A.") if dice.chance(0.38) else ""
        length, has_leads = dice.pick("phrase", "sentence", "sentence", "long"), dice.chance(0.22)
        ending = dice.pick("", "", ";", ",", ".")
        items = []
        for index in dice.times(2, 7 - level):
            element = self.ink.element(Role.LIST_ITEM, level=level)
            if length == "phrase":
                content = self.ink.text(element, face, dice.pick(self.prose.phrase, self.prose.words)(1, 9) + ending)
            else:
                content = self.inline(element, face, 1 if length == "sentence" else dice.randint(1, 3))
            if has_leads:
                content = (
                    self.ink.text(element, self.lead_face.but(size=face.size), self.prose.phrase() + self.lead_end)
                    + "+"
                    + content
                )
            marker = self.ink.text(
                element, face, format_number(pattern, index + 1) if pattern else self.bullets[level - 1]
            )
            item = hung(marker, content, self.list_tab + 0.3 * face.size * len(pattern[1:]))
            inset = f"inset:(left:{pt(self.list_indent + (level - 1) * self.list_tab)}),"
            items.append(block(item, self.list_gap, self.list_gap, inset))
            if level < 3 and dice.chance(0.1):
                items += self.list_level(level + 1, face)
        return items

    def numbered_paragraphs(self) -> str:
        """Clauses of a law or a standard, whose numbers look like those of headings."""
        prefix = self.dice.pick(
            "", f"{self.dice.randint(1, 9)}.", f"{self.dice.randint(1, 9)}.{self.dice.randint(1, 5)}."
        )
        start, body, clauses = self.dice.randint(1, 1 if prefix else 60), self.design.body, []
        for index in self.dice.times(2, 5):
            element = self.ink.element(Role.LIST_ITEM, level=1)
            number = self.ink.text(element, body, f"{prefix}{start + index}" + "." * (not prefix))
            clauses.append(
                block(
                    hung(number, self.inline(element, body, self.dice.randint(2, 4)), 3.2 * body.size),
                    0,
                    self.design.space,
                )
            )
        return join(*clauses)

    def references(self, count: int) -> str:
        dice, design = self.dice, self.design
        face = dice.pick(design.small, design.small, design.body)
        pattern, gap = dice.pick("1.", "[1]", "1", "(1)", "", "", ""), dice.pick(0.2, 0.2, 0.6) * face.size
        entries, linked = [], dice.chance(0.35)
        for index in range(count):
            element = self.ink.element(Role.LIST_ITEM, level=1) if pattern else self.ink.element(Role.PARAGRAPH)
            text = self.ink.text(element, face, self.prose.citation())
            if dice.chance(0.5):
                text += "+" + self.ink.text(element, face.but(italic=True), f" {self.prose.phrase()}.")
            if linked:
                text += "+" + self.ink.text(
                    element, self.link.but(size=face.size), dice.pick(" ", " ", "\n") + self.prose.address()
                )
            number = pattern and self.ink.text(element, face, format_number(pattern, index + 1))
            entries.append(
                block(hung(number, text, 2.3 * face.size) if pattern else par(text, hanging=1.4 * face.size), gap, gap)
            )
        return join(f"set par(leading:{pt(0.2 * face.size)})", *entries)

    def expression(self, terms: int) -> str:
        dice = self.dice
        parts = [dice.choice(TERMS).format(*dice.choices(SYMBOLS, k=4)) for _ in range(terms)]
        return parts[0] + "".join(dice.pick(" = ", " + ", " - ", " ", " <= ") + part for part in parts[1:])

    def formula(self) -> str:
        dice, design = self.dice, self.design
        self.formulas += 1
        element = self.ink.element(Role.FORMULA)
        rows = r" \ ".join(self.expression(dice.randint(2, 5)) for _ in range(dice.pick(1, 1, 1, 2, 3)))
        number = self.ink.text(element, design.body, f"({self.formulas})" * dice.chance(0.65))
        cells = f"columns:(1fr,auto),align:horizon,{self.ink.styled(element, design.body, f'$ {rows} $')},{number}"
        before = self.line(self.prose.phrase(3, 14), design.body) * dice.chance(0.5)
        after = self.line(f"{self.prose.words(1, 8).lower()} {self.prose.sentences(1, 2)}", design.body) * dice.chance(
            0.6
        )
        return join(before, block(f"grid({cells})", design.space, design.space), after)

    def listing(self) -> str:
        design, element = self.design, self.ink.element(Role.CODE)
        face = design.body.but(font=design.mono).scaled(0.88)
        rows = self.dice.choice(self.prose.listings).expandtabs(4).splitlines()[:14]
        text = "\n".join(row[: int(design.column_width / face.size / 0.66)] for row in rows).replace(" ", "\xa0")
        look = self.dice.pick(
            "", "inset:(left:18pt),", f"fill:{rgb(design.tint)},inset:5pt,", "stroke:0.5pt,inset:5pt,"
        )
        return block(par(self.ink.text(element, face, text), justify=False), design.space, design.space, look)

    def quotation(self) -> str:
        dice, design = self.dice, self.design
        face = dice.pick(design.small, design.body, design.body.but(italic=True))
        quote = par(self.inline(self.ink.element(Role.PARAGRAPH), face, dice.randint(1, 4)))
        source = self.line(f"— {self.prose.name()}", face, align="end") * dice.chance(0.3)
        return block(
            join(quote, source), design.space, design.space, f"inset:(x:{pt(design.em * dice.uniform(1, 3))}),"
        )

    def loud_sentence(self) -> str:
        """A pull quote or an emphasised sentence."""
        dice, design = self.dice, self.design
        if dice.chance(0.6):
            return self.line(self.prose.sentences(1, 2), design.emphasis(design.body))
        face = design.emphasis(design.body).scaled(dice.uniform(1.1, 1.5))
        quote = self.line(
            dice.pick("“{}”", "{}").format(self.prose.sentence()), face, align=dice.pick("center", "start")
        )
        return block(quote, 2 * design.em, 2 * design.em)

    def loud_passage(self) -> str:
        """Whole paragraphs in bold, as amendments and warnings are set."""
        return join(*(self.paragraph(face=self.design.body.but(bold=True)) for _ in self.dice.times(1, 3)))

    def short_lines(self) -> str:
        """An address, a signature, or labels with their values."""
        dice, prose, body = self.dice, self.prose, self.design.body
        if dice.chance(0.4):
            lines = [prose.name(), prose.phrase(), prose.fake.street_address(), prose.address(), prose.date()]
            return self.line("\n".join(dice.sample(lines, dice.randint(1, 4))), body)
        rows = []
        for _ in dice.times(1, 5):
            element = self.ink.element(Role.PARAGRAPH)
            label = self.ink.text(element, dice.pick(self.lead_face, self.lead_face, body), prose.phrase(1, 2) + ": ")
            value = self.ink.text(
                element, body, dice.pick(prose.phrase(), prose.date(), prose.sentence(), prose.address())
            )
            rows.append(block(par(f"{label}+{value}"), self.design.gap, self.design.gap))
        return join(*rows)

    def labelled(self) -> str:
        """A label that introduces one list or example, and heads no section."""
        dice = self.dice
        words = dice.choice(self.labels) if dice.chance(0.7) else self.prose.phrase(3, 12)
        return join(self.line(words + ":", self.lead_face), dice.pick(self.items, self.items, self.quotation)())

    def callout(self) -> str:
        dice, design, face = self.dice, self.design, self.design.aside
        title = self.ink.element(Role.HEADING, Role.CAPTION)  # some outlines list a box, and some do not
        words = dice.pick("", f"Box {dice.randint(1, 9)}. ") + self.prose.heading()
        head = block(par(self.ink.text(title, face.but(bold=True), words), justify=False), 0, design.space)
        parts = [self.items(face) if dice.chance(0.3) else self.paragraph(True, face=face) for _ in dice.times(1, 2)]
        look = dice.pick(f"fill:{rgb(design.tint)},", f"stroke:0.7pt+{rgb(design.accent)},", "stroke:(left:2pt),")
        return block(join(head * dice.chance(0.5), *parts), 1.5 * design.em, 1.5 * design.em, look + "inset:8pt,")
