"""Tables and figures, with their captions."""

from hdsa_cli.document import Role
from hdsa_cli.train.generate.design import SANS, Genre
from hdsa_cli.train.generate.draft import Draft, Writer
from hdsa_cli.train.generate.ink import WHITE, Face, block, join, par, pt, rgb

BITMAP = 'image(bytes((90,160,200,120)),format:(encoding:"luma8",width:2,height:2),width:{},height:{},fit:"stretch")'


def bitmap(width: float, height: float) -> str:
    return BITMAP.format(pt(width), pt(height))


def at(x: float, y: float, content: str) -> str:
    return f"place(top+left,dx:{pt(x)},dy:{pt(y)},{content})"


class Floats(Writer):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        dice, design = self.dice, self.design
        self.counts = {"figure": dice.pick(0, 0, 0, 11), "table": 0}
        self.prefix = dice.pick("", "", "", f"{dice.randint(1, 9)}.", f"{dice.randint(1, 9)}-")
        plain = design.aside.but(italic=dice.chance(0.15))
        self.label_face = design.emphasis(plain).but(caps=dice.chance(0.1)) if dice.chance(0.75) else plain
        self.caption_face = self.label_face if dice.chance(0.35) else plain
        self.separator = dice.pick(". ", ". ", ": ", ": ", "\u2003", " | ", " – ", "\n", " ")
        self.caption_align = dice.pick("start", "start", "center")
        self.figure_caption_above = dice.chance(0.08 if design.genre is Genre.PAPER else 0.35)
        self.ruling = dice.pick(*("book", "book", "book", "rows", "grid") if design.genre is Genre.PAPER else ("grid", "grid", "grid", "rows", "book", "none"))
        self.head_fill = dice.pick(0, 0, design.tint, design.accent)

    def caption(self, kind: str) -> str:
        dice, prose, element = self.dice, self.prose, self.ink.element(Role.CAPTION)
        self.counts[kind] += 1
        label = f"{prose.terms[kind]} {self.prefix}{self.counts[kind]}{self.separator}"
        words = dice.pick(prose.heading(0.5), prose.sentence())
        content = f"{self.ink.text(element, self.label_face, label)}+{self.ink.text(element, self.caption_face, words)}"
        if self.design.genre is Genre.PAPER and kind == "figure" and dice.chance(0.6):
            content += "+" + self.ink.text(element, self.design.aside, " (A) " + prose.sentences(1, 5))
        return block(par(content, self.caption_align), 0.8 * self.design.em, 0.6 * self.design.em)

    def note(self) -> str:
        prose = self.prose
        text = self.dice.pick(f"{prose.terms['source']}: ", f"{prose.terms['source']}: ", "* ", "")
        text += self.dice.pick(prose.phrase(2, 8), prose.sentences(1, 2))
        return block(par(self.ink.text(self.ink.element(Role.CAPTION), self.design.small, text)), 5, 3)

    def placed(self, kind: str) -> str:
        """A table or figure in the text, or floating to the top or bottom of a column or page."""
        dice, design = self.dice, self.design
        floating = dice.chance(0.85 if design.genre is Genre.PAPER else 0.45 if design.genre is Genre.BOOK else 0.1)
        wide = design.columns > 1 and dice.chance(0.5 if floating else 0.2)
        width = design.text_width if wide else design.column_width
        content = self.table(width) if kind == "table" else self.figure(width)
        caption = self.caption(kind) if dice.chance(0.97 if design.genre is Genre.PAPER else 0.65) else ""
        above = dice.chance(0.9) if kind == "table" else self.figure_caption_above
        notes = [self.note() for _ in range(dice.pick(0, 0, 1, 1, 2) if above else 0)]
        whole = join(f"set par(leading:{pt(0.22 * design.em)})", *((caption, content) if above else (content, caption)), *notes)
        if not (floating or wide):
            return block(whole, design.space + 3, design.space + 3, "breakable:false," * (kind == "figure"))
        scope = "parent" if wide else "column"
        return f'place({dice.pick("top", "top", "auto", "bottom")},float:true,scope:"{scope}",clearance:{pt(design.em * dice.uniform(1.2, 2.5))},{block(whole, 0, 0)})'

    def table(self, width: float) -> str:
        dice, design, face = self.dice, self.design, self.design.aside
        group = next(self.ink.ids)
        wordy = dice.chance(0.25 if design.genre is Genre.PAPER else 0.65)
        columns = dice.randint(2, max(2, min(9, int(width / face.size / (11 if wordy else 6)))))
        kinds = ["phrase"] + [dice.pick("phrase", "sentence", "word", "number") if wordy else "number" for _ in range(columns - 1)]
        if wordy and dice.chance(0.4):
            kinds[0] = dice.pick("number", "word")
        forms = [dice.randrange(10) for _ in kinds]
        head = face.but(bold=dice.chance(0.75), caps=dice.chance(0.1), color=WHITE if self.head_fill == design.accent else face.color)
        stub = face.but(bold=dice.chance(0.2))

        def cell(text: str, cell_face: Face, span: int = 1) -> str:
            return f"table.cell(colspan:{span},{self.ink.text(self.ink.element(Role.TABLE, group=group), cell_face, text)})"

        has_head = dice.chance(0.88)
        cells = [cell(self.prose.phrase(1, 3), head) for _ in kinds] if has_head else []
        if has_head and columns > 3 and dice.chance(0.25):
            cells += ["[]"] + [cell(self.prose.words(1, 1), face) for _ in kinds[1:]]
        sectioned = dice.chance(0.25)
        for _ in dice.times(2, 7 if "sentence" in kinds else max(4, 70 // columns // dice.pick(1, 2))):
            if sectioned and dice.chance(0.25):
                cells.append(cell(self.prose.phrase(), face.but(bold=dice.chance(0.7), italic=dice.chance(0.3)), columns))
            for column, (kind, form) in enumerate(zip(kinds, forms, strict=True)):
                cells.append("[]" if dice.chance(0.05) else cell(self.cell_text(kind, form), face if column else stub))
        stroke = {"grid": "0.5pt", "rows": "(y:0.4pt)", "book": "(_,y)=>if y < 2 {(top:0.6pt)}", "none": "none"}[self.ruling]
        zebra = f"else if calc.even(y) {{{rgb(design.tint)}}}" * dice.chance(0.15)
        fill = f"(_,y)=>if y==0 {{{rgb(self.head_fill) if self.head_fill and has_head else 'none'}}} {zebra}"
        widths = ",".join({"sentence": "3fr", "phrase": "1.7fr"}.get(kind, "1fr") for kind in kinds)
        align = f"(x,_)=>{dice.pick('top', 'top', 'horizon')}+if x==0 {{start}} else {{{dice.pick('start', 'start' if wordy else 'end', 'center')}}}"
        options = f"columns:({widths}),stroke:{stroke},fill:{fill},align:{align},inset:(x:5pt,y:{pt(dice.uniform(1.3, 5))})"
        closing = ",table.hline(stroke:0.6pt)" * (self.ruling == "book")
        return join("set par(justify:false)", block(f"table({options},{','.join(cells)}{closing})", 3, 3))

    def cell_text(self, kind: str, form: int) -> str:
        if kind == "number":
            return self.prose.figure(form)
        return self.prose.sentences(1, 2) if kind == "sentence" else self.prose.phrase(1, 4 if kind == "phrase" else 1)

    def figure(self, available: float) -> str:
        dice = self.dice
        width = available * dice.uniform(0.55, 1)
        height = min(width * dice.uniform(0.4, 0.9), self.design.height * 0.42)
        face = Face(dice.choice(SANS) if self.prose.english else self.design.body.font, dice.pick(6, 7, 8, 9, 10), color=dice.pick(0, 0x595959))
        draw = dice.pick(self.photo, self.photo, self.photo, self.chart, self.chart, self.diagram)
        panels = dice.pick(1, 1, 2) if width > 280 else 1
        element = self.ink.element(Role.FIGURE)
        parts = []
        for panel in range(panels):
            letter = self.label(0, 0, "AB"[panel], face.but(bold=True).scaled(1.4)) * (panels > 1)
            parts.append(at(panel * width / panels, 0, join(*draw(width / panels - 8, height, face), letter)))
        frame = "stroke:0.5pt+gray," * dice.chance(0.25)
        content = join(self.ink.corner(element, "top+left"), *parts, self.ink.corner(element, "bottom+right"))
        return block(f"align(center,box(width:{pt(width)},height:{pt(height)},{frame}{content}))", 4, 4)

    def label(self, x: float, y: float, text: str, face: Face, width: float = 0, turned: bool = False) -> str:
        content = self.ink.text(self.ink.element(Role.FIGURE), face, text)
        content = f"box(width:{pt(width or 200)},{par(content, 'center' if width else 'left')})"
        return at(x, y, f"rotate(-90deg,reflow:true,{content})" if turned else content)

    def photo(self, width: float, height: float, face: Face) -> list[str]:
        dice = self.dice
        spots = [(dice.uniform(0, 0.7) * width, dice.uniform(0, 0.9) * height) for _ in range(dice.pick(0, 0, 0, 0, 4))]
        return [at(0, 0, bitmap(width, height)), *(self.label(x, y, self.prose.phrase(1, 2), face) for x, y in spots)]

    def chart(self, width: float, height: float, face: Face) -> list[str]:
        dice, prose, em = self.dice, self.prose, face.size
        left, top, bottom = 4.5 * em, 2.8 * em, max(4 * em, height - 4.5 * em)
        color, bars, form = rgb(self.design.accent), dice.randint(3, max(3, min(12, int(width / 4 / em)))), dice.pick(0, 1, 3)
        parts = [at(left, bottom, f"line(length:{pt(width - left)},stroke:0.5pt)")]
        if dice.chance(0.45):
            parts.append(self.label(0, 0, prose.phrase(2, 5), face.but(bold=dice.chance(0.7)).scaled(dice.uniform(1, 1.4)), width))
        if dice.chance(0.5):
            parts.append(self.label(0, top, prose.phrase(1, 2), face, bottom - top, turned=True))
        ticks, unit, gridded = dice.randint(3, 7), dice.pick(1, 5, 10, 0.2, 500), dice.chance(0.5)
        for tick in range(ticks):
            y = bottom - (bottom - top) * tick / (ticks - 1)
            parts.append(self.label(1.5 * em, y - em / 2, f"{tick * unit:g}", face))
            parts.append(at(left, y, f"line(length:{pt(width - left if gridded else 3)},stroke:0.3pt+gray)"))
        step, years, valued, solid = (width - left) / bars, dice.chance(0.5), dice.chance(0.45), dice.chance(0.65)
        for bar in range(bars):
            x, y = left + bar * step, dice.uniform(top, bottom - 4)
            slope = f"line(end:({pt(step)},{pt(dice.uniform(top, bottom) - y)}),stroke:{color})"
            parts.append(at(x + 2, y, f"rect(width:{pt(0.6 * step)},height:{pt(bottom - y)},fill:{color})" if solid else slope))
            parts.append(self.label(x, bottom + 3, str(2010 + bar) if years else prose.phrase(1, 2)[:12], face, step))
            parts += [self.label(x, y - 1.2 * em, prose.figure(form), face, step)] * valued
        for key in dice.times(0, 3):
            x = left + key * (width - left) / 3
            parts += [at(x, height - 1.2 * em, f"rect(width:5pt,height:5pt,fill:{color})"), self.label(x + 9, height - 1.4 * em, prose.phrase(1, 2)[:16], face)]
        return parts

    def diagram(self, width: float, height: float, face: Face) -> list[str]:
        dice, parts = self.dice, []
        rows = dice.randint(1, max(1, min(4, int(height / 5 / face.size))))
        look = dice.pick("stroke:0.7pt", f"fill:{rgb(self.design.tint)}", "stroke:0.7pt,radius:6pt")
        for row in range(rows):
            count = dice.randint(1, max(1, min(4, int(width / 9 / face.size))))
            box_width, box_height = 0.8 * width / count, 0.7 * height / rows
            for column in range(count):
                x, y = (column + 0.1) * width / count, row * height / rows
                parts.append(at(x, y, f"rect(width:{pt(box_width)},height:{pt(box_height)},{look})"))
                parts.append(self.label(x, y + 4, self.prose.phrase(1, 5), face.but(bold=dice.chance(0.25)), box_width))
                parts += [at(x + box_width / 2, y + box_height, f"line(angle:90deg,length:{pt(0.3 * height / rows)})")] * (row < rows - 1)
        return parts
