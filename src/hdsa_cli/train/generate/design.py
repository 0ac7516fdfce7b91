"""Everything that a designer decides about a document, drawn at random."""

import colorsys
from dataclasses import dataclass, replace
from enum import Enum, auto

from hdsa_cli.train.generate.dice import Dice
from hdsa_cli.train.generate.ink import BLACK, WHITE, Face
from hdsa_cli.train.generate.prose import choices

SERIF = choices(
    """Liberation Serif|Liberation Serif|TeX Gyre Termes|TeX Gyre Termes|TeX Gyre Pagella|TeX Gyre Schola|Caladea|
    TeX Gyre Bonum|Libertinus Serif|New Computer Modern|STIXGeneral|Charis SIL|PT Serif|Vollkorn|EB Garamond 12"""
)
SANS = choices(
    """Liberation Sans|Liberation Sans|Carlito|Carlito|TeX Gyre Heros|Lato|Open Sans|Roboto|PT Sans|Clear Sans|Cabin|
    Inter|TeX Gyre Adventor"""
)
DISPLAY = choices("Yanone Kaffeesatz|Roboto Slab|Quicksand|CMU Sans Serif|DejaVu Sans")
MONO = choices("Liberation Mono|DejaVu Sans Mono|TeX Gyre Cursor|CMU Typewriter Text|Inconsolata|PT Mono")
SCRIPT_FONTS = {
    "ru": choices("Liberation Serif|Liberation Sans|PT Serif|PT Sans|Roboto|Open Sans"),
    "ar": choices("Amiri|DejaVu Sans"),
    "ja": ["WenQuanYi Micro Hei"],
    "zh": ["WenQuanYi Micro Hei"],
    "ko": choices("NanumGothic|NanumMyeongjo|NanumSquare"),
}


class Genre(Enum):
    PAPER = auto()
    REPORT = auto()
    BOOK = auto()
    LEAFLET = auto()
    SLIDES = auto()


GENRES = {Genre.PAPER: 38, Genre.REPORT: 31, Genre.BOOK: 22, Genre.LEAFLET: 5, Genre.SLIDES: 4}
SKETCH_GENRES = {Genre.PAPER: 30, Genre.REPORT: 52, Genre.BOOK: 18}


@dataclass
class HeadingStyle:
    face: Face
    above: float = 0
    below: float = 0
    align: str = "start"
    indent: float = 0
    decoration: str = ""  # options of a Typst block
    run_in: str = ""  # what parts it from the text that follows on its line
    in_margin: bool = False
    tab: float = 0  # in ems, between its number and its words; none is a space
    ending: str = ""

    def prominence(self) -> float:
        face = self.face
        marks = 0.9 * face.bold + 0.8 * (face.caps or face.small_caps) - 0.35 * face.italic + 0.2 * face.underline
        return face.size + marks + 0.7 * (self.align == "center") + 0.6 * bool(self.decoration) + 0.2 * bool(face.color)


def hue(dice: Dice, lightness: float) -> int:
    shade = dice.pick(0.6, 0.58, 0.55, 0.0, dice.random())
    red, green, blue = colorsys.hls_to_rgb(shade, lightness, dice.pick(0, 0.5, 0.6, 0.8, 0.9))
    return int(red * 255) << 16 | int(green * 255) << 8 | int(blue * 255)


class Design:
    def __init__(self, dice: Dice, language: str, sketch: bool) -> None:
        self.dice, self.sketch = dice, sketch
        self.genre = dice.weighted(SKETCH_GENRES if sketch else GENRES)
        self.choose_page()
        self.choose_type(language)
        self.choose_paragraphs()
        self.headings = self.heading_ladder()
        self.outer_heading = self.outer_style()

    def choose_page(self) -> None:
        dice, genre = self.dice, self.genre
        self.width, self.height = dice.pick((595, 842), (612, 792), (595, 791))
        self.columns = 1
        margin = dice.uniform(50, 92)
        if genre is Genre.PAPER:
            self.columns = dice.weighted({1: 33, 2: 63, 3: 4})
        elif genre is Genre.BOOK and dice.chance(0.7):
            self.width, self.height = dice.pick((432, 648), (442, 663), (482, 680), (420, 595), (504, 720))
            margin = dice.uniform(42, 66)
        elif genre is Genre.SLIDES:
            self.width, self.height = dice.pick((720, 405), (720, 540), (960, 540))
            margin = dice.uniform(30, 60)
        elif genre is Genre.LEAFLET:
            self.columns = dice.pick(1, 2, 2, 3, 3)
            if self.columns > 1 and dice.chance(0.4):
                self.width, self.height = self.height, self.width
        elif dice.chance(0.13):
            self.columns = 2
        if self.columns > 1:
            margin = dice.uniform(34, 62)
        has_side = self.width > 500 and self.columns < 3 and genre is not Genre.SLIDES
        side_share = (0.4 if self.columns == 1 else 0.08) if genre is Genre.PAPER else 0.08 * (self.columns == 1)
        self.side = dice.uniform(80, 135) if has_side and dice.chance(side_share) else 0  # a margin for notes
        self.margin = margin * (0.7 if self.side else 1)
        self.top, self.bottom = (max(48, dice.uniform(0.065, 0.12) * self.height) for _ in range(2))
        self.banded = (
            self.columns == 1 and self.width > 480 and not self.side and genre is not Genre.SLIDES and dice.chance(0.09)
        )
        self.gutter = dice.uniform(10, 26)
        self.text_width = self.width - 2 * self.margin - self.side
        self.column_width = (self.text_width - self.gutter * (self.columns - 1)) / self.columns

    def choose_type(self, language: str) -> None:
        dice, genre = self.dice, self.genre
        serif, sans = (dice.choice(SCRIPT_FONTS.get(language, fonts)) for fonts in (SERIF, SANS))
        font = serif if dice.chance(0.8 if genre in (Genre.PAPER, Genre.BOOK) else 0.4) else sans
        size = dice.uniform(8.3, 10.5) if self.columns > 1 else dice.pick(9, 9.5, 10, 10, 10.5, 11, 11, 12, 12)
        if genre is Genre.SLIDES:
            size = dice.uniform(11, 21)
        self.body = Face(font, round(size * 2) / 2, color=dice.pick(BLACK, BLACK, BLACK, 0x231F20, 0x404040))
        self.em = self.body.size
        display = dice.choice(SCRIPT_FONTS.get(language, DISPLAY + SERIF))
        self.heading_font = dice.weighted({font: 4} | {display: 0.8} | {sans: 4})
        self.mono = dice.choice(MONO)
        self.accent, self.tint = hue(dice, dice.uniform(0.22, 0.48)), hue(dice, dice.uniform(0.85, 0.95))
        self.colorful = dice.chance(0.3 if genre in (Genre.PAPER, Genre.BOOK) else 0.6)
        self.small = self.body.scaled(dice.uniform(0.76, 0.92))
        self.aside = self.body.but(font=dice.pick(font, self.heading_font)).scaled(dice.pick(0.8, 0.85, 0.9, 0.9, 1))

    def choose_paragraphs(self) -> None:
        dice = self.dice
        printed = self.genre in (Genre.PAPER, Genre.BOOK)
        self.justify = dice.chance(0.82 if printed else 0.33)
        self.hyphenate = dice.chance(0.7 if printed else 0.1)
        self.leading = self.em * (dice.uniform(0.45, 1.1) if dice.chance(0.12) else dice.uniform(0.05, 0.45))
        indented = dice.chance(0.72 if printed else 0.12)
        self.indent = (
            self.em * dice.pick(dice.uniform(0.7, 1.3), dice.uniform(0.8, 3.4 if self.columns == 1 else 2.2)) * indented
        )
        self.indent_first = dice.chance(0.3)
        spaced = dice.chance(0.2 if indented else 0.97)
        self.gap = self.leading + self.em * dice.uniform(0.3, 1.3) * spaced
        self.space = max(self.gap, self.leading + self.em * dice.uniform(0.4, 1.2))  # around lists, formulas and floats

    def emphasis(self, base: Face) -> Face:
        """A face that stands out from `base` at its size."""
        bold, italic = self.dice.weighted({(True, False): 6, (False, True): 2.5, (True, True): 1.2})
        font = self.heading_font if self.dice.chance(0.35) else base.font
        color = self.accent if self.colorful and self.dice.chance(0.3) else base.color
        return base.but(bold=bold, italic=italic, font=font, color=color)

    def heading_ladder(self) -> list[HeadingStyle]:
        """A style for each level, each a little quieter than the one above."""
        dice, genre = self.dice, self.genre
        largest = dice.uniform(0.95, 1.4) if genre is Genre.PAPER else dice.pick(1, 1.1, 1.2, 1.35, 1.5, 1.7, 2, 2.3)
        if genre is Genre.BOOK:
            largest = dice.uniform(1, 1.4)
        steps = [1, dice.uniform(0, 0.65), dice.uniform(0, 0.3), dice.pick(0, 0, 0.1), 0]
        styles: list[HeadingStyle] = []
        for depth, step in enumerate(steps):
            for _ in range(8):
                style = self.heading_style(1 + (largest - 1) * step, depth)
                if all(style.face != other.face for other in styles):
                    break
            styles.append(style)
        if self.sketch and dice.chance(0.25 if genre is Genre.PAPER else 0.45):
            styles = self.plain_ladder()
        noise = dice.pick(0, 0, 0.5)
        styles.sort(key=lambda style: -style.prominence() + dice.gauss(0, noise))
        self.place_headings(styles)
        if genre is Genre.BOOK:  # parts and chapters stand above the sections
            face = self.body.but(font=self.heading_font, bold=dice.chance(0.55), caps=dice.chance(0.2))
            face = face.but(color=styles[0].face.color if styles[0].face.color != WHITE else BLACK)
            align, scale = dice.pick("start", "start", "center", "center", "end"), largest + dice.uniform(0.15, 1)
            for factor in (scale, scale * dice.uniform(0.9, 1.35)):
                styles.insert(
                    0, HeadingStyle(face.scaled(factor), 0, self.em * dice.uniform(1.5, 7), align, tab=styles[-1].tab)
                )
        return styles

    def plain_ladder(self) -> list[HeadingStyle]:
        """As word processors and web pages set headings: one face in falling sizes, down to the body's."""
        dice = self.dice
        color = self.accent if self.colorful and dice.chance(0.7) else self.body.color
        face = self.body.but(font=self.heading_font, bold=dice.chance(0.8), color=color, caps=dice.chance(0.04))
        sizes = [self.em + dice.pick(0, 0, 0, 1, -0.5 * face.bold)]
        for _ in range(dice.pick(1, 2, 2, 3, 3)):
            sizes.insert(0, sizes[0] + dice.pick(1, 1, 1.5, 2, 2, 2, 3, 4))
        faces = [face.but(size=size) for size in sizes]
        faces += [
            faces[-1].but(italic=True),
            faces[-1].but(italic=True, bold=not face.bold),
            self.body.but(underline=True),
        ]
        return [HeadingStyle(face) for face in faces[:5]]

    def outer_style(self) -> HeadingStyle:
        """For front and back matter, which often looks unlike the chapters that it ranks with."""
        dice, top = self.dice, self.headings[self.genre is Genre.BOOK]
        if dice.chance(0.6) or top.decoration or top.in_margin:
            return top
        face = top.face.but(size=max(self.em, round(top.face.size * dice.pick(0.8, 0.9, 1, 1, 1.2))))
        face = face.but(
            caps=dice.chance(0.3),
            bold=face.bold or face.size < 1.2 * self.em,
            color=dice.pick(face.color, self.body.color),
        )
        return replace(top, face=face, align=dice.pick(top.align, "center"))

    def heading_style(self, scale: float, depth: int) -> HeadingStyle:
        dice = self.dice
        face = self.body.scaled(scale).but(
            font=self.heading_font if dice.chance(0.85) else self.body.font,
            bold=dice.chance((0.85, 0.68, 0.45, 0.4, 0.3)[depth]),
            italic=dice.chance((0.02, 0.27, 0.5, 0.55, 0.6)[depth]),
            caps=dice.chance((0.33, 0.06, 0.03, 0.03, 0.03)[depth]),
            small_caps=dice.chance(0.03),
            underline=dice.chance(0.07 if self.genre is Genre.REPORT else 0.01),
            color=self.accent if self.colorful and dice.chance(0.85 - 0.15 * depth) else self.body.color,
        )
        if depth and dice.chance(0.04 if self.genre in (Genre.PAPER, Genre.BOOK) else 0.01):
            face = self.body  # only the space around it shows the heading
        style = HeadingStyle(face, align="center" if dice.chance((0.13, 0.03, 0, 0, 0)[depth]) else "start")
        if dice.chance((0.17, 0.04, 0.01, 0, 0)[depth]):
            rule = f'{dice.pick(0.4, 0.8, 1.5)}pt+rgb("#{self.accent:06x}")'
            ground = dice.pick(self.tint, self.accent)
            style.decoration = dice.pick(
                f"stroke:(bottom:{rule}),inset:(bottom:3pt),",
                f"stroke:(bottom:{rule}),inset:(bottom:2pt),",
                f"stroke:(top:{rule}),inset:(top:4pt),",
                f'fill:rgb("#{ground:06x}"),inset:{dice.randint(2, 6)}pt,',
            )
            if style.decoration.startswith("fill") and ground == self.accent:
                style.face = face.but(color=WHITE)
        return style

    def place_headings(self, styles: list[HeadingStyle]) -> None:
        dice, em = self.dice, self.em
        above, below = dice.uniform(0.8, 2.2), dice.pick(0, 0.2, 0.4, 0.6, 1, 1.2)
        tab = dice.pick(0, 0, 0.6, 1, 1.2, 2.2)
        stepped = dice.chance(0.15) * dice.uniform(0.8, 2.5) * em
        indented_from = dice.pick(0, 1, 2, *[9] * 12)
        self.tight_stacks = dice.chance(0.4)  # no more space before a heading that follows another
        run_in_from = (
            dice.weighted({1: 10, 2: 38, 3: 25, 9: 27}) if self.genre is Genre.PAPER else dice.pick(3, 9, 9, 9)
        )
        for depth, style in enumerate(styles):
            style.above = max(self.gap, self.leading + em * above * dice.uniform(0.7, 1) ** depth)
            style.below = min(
                style.above, self.leading + em * below * dice.pick(1, 0.7, 0.5 if depth < 2 else 0) ** depth
            )
            style.tab, style.indent = tab, stepped * depth * (style.align == "start")
            if self.indent and indented_from <= depth and style.align == "start":
                style.indent = self.indent
            style.ending = dice.weighted({"": 94, ":": 4, ".": 2})
            looks_plain = style.face.but(size=em, caps=False, small_caps=False, underline=False) == self.body
            if looks_plain:
                style.above = max(style.above, self.gap + 0.7 * em)
                style.below = max(style.below, self.leading + 0.5 * em)
            elif depth >= run_in_from and not style.decoration:
                style.run_in = dice.pick(". ", ". ", ".\u2003", ".\u2003 ", ": ", "\u2003", ".\u2002", ".—")
                style.above = dice.pick(self.gap, style.above, style.above)
                style.face = style.face.but(size=min(style.face.size, em) + dice.pick(0, 0, 0, -0.5, 0.5, 1))
        if self.side and self.columns == 1 and not styles[0].decoration:
            styles[0].in_margin = self.genre is not Genre.PAPER and styles[0].face.size < 13 and dice.chance(0.5)
