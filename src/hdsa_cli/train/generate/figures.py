"""Pictures, charts and diagrams, with the labels inside them."""

from hdsa_cli.document import Role
from hdsa_cli.train.generate.design import SANS
from hdsa_cli.train.generate.draft import Writer
from hdsa_cli.train.generate.ink import Face, block, join, par, pt, rgb

BITMAP = 'image(bytes((90,160,200,120)),format:(encoding:"luma8",width:2,height:2),width:{},height:{},fit:"stretch")'


def bitmap(width: float, height: float) -> str:
    return BITMAP.format(pt(width), pt(height))


def at(x: float, y: float, content: str) -> str:
    return f"place(top+left,dx:{pt(x)},dy:{pt(y)},{content})"


class Figures(Writer):
    def figure(self, available: float) -> str:
        dice = self.dice
        width = available * dice.uniform(0.55, 1)
        height = min(width * dice.uniform(0.4, 0.9), self.design.height * 0.42)
        face = Face(
            dice.choice(SANS) if self.prose.english else self.design.body.font,
            dice.pick(5, 6, 7, 8, 9, 10, 11),
            color=dice.pick(0, 0x595959),
        )
        draw = dice.pick(*[self.photo] * 5, *[self.chart] * 3, self.diagram, self.diagram, self.ranking, self.pie)
        panels = dice.pick(1, 1, 2) if width > 280 else 1
        element = self.ink.element(Role.FIGURE)
        parts = []
        for panel in range(panels):
            letter = self.label(0, 0, "AB"[panel], face.but(bold=True).scaled(1.4)) * (panels > 1)
            parts.append(at(panel * width / panels, 0, join(*draw(width / panels - 8, height, face), letter)))
        frame = dice.pick("", "", "", "", "stroke:0.5pt+gray,", f"fill:{rgb(self.design.tint)},")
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
        color, bars, form = (
            rgb(self.design.accent),
            dice.randint(3, max(3, min(12, int(width / 4 / em)))),
            dice.pick(0, 1, 3),
        )
        parts = [at(left, bottom, f"line(length:{pt(width - left)},stroke:0.5pt)")]
        if dice.chance(0.45):
            parts.append(
                self.label(
                    0, 0, prose.phrase(2, 5), face.but(bold=dice.chance(0.7)).scaled(dice.uniform(1, 1.4)), width
                )
            )
        if dice.chance(0.4):
            parts.append(
                self.label(left, bottom + 1.7 * em, prose.phrase(1, 3), face.but(bold=dice.chance(0.4)), width - left)
            )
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
            parts.append(
                at(x + 2, y, f"rect(width:{pt(0.6 * step)},height:{pt(bottom - y)},fill:{color})" if solid else slope)
            )
            parts.append(self.label(x, bottom + 3, str(2010 + bar) if years else prose.phrase(1, 2)[:12], face, step))
            parts += [self.label(x, y - 1.2 * em, prose.figure(form), face, step)] * valued
        for key in dice.times(0, 3):
            x = left + key * (width - left) / 3
            parts += [
                at(x, height - 1.2 * em, f"rect(width:5pt,height:5pt,fill:{color})"),
                self.label(x + 9, height - 1.4 * em, prose.phrase(1, 2)[:16], face),
            ]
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
                parts.append(self.label(x, y + 4, self.prose.phrase(1, 5), face.but(bold=dice.chance(0.35)), box_width))
                if box_height > 6 * face.size and dice.chance(0.5):
                    parts.append(self.label(x, y + 3 * face.size, self.prose.phrase(3, 9), face, box_width))
                parts += [
                    at(x + box_width / 2, y + box_height, f"line(angle:90deg,length:{pt(0.3 * height / rows)})")
                ] * (row < rows - 1)
        return parts

    def ranking(self, width: float, height: float, face: Face) -> list[str]:
        """Level bars, each with its name and value."""
        dice, left, parts = self.dice, 0.35 * width, []
        bars, form = dice.randint(2, max(2, min(10, int(height / 2.5 / face.size)))), dice.pick(0, 1, 3)
        for bar in range(bars):
            y, length = bar * height / bars, dice.uniform(0.05, 0.52) * width
            parts.append(self.label(0, y, self.prose.phrase(1, 4), face, left - 5))
            parts.append(
                at(left, y, f"rect(width:{pt(length)},height:{pt(0.7 * height / bars)},fill:{rgb(self.design.accent)})")
            )
            parts.append(self.label(left + length + 3, y + 2, self.prose.figure(form), face))
        return parts

    def pie(self, width: float, height: float, face: Face) -> list[str]:
        dice, radius = self.dice, min(height / 2, width / 3.5)
        parts = [at(0, 0, f"circle(radius:{pt(radius)},fill:{rgb(self.design.tint)})")]
        for key in dice.times(2, max(2, min(7, int(height / 2 / face.size)))):
            x, y = 2 * radius + 10, (key + 0.5) * 1.7 * face.size
            parts.append(
                self.label(dice.uniform(0.3, 1.5) * radius, dice.uniform(0.2, 1.6) * radius, self.prose.figure(3), face)
            )
            parts.append(at(x, y + 1, f"rect(width:5pt,height:5pt,fill:{rgb(self.design.accent)})"))
            parts.append(self.label(x + 9, y, self.prose.phrase(1, 4)[: int((width - x) / face.size * 1.7)], face))
        return parts
