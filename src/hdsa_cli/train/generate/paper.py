"""The first page of a journal paper: masthead, authors, abstract and the publisher's notes."""

from hdsa_cli.document import Role
from hdsa_cli.train.generate.draft import Draft, Writer
from hdsa_cli.train.generate.front import Front
from hdsa_cli.train.generate.ink import Face, block, join, par, pt, rgb
from hdsa_cli.train.generate.prose import ABSTRACT_PARTS, PAPER_FACTS, PAPER_KINDS


class PaperOpening(Writer):
    def __init__(self, draft: Draft, front: Front) -> None:
        super().__init__(draft)
        self.front, self.text, self.align = front, front.text, front.align

    def write(self) -> str:
        dice, prose, front = self.dice, self.prose, self.front
        masthead, names, places = self.masthead(), *self.authors()
        head = [
            front.logo() * dice.chance(0.25),
            masthead * dice.chance(0.4),
            front.byline(dice.pick(str.title, str.upper)(dice.choice(PAPER_KINDS)), 0.9, 1.5) * dice.chance(0.65),
            front.title(),
            front.byline(prose.heading(1), 1.1, 1.6) * dice.chance(0.08),
            names,
            *places,
            front.byline(f"Received: {prose.date()} / Accepted: {prose.date()}", 0.8, 0.9) * dice.chance(0.3),
        ]
        notes, abstract = self.notes(), self.abstract()
        head.append(self.badges() * dice.chance(0.25))
        if dice.chance(0.75):
            return join(front.spanning(*head, abstract), notes)
        return join(front.spanning(*head), notes, abstract)

    def masthead(self) -> str:
        dice, design, name = self.dice, self.design, self.prose.phrase(1, 4)
        face = Face(design.heading_font, dice.randint(11, 24), dice.chance(0.6), color=design.accent)
        return self.text.line(name, face, Role.FURNITURE, dice.pick("start", "center", "end"), 2 * design.em)

    def authors(self) -> tuple[str, list[str]]:
        """Their names, and their affiliations."""
        dice, design, ink = self.dice, self.design, self.ink
        element = ink.element(Role.BYLINE)
        face = design.body.but(font=design.heading_font, bold=dice.chance(0.45)).scaled(dice.uniform(1, 1.3))
        names, places = [], []
        for _ in dice.times(1, 9):
            name = ink.text(element, face, self.prose.name())
            names.append(f"{name}+{self.text.raised(element, face, dice.pick('1', '2', '1,2', '*', 'a'))}")
        small = design.small.but(italic=dice.chance(0.4))
        for number in dice.times(0, 4):
            place = ink.element(Role.BYLINE)
            mark = self.text.raised(place, small, str(number + 1))
            places.append(block(par(f"{mark}+{ink.text(place, small, self.prose.affiliation())}", self.align), 2, 2))
        listed = f"+{ink.text(element, face, ', ')}+".join(names)
        return block(par(listed, self.align, justify=False), 0, design.em), places

    def notes(self) -> str:
        """In the side margin if there is one, or else at the foot of the first column."""
        facts, side = self.paper_facts(), self.design.side
        if side:
            where = f"top+left,dx:{pt(-side)},dy:{pt(self.dice.uniform(0, 260))}"
            return f"place({where},block(width:{pt(side - 14)},{facts}))"
        rule = "stroke:(top:0.4pt),inset:(top:4pt)," * self.dice.chance(0.6)
        return f"place(bottom,float:true,{block(facts, 0, 0, rule)})" * self.dice.chance(0.65)

    def badges(self) -> str:
        """A row of a publisher's links."""
        face = self.design.emphasis(self.design.small).but(caps=self.dice.chance(0.4)).scaled(self.dice.uniform(1, 1.4))
        labels = [
            self.ink.text(self.ink.element(Role.BYLINE), face, self.prose.phrase(1, 2)) for _ in self.dice.times(1, 4)
        ]
        look = self.dice.pick("", "stroke:(y:0.5pt),inset:5pt,", f"fill:{rgb(self.design.tint)},inset:5pt,")
        return block(f"grid(columns:(1fr,)*{len(labels)},{','.join(labels)})", 12, 12, look)

    def paper_facts(self, late: bool = True) -> str:
        dice, prose, face = self.dice, self.prose, self.design.small.scaled(0.95)
        label, separator = face.but(bold=dice.chance(0.75), caps=dice.chance(0.2)), dice.pick(": ", " ", ":\n", "\n")
        gap, facts = dice.uniform(2, 8), []
        for name in dice.sample(PAPER_FACTS, dice.randint(2, 7 if self.design.side else 4)):
            fact = self.ink.element(Role.BYLINE, late=late)
            value = dice.pick(
                prose.date(),
                prose.date(),
                prose.name() + ", " + prose.affiliation(),
                prose.sentence(),
                prose.citation(),
            )
            facts.append(
                block(
                    par(
                        f"{self.ink.text(fact, label, name + separator)}+{self.ink.text(fact, face, value)}",
                        justify=False,
                    ),
                    gap,
                    gap,
                )
            )
        return join("set par(leading:2pt)", *facts)

    def abstract(self) -> str:
        dice, design, prose = self.dice, self.design, self.prose
        face = dice.pick(design.body, design.aside, design.aside, design.aside.but(bold=True), design.body.scaled(1.1))
        lead, word = design.emphasis(face), prose.terms["abstract"]
        form = dice.pick("heading", "heading", "own", "lead", "none")
        parts = []
        if form == "heading":
            parts.append(self.front.sections.heading(0, "", word))
        elif form == "own":
            label = lead.but(caps=dice.chance(0.5)).scaled(dice.uniform(0.9, 1.2))
            parts.append(
                block(
                    par(self.ink.text(self.ink.element(Role.HEADING, level=1), label, word), self.align),
                    design.em,
                    0.6 * design.em,
                )
            )
        leads = (
            dice.sample(ABSTRACT_PARTS, dice.randint(3, 5)) if dice.chance(0.4) else [word if form == "lead" else ""]
        )
        for name in leads:
            element = self.ink.element(Role.PARAGRAPH)
            opening = self.ink.text(element, lead, name + self.text.lead_end) + "+" if name else ""
            parts.append(
                block(
                    par(opening + self.text.inline(element, face, dice.randint(6, 10) // len(leads) + 1)), 3, design.gap
                )
            )
        if dice.chance(0.75):
            element = self.ink.element(Role.PARAGRAPH)
            words = dice.pick(", ", "; ", " · ").join(prose.words(1, 2) for _ in dice.times(3, 7))
            opening = self.ink.text(
                element, lead, dice.pick("Keywords", "Key words", "KEYWORDS") + dice.pick(": ", ": ", " ", "\n")
            )
            parts.append(
                block(
                    par(f"{opening}+{self.ink.text(element, face.but(bold=False), words)}", justify=False), design.em, 0
                )
            )
        look = dice.pick(
            "",
            "",
            "inset:(x:28pt),",
            f"fill:{rgb(design.tint)},inset:8pt,",
            "stroke:(y:0.5pt),inset:(y:8pt),",
            "stroke:0.6pt,inset:8pt,",
        )
        content = join(*parts)
        if form == "own" and not design.side and dice.chance(0.4):
            content = f"grid(columns:(1fr,2.4fr),column-gutter:20pt,{self.paper_facts(late=False)},{content})"
        return (
            block(content, 1.5 * design.em, 1.5 * design.em, "breakable:false," + look)
            if design.columns > 1
            else block(content, 15, 15, look)
        )
