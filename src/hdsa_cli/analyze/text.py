"""Joining lines into running text: spaces, line-end hyphens, accents and emphasis."""

import re
import unicodedata
from functools import cached_property
from itertools import groupby

from hdsa_cli.document import Mark, Run
from hdsa_cli.page import Line, Page, Span

HYPHENS, SOFT_HYPHEN = "-‐", "\xad"
PUNCTUATION = ".,;:!?()[]\"'“”‘’"
UNSPACED = re.compile("[\u0e00-\u0e7f\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
# Some typesetters draw an accent as a glyph of its own, before its letter.
ACCENTS = dict(zip("´¨ˆ˜ˇ˘˙˚˝¯¸", "\u0301\u0308\u0302\u0303\u030c\u0306\u0307\u030a\u030b\u0304\u0327", strict=True))
LOOSE_ACCENT = re.compile(f"([{''.join(ACCENTS)}])([A-Za-zı])")
PRESENTATION_FORMS = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
SPACES = re.compile(r"\s+")
ADDRESS = re.compile(r"(https?://|www\.|doi:)\S*[/.=_-]$")
MARKS = [Mark(bits) for bits in range(16)]


def normalise(text: str) -> str:
    if text.isascii():
        return SPACES.sub(" ", text) if "  " in text else text
    text = SPACES.sub(" ", text.replace(SOFT_HYPHEN, ""))
    text = LOOSE_ACCENT.sub(compose_accent, text)
    text = PRESENTATION_FORMS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return unicodedata.normalize("NFC", text)


def compose_accent(match: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", match[2].replace("ı", "i") + ACCENTS[match[1]])
    is_apostrophe = match[0] == "´s"
    return letter if len(letter) == 1 and not is_apostrophe else match[0]


def marks_of(span: Span, main: Span) -> int:
    marks = span.font.bold + 2 * (span.font.italic and not span.font.math)
    if span.size < 0.87 * main.size and not main.turned:
        rise = (main.baseline - span.baseline) / main.size
        marks += 4 * (rise > 0.15) + 8 * (rise < -0.08)
    return marks


class Joiner:
    """Joins the lines of one document, whose own spelling tells a compound from a broken word."""

    def __init__(self, pages: list[Page]) -> None:
        self.pages = pages

    @cached_property
    def words(self) -> set[str]:
        text = "\n".join([line.text for page in self.pages for line in page.lines]).lower()
        for hyphen in HYPHENS + SOFT_HYPHEN:  # so that the halves of a broken word do not count as words
            text = text.replace(hyphen + "\n", "\0")
        return {word.strip(PUNCTUATION) for word in set(text.split())}

    def runs(self, lines: list[Line]) -> list[Run]:
        pieces: list[tuple[int, str]] = []
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            texts = [span.text for span in line.spans]
            texts[0] = texts[0].lstrip()
            texts[-1] = texts[-1].rstrip()
            if following:
                dropped, added = self.seam(line, following)
                texts[-1] = texts[-1][: len(texts[-1]) - dropped] + added
            pieces += [(marks_of(span, line.main), text) for span, text in zip(line.spans, texts, strict=True)]
        runs: list[Run] = []
        for marks, group in groupby(pieces, lambda piece: piece[0]):
            text = normalise("".join([text for _, text in group]))
            if text := text.lstrip() if runs and runs[-1].text.endswith(" ") else text:
                runs.append(Run(text, MARKS[marks]))
        return runs

    def text(self, lines: list[Line]) -> str:
        return "".join([run.text for run in self.runs(lines)])

    def seam(self, line: Line, following: Line) -> tuple[int, str]:
        """How many characters to drop from the end of a line, and what to put before the next."""
        end, start = line.text[-1], following.text[0]
        if len(line.text) == 1 and end.isupper() and line.main.size > 1.8 * following.main.size:  # a drop cap
            return 0, ""
        if line.lead:
            return 0, " " * (
                line.spans[-1].text[-1].isspace()
                or following.spans[0].text[0].isspace()
                or following.box[0] - line.box[2] > 1
            )
        if end == SOFT_HYPHEN:
            return 1, ""
        if end.isascii() and end.isalnum():
            return 0, " "
        last_word = line.text.rpartition(" ")[2]
        if ADDRESS.search(last_word) and not start.isupper():
            return 0, ""
        if end in HYPHENS and len(last_word) > 1:
            return self.is_broken(
                last_word[:-1].lstrip(PUNCTUATION), following.text.partition(" ")[0].rstrip(PUNCTUATION)
            ), ""
        tight = (end in "–—/" and len(last_word) > 1) or (UNSPACED.match(end) and UNSPACED.match(start))
        return 0, "" if tight else " "

    def is_broken(self, head: str, tail: str) -> bool:
        """Whether the hyphen between these only served the line's end."""
        if not (head[-1:].isalpha() and tail[:1].isalpha()) or (tail[0].isupper() and not head.isupper()):
            return False
        head, tail = head.lower(), tail.lower()
        if head + tail in self.words:
            return True
        if f"{head}-{tail}" in self.words or len(head) == 1:
            return False
        if "-" in head + tail:
            parts = head.rpartition("-")[2], tail.partition("-")[0]
            return "".join(parts) in self.words or not all(part in self.words or len(part) < 4 for part in parts)
        return not (min(len(head), len(tail)) > 3 and head in self.words and tail in self.words)


def listing(lines: list[Line]) -> str:
    """Code, with its line breaks and indents."""
    edge = min(line.box[0] for line in lines)
    rows: list[str] = []
    before = None
    for line in lines:
        width = max((line.box[2] - line.box[0]) / len(line.text), 0.3 * line.main.size)
        column = round((line.box[0] - edge) / width)
        drop = (line.main.baseline - before.main.baseline) / line.main.size if before else 1
        if abs(drop) < 0.5:
            rows[-1] = (rows[-1] + " ").ljust(column) + line.text
        else:
            rows += [""] * (drop > 2.1) + [" " * column + line.text]
        before = line
    return "\n".join(rows).replace("\xa0", " ")
