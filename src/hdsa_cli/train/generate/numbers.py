"""Printed numbers for generated lists and headings."""

import re
from dataclasses import dataclass

from hdsa_cli.numbering import roman_numeral
from hdsa_cli.train.generate.design import Genre
from hdsa_cli.train.generate.dice import Dice

LEGAL_SCHEMES = ["I. A. 1. a)", "I. A. 1)", "A. I. 1. a) aa)", "I. 1. a) aa) (1)", "1. a. i.", "A. 1. (a)"]


def format_number(pattern: str, value: int) -> str:
    """`pattern` shows the first number, such as "(a)" or "Part I"."""
    letter = chr(ord("a") + (value - 1) % 26)
    forms = {
        "1": str(value),
        "a": letter,
        "aa": 2 * letter,
        "A": letter.upper(),
        "I": roman_numeral(value),
        "i": roman_numeral(value).lower(),
    }
    return re.sub(r"(?<![A-Za-z])(1|aa|a|A|I|i)(?![A-Za-z])", lambda match: forms[match[0]], pattern)


@dataclass
class Scheme:
    """How a document numbers its sections."""

    patterns: list[str]  # one for each level; "." continues the number above, as 2.1 does 2
    closing: str = ""

    def number(self, depth: int, value: int, above: str) -> str:
        pattern = self.patterns[depth] if depth < len(self.patterns) else ""
        if pattern != ".":
            return format_number(pattern, value)
        stem = re.search(r"(\d+|\b[A-Z]+\b)(\.[1-9]\d*)*(?!.*\b\d)", above.removesuffix(".0").split(" ")[-1])
        return f"{stem[0]}.{value}{self.closing}" if stem else ""


def draw_scheme(dice: Dice, genre: Genre, chapter: str) -> Scheme:
    """A book's scheme starts at its chapters."""
    closing = dice.pick("", ".")
    named = f"{chapter} {dice.pick('1', '1', '1', 'I')}{dice.pick('', '.', ':', ' –')}" if chapter != "第" else "第1章"
    legal = dice.choice(LEGAL_SCHEMES).split()
    below = ["."] * dice.pick(1, 2, 2, 3, 3, 5, 5) + [dice.pick("", "", "", "a)", "A.", "(1)")]
    if genre is Genre.BOOK:
        first = dice.pick("1", "1.", named, named, "")
        rest = dice.pick([], [], legal, legal, ["1" + closing, *below], *[below] * 3 * bool(first))
        return Scheme([first, *rest], closing)
    unnumbered = 55 if genre is Genre.PAPER else 40 if genre is Genre.REPORT else 300
    official = genre is Genre.REPORT
    kind = dice.weighted(
        {"none": unnumbered, "decimal": 38, "legal": 7, "named": 7 * official, "statute": 6 * official, "top": 3}
    )
    clause = f"{dice.pick('Sec.', 'Section', '§', 'Rule', 'Art.')} {dice.randint(2, 9)}{dice.pick('-', '.')}1{closing}"
    division = dice.pick("ARTICLE I.", "PART I", "Subpart A.", "TITLE I", "Division 1.")
    patterns = {
        "decimal": [
            dice.pick("1" + closing, "1" + closing, "1" + closing, "1.", "1.0" if genre is Genre.REPORT else "1"),
            *below,
        ],
        "legal": legal[: dice.randint(1, 5)],
        "named": [named, *dice.pick([], below, legal)],
        "statute": dice.pick([clause], [division, clause], [division, clause, "(a)"], [division, "1.", "(a)"]),
        "top": dice.pick(["1."], ["", "1."], ["", "A."]),
    }
    return Scheme(patterns.get(kind, []), closing)
