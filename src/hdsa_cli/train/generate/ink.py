"""Typst code for labelled text. Each element is set in a colour that is its id, which the labeller later swaps back."""

import json
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, NamedTuple

from hdsa_cli.document import Role
from hdsa_cli.train.sample import UNKNOWN, either

BLACK, WHITE = 0x000000, 0xFFFFFF


@dataclass(frozen=True)
class Face:
    font: str
    size: float
    bold: bool = False
    italic: bool = False
    color: int = BLACK
    caps: bool = False
    small_caps: bool = False
    underline: bool = False

    def but(self, **changes: Any) -> "Face":
        return replace(self, **changes)

    def scaled(self, factor: float) -> "Face":
        return replace(self, size=round(self.size * factor * 2) / 2)


class Element(NamedTuple):
    id: int
    roles: int
    level: int = 0
    group: int = UNKNOWN
    late: bool = False  # read after the rest of its page, as footnotes and margin notes are


class Ink:
    def __init__(self) -> None:
        self.ids = count()
        self.colors: dict[tuple[Element, int | None], int] = {}  # no true colour: a corner of a figure

    def element(self, *roles: Role, level: int = 0, group: int = UNKNOWN, late: bool = False) -> Element:
        return Element(next(self.ids), either(*roles), level, group, late)

    def fill(self, element: Element, color: int | None) -> str:
        return rgb(self.colors.setdefault((element, color), len(self.colors) + 1))

    def text(self, element: Element, face: Face, text: str) -> str:
        if face.small_caps and len(text) > 1:
            capitals = face.but(small_caps=False, caps=True)
            return self.text(element, capitals, text[0]) + "+" + self.text(element, capitals.scaled(0.8), text[1:])
        return self.styled(element, face, json.dumps(text.upper() if face.caps else text, ensure_ascii=False))

    def styled(self, element: Element, face: Face, content: str) -> str:
        if face.underline:
            content = f"underline({content})"
        emphasis = ",weight:700" * face.bold + ',style:"italic"' * face.italic
        return f'text(font:"{face.font}",size:{face.size}pt{emphasis},fill:{self.fill(element, face.color)},{content})'

    def corner(self, element: Element, where: str) -> str:
        """A dot that tells the labeller where a figure is."""
        return f'place({where},text(font:"Lato",size:3pt,fill:{self.fill(element, None)},"."))'


def rgb(color: int) -> str:
    return f'rgb("#{color:06x}")'


def pt(length: float) -> str:
    return f"{length:.1f}pt"


def join(*parts: str) -> str:
    return "{" + ";".join([*filter(None, parts), "[]"]) + "}"


def block(content: str, above: float, below: float, options: str = "") -> str:
    return f"block(width:100%,above:{pt(above)},below:{pt(below)},{options}{content})"


def par(content: str, align: str = "start", indent: float = 0, hanging: float = 0, justify: bool | None = None) -> str:
    justified = "" if justify is None and align == "start" else f"justify:{str(bool(justify)).lower()},"
    indents = f"first-line-indent:(amount:{pt(indent)},all:true),hanging-indent:{pt(hanging)}"
    return f"align({align},par({justified}{indents},{content}))"


def hung(marker: str, content: str, width: float, justify: bool | None = None) -> str:
    """Text with its number or bullet at a tab stop before it."""
    return par(
        f"box(width:{pt(width)},box(width:20em,align(start,{marker})))+{content}", hanging=width, justify=justify
    )
