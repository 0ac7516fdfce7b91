"""The bullets and numbers that open list items and headings."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

# Symbol fonts put their bullets in the private-use area, and word processors use a typewriter's "o".
BULLETS = "•◦▪▫■□●○◆◇♦❖►▶▸‣⁃·∙➢➤➔→✓✔❑☐◼⚫\ue000-\uf8ff"
BULLET = re.compile(rf"[{BULLETS}o–—*-]")
LEADING_BULLET = re.compile(rf"[{BULLETS}]\s*|[o–—*−-]\s+")

NUMBER = re.compile(
    r"""(?P<word>(?:[^\W\d_]{3,10}\.?\s+|§\s*|第\s*)(?=[\dIVX]|[A-Z]\b|[一二三四五六七八九十]))?
        (?P<open>[(\[])?
        (?P<head>\d{1,3}|[IVXL]{1,6}|[ivxl]{1,6}|[A-Z]|(?P<letter>[a-z])(?P=letter){0,2}|[一二三四五六七八九十])
        (?P<tail>(?:[.-]\d{1,3})*)
        (?:(?P<close>[.):\]])(?:\s+|$|(?=[A-Z][a-z]))|[章节節、]\s*|\s+|$)""",
    re.VERBOSE,
)
ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}
HAN = "一二三四五六七八九十"


class Digits(IntEnum):
    NONE = 0
    ARABIC = 1
    UPPER_ROMAN = 2
    LOWER_ROMAN = 3
    UPPER_LETTER = 4
    LOWER_LETTER = 5
    DOUBLE_LETTER = 6
    HAN = 7
    BULLET = 8


class Number(NamedTuple):
    """A printed number. "Chapter 2.3" has the word "chapter" and the values (2, 3)."""

    digits: Digits = Digits.NONE
    values: tuple[int, ...] = ()
    word: str = ""
    punctuation: str = ""
    length: int = 0  # of the text that it takes up
    as_letter: int = 0  # "I." is the first numeral or the ninth letter


UNNUMBERED = Number()


def leading_number(text: str) -> Number:
    match = NUMBER.match(text)
    if match:
        return parse_number(match.group("word", "open", "head", "tail", "close"), match.end())
    bullet = LEADING_BULLET.match(text)
    return Number(Digits.BULLET, punctuation=text[0], length=bullet.end()) if bullet else UNNUMBERED


@lru_cache(maxsize=4096)
def parse_number(parts: tuple[str | None, ...], length: int) -> Number:
    word, opening, head, tail, closing = (part or "" for part in parts)
    if word[:1].islower():
        return UNNUMBERED
    if head == "o" and not (word or opening or tail or closing):
        return Number(Digits.BULLET, punctuation=head, length=length)
    letter = ord(head[0].lower()) - ord("a") + 1 if len(head) == 1 and head.isascii() and head.isalpha() else 0
    if head.isdecimal():
        digits, value = Digits.ARABIC, int(head)
    elif head in HAN:
        digits, value = Digits.HAN, HAN.index(head) + 1
    elif head.islower() and not (closing or tail):
        return UNNUMBERED
    elif set(head.upper()) <= set(ROMAN) and head.upper() != "L":
        digits, value = Digits.UPPER_ROMAN if head.isupper() else Digits.LOWER_ROMAN, roman_value(head.upper())
    elif len(head) > 1:
        digits, value = Digits.DOUBLE_LETTER, ord(head[0]) - ord("a") + 1
    else:
        digits, value = Digits.UPPER_LETTER if head.isupper() else Digits.LOWER_LETTER, letter
    values = (value, *map(int, re.findall(r"\d+", tail)))
    if len(values) == 2 and values[1] == 0:  # "2.0" heads 2.1 and 2.2
        values = values[:1]
    return Number(digits, values, word.strip().lower(), opening + closing, length, letter)


def roman_numeral(value: int) -> str:
    """Right below 90, which is as far as numbered lists and front matter go."""
    tens = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX")[value // 10 % 9]
    return tens + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[value % 10]


def roman_value(numeral: str) -> int:
    values = [ROMAN[letter] for letter in numeral]
    return sum(-value if value < after else value for value, after in zip(values, [*values[1:], 0], strict=True))
