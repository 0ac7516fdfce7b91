"""Finding the lines that print the headings that a file claims."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz import fuzz

from hdsa_cli.analyze.survey import Survey, letters, line_spot, style_of
from hdsa_cli.numbering import leading_number
from hdsa_cli.page import Claim, Line, Page

LONGEST_HEADING = 7  # lines
ALIKE = 90  # percent


class Printing(NamedTuple):
    claim: Claim
    page: int
    lines: range


def find_printings(claims: list[Claim], pages: list[Page], survey: Survey) -> list[Printing]:
    found = []
    taken: set[tuple[int, int]] = set()
    keys: dict[int, list[str]] = {}
    ordered = in_page_order(claims)
    for claim in claims:
        if claim not in ordered and leading_number(claim.title).word:  # "Table 4", from a list of tables
            continue
        # A bookmark may point at the foot of the page before its heading.
        for page in (page for page in (claim.page, claim.page + 1) if 0 <= claim.page <= page < len(pages)):
            lines = pages[page].lines
            if page not in keys:
                keys[page] = [unnumbered(line.text) for line in lines]
            places = [place for place in spellings(claim.title, lines, keys[page]) if (page, place[-1]) not in taken]
            if places:
                place = max(places, key=lambda place: prominence(lines[place[0]], survey))
                taken.update((page, line) for line in place)
                found.append(Printing(claim, page, with_number(place, lines)))
                break
    return found


def in_page_order(claims: list[Claim]) -> set[Claim]:
    """The most claims that never turn back a page."""
    ends: list[int] = []  # for each length, the run of that length that ends earliest
    before: list[int | None] = []
    for at, claim in enumerate(claims):
        length = bisect_right(ends, claim.page, key=lambda end: claims[end].page)
        before.append(ends[length - 1] if length else None)
        ends[length : length + 1] = [at]
    kept, last = set(), ends[-1] if ends else None
    while last is not None:
        kept.add(claims[last])
        last = before[last]
    return kept


def unnumbered(text: str) -> str:
    return letters(text[leading_number(text).length :]) or letters(text)


def spellings(title: str, lines: list[Line], keys: list[str]) -> Iterator[range]:
    """The runs of lines that spell the title."""
    wanted = unnumbered(" ".join(title.split()))
    for start, text in enumerate(keys):
        if text and text[:3] == wanted[: min(3, len(text))]:
            stop = start + 1
            while len(text) < len(wanted) - 1 and stop < min(len(lines), start + LONGEST_HEADING):
                text += letters(lines[stop].text)
                stop += 1
            if fuzz.ratio(text, wanted) >= ALIKE:
                yield range(start, stop)


def prominence(line: Line, survey: Survey) -> tuple[float, bool, bool]:
    """Of several lines with the same words, the heading is the one that stands out, and not the running head."""
    return style_of(line)[1], survey.repeats(line_spot(line)) < 2, line.main.font.bold


def with_number(found: range, lines: list[Line]) -> range:
    """Take in a number that stands before the heading, or a "Chapter 2" or a large "2" above it."""
    if found.start:
        before, first = lines[found.start - 1], lines[found.start]
        number = leading_number(before.text)
        belongs = number.word or abs(before.box[3] - first.box[3]) < 3 or before.main.size >= first.main.size
        is_near = -3 < first.box[3] - before.box[3] < 6 * max(first.main.size, before.main.size)
        if number.length == len(before.text) and belongs and is_near:
            return range(found.start - 1, found.stop)
    return found
