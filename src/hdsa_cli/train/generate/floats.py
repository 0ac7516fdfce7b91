"""Placing tables and figures, with their captions and notes."""

from hdsa_cli.document import Role
from hdsa_cli.train.generate.design import Genre
from hdsa_cli.train.generate.draft import Draft, Writer
from hdsa_cli.train.generate.figures import Figures
from hdsa_cli.train.generate.ink import WHITE, block, hung, join, par, pt, rgb
from hdsa_cli.train.generate.tables import Tables


class Floats(Writer):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        dice, design = self.dice, self.design
        self.figures, self.tables = Figures(draft), Tables(draft)
        self.scientific = design.genre is Genre.PAPER
        self.counts = {"figure": dice.pick(0, 0, 0, 11), "table": dice.pick(0, 0, 0, 21)}
        self.prefix = dice.pick("", "", "", f"{dice.randint(1, 9)}.", f"{dice.randint(1, 9)}-", "2.1.")
        plain = design.aside.but(italic=dice.chance(0.15))
        self.label_face = design.emphasis(plain).but(caps=dice.chance(0.1)) if dice.chance(0.75) else plain
        self.caption_face = self.label_face if dice.chance(0.35) else plain
        self.loud = dice.chance(0.05 if self.scientific else 0.3)  # as loud as a heading
        if self.loud:
            like_heading = dice.choice(design.headings[-4:]).face
            face = design.emphasis(design.body).scaled(dice.uniform(1, 1.25)).but(caps=dice.chance(0.35))
            self.label_face = self.caption_face = (
                like_heading if like_heading.color != WHITE and dice.chance(0.4) else face
            )
        self.separator = dice.pick(". ", ". ", ": ", ": ", "\u2003", " | ", " – ", "\n", " ", "\t")
        self.caption_align = dice.pick("start", "start", "center")
        self.figure_caption_above = dice.chance(0.08 if self.scientific else 0.7 if self.loud else 0.3)
        self.unlabelled = not (self.scientific or self.loud) and dice.chance(0.25)
        self.credit_face = design.small.but(
            italic=dice.chance(0.4),
            bold=dice.chance(0.2),
            underline=dice.chance(0.15),
            color=dice.pick(plain.color, design.accent),
        )
        self.frame = dice.pick(*[""] * 8, "stroke:0.5pt,inset:6pt,", f"fill:{rgb(design.tint)},inset:6pt,")
        self.clearance = design.gap if design.sketch and dice.chance(0.3) else design.space + 3

    def caption(self, kind: str, above: bool = False) -> str:
        dice, prose, element = self.dice, self.prose, self.ink.element(Role.CAPTION)
        if self.unlabelled and not above and kind == "figure":
            text = dice.pick(
                prose.phrase(2, 7),
                prose.sentences(1, 3),
                f"({prose.fake.last_name()} et al. {prose.year()})",
                f"Photo: {prose.name()}",
            )
            return block(par(self.ink.text(element, self.credit_face, text), self.caption_align), 5, 5)
        self.counts[kind] += 1
        label = self.ink.text(
            element,
            self.label_face,
            f"{prose.terms[kind]} {self.prefix}{self.counts[kind]}{self.separator}".rstrip("\t"),
        )
        words = self.ink.text(
            element, self.caption_face, prose.heading(0.5) if self.loud or dice.chance(0.5) else prose.sentence()
        )
        if self.scientific and kind == "figure" and dice.chance(0.6):
            words += "+" + self.ink.text(element, self.design.aside, dice.pick(" (A) ", " ") + prose.sentences(1, 5))
        content = (
            hung(label, words, 7.5 * self.label_face.size)
            if self.separator == "\t"
            else par(f"{label}+{words}", self.caption_align)
        )
        return block(content, 0.8 * self.design.em, dice.uniform(0.4, 1.2) * self.design.em)

    def note(self) -> str:
        dice, prose = self.dice, self.prose
        text = dice.pick(f"{prose.terms['source']}: ", f"{prose.terms['source']}: ", "* ", "")
        text += dice.pick(prose.phrase(2, 8), prose.sentences(1, 2), prose.address())
        return block(
            par(self.ink.text(self.ink.element(Role.CAPTION), dice.pick(self.design.small, self.credit_face), text)),
            5,
            3,
        )

    def captioned(self, kind: str, width: float) -> str:
        dice = self.dice
        if kind == "figure" and width > 330 and not self.loud and self.separator != "\t" and dice.chance(0.12):
            cells = f"{self.figures.figure(0.66 * width)},{self.caption(kind)}"
            return f"grid(columns:(2.2fr,1fr),column-gutter:10pt,align:{dice.pick('top', 'bottom')},{cells})"
        content = self.tables.table(width) if kind == "table" else self.figures.figure(width)
        above = dice.chance(0.88) if kind == "table" else self.figure_caption_above
        caption = self.caption(kind, above) if dice.chance(0.97 if self.scientific or self.loud else 0.65) else ""
        notes = [self.note() for _ in range(dice.pick(0, 0, 1, 1, 2) if above else dice.chance(0.12))]
        return join(*((caption, content) if above else (content, caption)), *notes)

    def long_table(self) -> str:
        """One that often runs over several pages."""
        caption, design = self.caption("table", above=True) * self.dice.chance(0.5), self.design
        return block(join(caption, self.tables.table(design.column_width, long=True)), design.space, design.space)

    def placed(self, kind: str) -> str:
        """A table or figure in the text, or floating to the top or bottom of a column or page."""
        dice, design = self.dice, self.design
        floating = dice.chance(0.85 if self.scientific else 0.45 if design.genre is Genre.BOOK else 0.1)
        wide = design.columns > 1 and dice.chance(0.5 if floating else 0.2)
        width = (design.text_width if wide else design.column_width) - 12 * bool(self.frame)
        whole = join(f"set par(leading:{pt(0.22 * design.em)})", self.captioned(kind, width))
        if not (floating or wide):
            return block(whole, self.clearance, self.clearance, "breakable:false," * (kind == "figure"))
        where = f'{dice.pick("top", "top", "auto", "bottom")},float:true,scope:"{"parent" if wide else "column"}"'
        return f"place({where},clearance:{pt(design.em * dice.uniform(1.2, 2.5))},{block(whole, 0, 0, self.frame)})"
