"""Tables of numbers and of words, ruled and shaded in many ways."""

from hdsa_cli.document import Role
from hdsa_cli.train.generate.design import Genre
from hdsa_cli.train.generate.draft import Draft, Writer
from hdsa_cli.train.generate.ink import WHITE, Face, block, join, pt, rgb

STROKES = {
    "grid": "0.5pt",
    "rows": "(y:0.4pt)",
    "book": "(_,y)=>if y < 2 {(top:0.6pt)}",
    "white": "1.5pt+white",
    "none": "none",
}
SHARES = {"number": 1.0, "word": 1.1, "phrase": 1.7, "sentence": 3.0, "bullets": 3.5}  # of the width, by kind of column


class Tables(Writer):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        dice, design = self.dice, self.design
        self.scientific = design.genre is Genre.PAPER
        self.ruling = dice.weighted(
            {
                "book": 7 if self.scientific else 1.5,
                "grid": 1 if self.scientific else 5,
                "rows": 2,
                "white": 1,
                "none": 1,
            }
        )
        self.head_fill = dice.pick(0, 0, design.tint, design.accent)
        self.body_fill = (
            dice.pick("true", "calc.even(y)")
            if self.ruling == "white"
            else dice.pick(*["false"] * 7, "calc.even(y)", "x==0")
        )
        self.face = design.aside if self.scientific or dice.chance(0.5) else design.body.scaled(dice.pick(0.9, 1, 1))

    def column_kinds(self, width: float) -> list[str]:
        dice = self.dice
        if dice.chance(0.12):
            return dice.pick(
                ["sentence", "number"], ["phrase", "bullets"], ["word", "sentence"], ["word", "phrase"], ["phrase"]
            )
        wordy = dice.chance(0.25 if self.scientific else 0.6)
        count = dice.randint(2, max(2, min(10, int(width / self.face.size / (10 if wordy else 5.5)))))
        first = dice.pick("phrase", "phrase", "word", "number")
        return [first] + [
            dice.pick("phrase", "sentence", "word", "number") if wordy else "number" for _ in range(count - 1)
        ]

    def cell_text(self, kind: str, form: int) -> str:
        if kind == "number":
            return self.prose.figure(form)
        if kind == "bullets":
            return "\n".join(f"• {self.prose.phrase(2, 9)}" for _ in self.dice.times(1, 3))
        return (
            self.prose.sentences(1, self.dice.pick(1, 2))
            if kind == "sentence"
            else self.prose.phrase(1, 4 if kind == "phrase" else 1)
        )

    def cells(self, kinds: list[str], has_head: bool, long: bool) -> list[str]:
        dice, face, columns = self.dice, self.face, len(kinds)
        group, forms = next(self.ink.ids), [dice.randrange(10) for _ in kinds]
        head = face.but(
            bold=dice.chance(0.75),
            caps=dice.chance(0.1),
            color=WHITE if self.head_fill == self.design.accent else face.color,
        )
        head, stub = head.scaled(dice.pick(1, 1, 1, 1.15)), face.but(bold=dice.chance(0.25))

        def cell(text: str, cell_face: Face, span: int = 1, options: str = "") -> str:
            content = self.ink.text(self.ink.element(Role.TABLE, group=group), cell_face, text)
            return f"table.cell(colspan:{span},{options}{content})"

        cells = []
        if has_head and columns > 2 and dice.chance(0.3):
            cut = dice.randint(1, columns - 1)
            cells = [
                "[]",
                *(
                    cell(self.prose.phrase(1, 3), head, span, "align:center,")
                    for span in (cut, columns - 1 - cut)
                    if span
                ),
            ]
            head = head.but(color=face.color)
        cells += [cell(self.prose.phrase(1, dice.pick(1, 2, 4)), head) for _ in kinds if has_head]
        if long and cells and dice.chance(0.6):
            cells = [f"table.header({','.join(cells)})"]  # repeated on each page
        sectioned, blank_share = dice.chance(0.25), dice.pick(0, 0, 0.05, 0.3)
        wordy = {"sentence", "bullets"} & set(kinds[1:])
        most_rows = 7 if wordy else max(4, min(26, dice.pick(30, 50, 120) // columns))
        for _ in dice.times(2 * most_rows, 4 * most_rows) if long else dice.times(2, most_rows):
            if sectioned and dice.chance(0.25):
                cells.append(
                    cell(self.prose.phrase(), face.but(bold=dice.chance(0.7), italic=dice.chance(0.3)), columns)
                )
            for column, (kind, form) in enumerate(zip(kinds, forms, strict=True)):
                cells.append(
                    "[]" if dice.chance(blank_share) else cell(self.cell_text(kind, form), face if column else stub)
                )
        return cells

    def table(self, width: float, long: bool = False) -> str:
        dice, design, kinds = self.dice, self.design, self.column_kinds(width)
        has_head = dice.chance(0.85)
        head_fill = rgb(self.head_fill) if self.head_fill else "none"
        fill = f"(x,y)=>if y==0 and {str(has_head).lower()} {{{head_fill}}}"
        fill += f" else if {self.body_fill} {{{rgb(design.tint)}}}"
        widths = "".join("auto," if dice.chance(0.1) and kind == "number" else f"{SHARES[kind]}fr," for kind in kinds)
        across = "start" if "sentence" in kinds or "bullets" in kinds else dice.pick("start", "end", "center", "center")
        down, stub = dice.pick("top", "top", "horizon"), dice.pick("start", "start", across)
        align = f"(x,_)=>{down}+if x==0 {{{stub}}} else {{{across}}}"
        ruling = "grid" if len(kinds) == 1 else self.ruling
        inset = f"(x:5pt,y:{pt(dice.uniform(1, 6))})"
        options = f"columns:({widths}),stroke:{STROKES[ruling]},fill:{fill},align:{align},inset:{inset}"
        closing = ",table.hline(stroke:0.6pt)" * (ruling == "book")
        narrow = dice.uniform(0, 0.2) * width * (len(kinds) * 10 * self.face.size < width) * dice.chance(0.4)
        table = f"table({options},{','.join(self.cells(kinds, has_head, long))}{closing})"
        return join("set par(justify:false)", block(table, 3, 3, f"inset:(x:{pt(narrow)}),"))
