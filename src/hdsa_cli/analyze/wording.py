"""A text as the models see it: the shapes of its first and last characters, and a few hashed words."""

import unicodedata
from functools import lru_cache
from zlib import crc32

import numpy as np

from hdsa_cli.numbering import BULLETS, Digits, Number
from hdsa_cli.page import Floats, Ints

HEAD, TAIL, WORDS = 8, 4, 3
# The first eight are also counted over the whole text.
SHAPES = "Aa0 .,=H" + "\0:;-–()[]?\"'/@*%•§©_"
COUNTED = 8
ALIKE = {"。": ".", "…": ".", "，": ",", "、": ",", "：": ":", "—": "–", "‐": "-", "\xad": "-", "!": "?", "†": "*"}
WORD_BUCKETS = 4096
FIRST_NUMBER_CODE = (HEAD + TAIL) * len(SHAPES)
FIRST_WORD_CODE = FIRST_NUMBER_CODE + 4 * len(Digits)
CODE_COUNT = FIRST_WORD_CODE + WORD_BUCKETS


class ShapeTable(dict[int, int]):
    """For str.translate: from a character to the index of its shape."""

    def __missing__(self, code: int) -> int:
        self[code] = SHAPES.index(shape(chr(code)))
        return self[code]


def shape(character: str) -> str:
    character = ALIKE.get(character, character)
    category = unicodedata.category(character)
    if character in SHAPES[3:7] + SHAPES[COUNTED:]:
        return character
    if character in BULLETS or category == "Co":
        return "•"
    if category[0] == "L" and ("\u0370" <= character <= "\u03ff" or character >= "\U0001d400"):
        return "="
    by_category = {
        "Lu": "A",
        "Ll": "a",
        "Lo": "H",
        "Nd": "0",
        "Zs": " ",
        "Sm": "=",
        "Ps": "(",
        "Pe": ")",
        "Pi": '"',
        "Pf": '"',
    }
    return by_category.get(category, "_")


SHAPE_TABLE = ShapeTable()
PADDING = SHAPES.index("\0")
SLOTS = np.arange(HEAD + TAIL) * len(SHAPES)


@lru_cache(maxsize=1 << 16)
def word_code(word: str) -> int:
    stem = "".join(filter(str.isalpha, word)).lower()[:8]
    return FIRST_WORD_CODE + crc32(stem.encode()) % WORD_BUCKETS


def describe_texts(texts: list[str], numbers: list[Number]) -> tuple[Floats, Ints]:
    """The values and the codes of each text. The word codes come last."""
    count = len(texts)
    lengths = np.array([len(text) for text in texts])
    shapes = np.frombuffer(("".join(texts) + "\0").translate(SHAPE_TABLE).encode("ascii"), np.uint8)
    ends = lengths.cumsum()
    starts = ends - lengths
    at = np.concatenate([starts[:, None] + np.arange(HEAD), ends[:, None] - np.arange(TAIL, 0, -1)], axis=1)
    inside = (at >= starts[:, None]) & (at < ends[:, None])
    characters = np.where(inside, shapes[np.where(inside, at, 0)], PADDING) + SLOTS
    owner = np.repeat(np.arange(count), lengths)
    counts = np.bincount(owner * len(SHAPES) + shapes[:-1], minlength=count * len(SHAPES)).reshape(count, -1)

    codes, values = [], []
    for text, number in zip(texts, numbers, strict=True):
        first, _, rest = text.partition(" ")
        second = text[number.length :].partition(" ")[0] if number.length else rest.partition(" ")[0]
        kind = FIRST_NUMBER_CODE + 4 * number.digits + min(len(number.values[1:]), 3)
        codes.append((kind, word_code(first), word_code(second), word_code(text.rpartition(" ")[2])))
        values.append(
            (bool(number.word), 0 < number.length == len(text), second[:1].isupper(), ". ." in text or "...." in text)
        )
    shares = np.sqrt(counts[:, :COUNTED] / np.maximum(lengths, 1)[:, None])
    measures = np.column_stack([shares, np.log1p(lengths) / 3, np.minimum(counts[:, 4], 4) / 4, values])
    return measures.astype(np.float32), np.column_stack([characters, codes])
