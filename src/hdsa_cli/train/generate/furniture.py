"""Running heads and feet, page numbers, logos and stamps."""

from hdsa_cli.document import Role
from hdsa_cli.train.generate.design import Genre
from hdsa_cli.train.generate.draft import Draft, Writer
from hdsa_cli.train.generate.figures import bitmap
from hdsa_cli.train.generate.ink import block, join, pt, rgb


class Furniture(Writer):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        dice, design, prose = self.dice, self.design, self.prose
        self.element = self.ink.element(Role.FURNITURE)
        self.face = design.body.scaled(dice.uniform(0.72, 1.05)).but(
            font=dice.pick(design.body.font, design.heading_font),
            italic=dice.chance(0.25),
            bold=dice.chance(0.15),
            caps=dice.chance(0.2),
            color=dice.pick(design.body.color, design.body.color, 0x808080, design.accent),
        )
        self.first_number = dice.pick(0, 0, dice.randint(1, 90), dice.randint(90, 900))
        self.number_form = dice.pick(
            *["n"] * 6,
            f'"{prose.terms["page"]} "+n',
            f'"{prose.terms["page"]} "+n+" of 24"',
            '"– "+n+" –"',
            'n+"/18"',
            '"| "+n',
        )
        journal = f"{prose.phrase(2, 4)} {prose.year()}, {dice.randint(1, 60)}({dice.randint(1, 12)})"
        texts = [
            draft.title[:60],
            prose.phrase(2, 5),
            prose.date(),
            prose.address()[:45],
            f"© {prose.year()} {prose.fake.company()}",
        ]
        if design.genre is Genre.PAPER:
            texts += [journal, journal, f"{prose.fake.last_name()} et al."]
        self.texts = dice.sample(texts, 4)
        brand = self.face.but(
            bold=dice.chance(0.7), color=dice.pick(0, design.accent), size=round(design.em * dice.uniform(1.1, 1.9))
        )
        self.brand = self.ink.text(self.element, brand, prose.phrase(1, 3).replace(" ", dice.pick(" ", " ", "\n"), 1))
        small_print = self.ink.text(self.element, design.small.scaled(0.9), prose.sentences(2, 2)[:190])
        self.small_print = f"box(width:{pt(0.75 * design.text_width)},{small_print})"
        self.number_face = (
            self.face if dice.chance(0.7) else self.face.but(bold=True, size=round(design.em * dice.uniform(0.9, 1.5)))
        )
        # Each band has a left, middle and right slot, for a text (by its index), the number, the chapter, a logo,
        # a brand set large, or a paragraph of small print.
        head = dice.pick(
            "0.1", "0..", "..0", ".0.", "c..", ".c.", "0.c", "l.0", "l..", "B.0", "B..", "..B", "...", "..."
        )
        foot = dice.pick("2.3", "2..", ".2.", "2..", "2.B", "P..", ".P.", "...", "...", "...", "...")
        numbered = dice.weighted({"head": 6 if design.genre is Genre.BOOK else 2, "foot": 5, "": 0.5})
        if design.genre is Genre.BOOK and dice.chance(0.8):
            head = dice.pick(".c.", "c..", ".j.")
        if numbered == "head":
            head = "..J" if head == ".j." else head[:2] + "n"
        elif numbered:
            foot = dice.pick(foot[:2] + "n", foot[0] + "n" + foot[2])
        self.bands = [head.replace("j", "c"), foot]
        self.ruled = [dice.chance(0.3), dice.chance(0.2)]
        self.two_lines = [dice.chance(0.12), dice.chance(0.15)]
        self.mirrored = dice.chance(0.85 if design.genre is Genre.BOOK else 0.3)

    def slot(self, kind: str, chapter: str, even: bool) -> str:
        number = self.ink.styled(self.element, self.number_face, self.number_form)
        running = self.ink.text(self.element, self.face, self.texts[0] if even and self.mirrored else chapter[:55])
        if kind == "J":
            return "+h(1.2em)+".join((number, running) if even else (running, number))
        if kind.isdigit():
            return self.ink.text(self.element, self.face, self.texts[int(kind)])
        return {"n": number, "c": running, "l": bitmap(70, 22), "B": self.brand, "P": self.small_print, ".": "[]"}[kind]

    def band(self, which: int, chapter: str, even: bool) -> str:
        slots = [self.slot(kind, chapter, even) for kind in self.bands[which][:: -1 if even else 1]]
        row = f"grid(columns:(auto,1fr,auto),column-gutter:14pt,align:(left,center,right),{','.join(slots)})"
        if self.two_lines[which]:
            row = join(block(row, 0, 3), self.ink.text(self.element, self.face, self.texts[3 - which]))
        edge = "top" if which else "bottom"
        rule = f"stroke:({edge}:0.5pt+{rgb(self.face.color)}),inset:({edge}:3pt)," * self.ruled[which]
        return f"pad(left:{pt(-self.design.side)},{block(row, 0, 0, rule)})"

    def page_rule(self, chapter: str, bare_first: bool) -> str:
        """Starts a page. From there on, the running head names `chapter`."""
        options = []
        for which, name in enumerate(("header", "footer")):
            odd, even = self.band(which, chapter, False), self.band(which, chapter, self.mirrored)
            hidden = "if query(selector(<start>).after(here())).any(s=>s.location().page()==p) {none} else " * (
                bare_first and not which
            )
            choice = f"{hidden}if calc.odd(p) {{{odd}}} else {{{even}}}"
            options.append(
                f"{name}:context {{set par(justify:false);let p=here().page();"
                f"let n=str(p+{self.first_number});{choice}}}"
            )
        return f"set page({','.join(options)});[#metadata(none)<start>]"

    def stamps(self) -> list[str]:
        """Rules for what is printed over or beside every page."""
        dice, rules = self.dice, []
        if dice.chance(0.06):
            stamp = self.ink.text(self.element, self.design.small, f"{self.prose.phrase(3, 6)} {self.prose.address()}")
            rules.append(
                f"set page(background:place(horizon+{dice.pick('left,dx:12pt', 'right,dx:-12pt')},"
                f"rotate(-90deg,reflow:true,{stamp})))"
            )
        elif dice.chance(0.04):
            number = self.ink.styled(self.element, self.number_face, f"str(here().page()+{self.first_number})")
            rules.append(f"set page(background:place(top+right,dx:-14pt,dy:{dice.randint(8, 60)}%,context {number}))")
        elif dice.chance(0.025):
            mark = self.ink.text(
                self.element, self.face.but(size=70, color=0xDDDDDD, caps=True), self.prose.phrase(1, 1)
            )
            rules.append(f"set page(background:rotate(-45deg,{mark}))")
        elif dice.chance(0.08):
            rules.append(
                f"set page(background:place(top,rect(width:100%,height:{dice.randint(12, 40)}pt,"
                f"fill:{rgb(self.design.tint)})))"
            )
        if self.design.columns == 1 and dice.chance(0.015):
            rules.append(f"set par.line(numbering:n=>{self.ink.styled(self.element, self.design.small, 'str(n)')})")
        return rules
