"""Finding the lines that a file's bookmarks point at."""

from typing import NamedTuple

from rapidfuzz import fuzz

from hdsa_cli.analyze.survey import Survey, letters, line_spot, style_of
from hdsa_cli.numbering import leading_number
from hdsa_cli.page import Line, Page

LONGEST_HEADING = 5  # lines


class Bookmarked(NamedTuple):
    page: int
    lines: range
    level: int


def find_bookmarked(bookmarks: list[tuple[int, str, int]], pages: list[Page], survey: Survey) -> list[Bookmarked]:
    found = []
    taken: set[tuple[int, int]] = set()
    for level, title, number in bookmarks:
        page = number - 1
        if not 0 <= page < len(pages):
            continue
        places = [lines for lines in printings(title, pages[page].lines) if (page, lines[-1]) not in taken]
        if places:
            lines = max(places, key=lambda lines: prominence(pages[page].lines[lines[0]], survey))
            taken.update((page, line) for line in lines)
            found.append(Bookmarked(page, with_number(lines, pages[page].lines), level))
    return found


def unnumbered(text: str) -> str:
    return letters(text[leading_number(text).length :]) or letters(text)


def printings(title: str, lines: list[Line]) -> list[range]:
    """The runs of lines that spell the title."""
    wanted = unnumbered(title.strip())
    found = []
    for start, line in enumerate(lines):
        text = unnumbered(line.text)
        if len(wanted) < 2 or not text or text[:3] != wanted[:3]:
            continue
        stop = start + 1
        while len(text) < len(wanted) - 2 and stop < min(len(lines), start + LONGEST_HEADING):
            text += letters(lines[stop].text)
            stop += 1
        if fuzz.ratio(text, wanted) >= 92:
            found.append(range(start, stop))
    return found


def prominence(line: Line, survey: Survey) -> tuple[bool, float, bool]:
    return survey.repeats(line_spot(line)) < 2, style_of(line)[1], line.main.font.bold


def with_number(found: range, lines: list[Line]) -> range:
    """Take in a number that stands before the heading, or a "Chapter 2" above it."""
    if found.start:
        before, first = lines[found.start - 1], lines[found.start]
        number = leading_number(before.text)
        if number.length == len(before.text) and (number.word or abs(before.box[3] - first.box[3]) < 3):
            return range(found.start - 1, found.stop)
    return found
