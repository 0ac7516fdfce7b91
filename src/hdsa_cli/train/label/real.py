"""Labels for a real PDF. Authors tag carelessly, so a line keeps every role that its look leaves open."""

import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

from hdsa_cli.analyze.printings import Printing, find_printings
from hdsa_cli.analyze.survey import Style, Survey, graphic_spot, line_spot, style_of
from hdsa_cli.document import Role
from hdsa_cli.numbering import Digits, leading_number
from hdsa_cli.page import Graphic, Line, Page
from hdsa_cli.read import open_pdf, read_page
from hdsa_cli.read.claims import bookmark_claims, is_tagged
from hdsa_cli.train.label.tags import Tag, tag_lines
from hdsa_cli.train.sample import ANY_ROLE, UNKNOWN, Label, Sample, either, rank_in_order

CAPTION = re.compile(r"(?i)(fig(ure|ura|\.)|tab(le|leau|la|elle|ella)|abbildung|exhibit|chart|図|表)\s*[A-Z]?[-.]?\d")
LEADERS = re.compile(r"(\. ?){5}|…{2}|_{5}")
HEADING, TITLE, FURNITURE = either(Role.HEADING), either(Role.TITLE), either(Role.FURNITURE)
BOOKMARKED_ELEMENTS = 10**7  # their ids start above those of tags


def label_real(path: Path, most_pages: int) -> Sample | None:
    """None for a file whose tags and bookmarks tell too little."""
    with open_pdf(path) as pdf:
        bookmarks = [claim for claim in bookmark_claims(pdf) if claim.page < most_pages]
        if len(bookmarks) < 4 and not is_tagged(pdf):
            return None
        pages = [read_page(page) for page in pdf.pages(0, min(most_pages, len(pdf)))]
    survey = Survey(pages)
    tags = tag_lines(path, pages)
    bookmarked = find_printings(bookmarks, pages, survey)
    if len(bookmarked) < max(4, 0.75 * len(bookmarks)):
        bookmarked = []
    sizes = Counter(tag.element for page in tags for tag in page)
    if not bookmarked and len(sizes) < 10:
        return None

    sample = Sample(pages)
    whole = tags_hold_paragraphs(pages, tags)
    for index, (page, page_tags) in enumerate(zip(pages, tags, strict=True)):
        labels = [
            Label(possible_roles(line, tag, sizes[tag.element], page, index, survey), level=tag.level)
            for line, tag in zip(page.lines, page_tags, strict=True)
        ]
        for at in margin_numbers(page):
            labels[at] = Label(FURNITURE)
        if whole:
            add_structure(page.lines, labels, page_tags)
        sample.labels.append(labels + [Label(graphic_roles(graphic, survey)) for graphic in page.graphics])
    tagged_headings = len({tag.element for page in tags for tag in page if tag.role is Role.HEADING})
    if bookmarked and (tagged_headings < 0.8 * len(bookmarked) or not whole):
        use_bookmarks(sample, bookmarked)
    else:
        sample.has_outline = whole and tagged_headings >= 4
    sample.has_outline &= styles_bear_out_levels(sample)
    return sample


def tags_hold_paragraphs(pages: list[Page], tags: list[list[Tag]]) -> bool:
    """Some programs tag each line, or each page, as a paragraph."""
    cut = kept = 0
    for page, page_tags in zip(pages, tags, strict=True):
        for line, (before, tag) in zip(page.lines[1:], pairwise(page_tags), strict=True):
            if tag.role is before.role is Role.PARAGRAPH and line.text[0].islower():
                cut += tag.element != before.element
                kept += tag.element == before.element
    elements = {tag.element for page in tags for tag in page}
    return cut <= 0.15 * kept and len(elements) > 3 * len(pages)


def margin_numbers(page: Page) -> list[int]:
    """The line numbers of a draft, which word processors tag as part of the text."""
    text_edge = min((line.box[0] for line in page.lines if not line.text.isdigit()), default=0)
    numbers = [at for at, line in enumerate(page.lines) if line.text.isdigit() and line.box[2] < text_edge]
    return numbers if len(numbers) > 4 else []


def stands_out(line: Line, survey: Survey) -> bool:
    font, size, color = style_of(line)
    return size > 0.85 * survey.em and (
        size > 1.05 * survey.em or font != survey.body[0] or color != survey.body[2] or line.text.isupper()
    )


def possible_roles(line: Line, tag: Tag, element_lines: int, page: Page, index: int, survey: Survey) -> int:
    at_edge = not 0.12 * page.height < line.box[1] < 0.88 * page.height
    if at_edge and survey.repeats(line_spot(line)) >= max(2, 0.3 * survey.page_count) and tag.role is not Role.TABLE:
        return FURNITURE | (TITLE if index == 0 else 0)
    on_cover = either(Role.TITLE, Role.BYLINE, Role.PARAGRAPH) if index == 0 else 0
    match tag.role:
        case None:
            may_head = stands_out(line, survey) and not line.main.font.mono and not LEADERS.search(line.text)
            may_head &= line.main.font.bold or not line.text[0].islower() or line.main.size > 1.05 * survey.em
            return (
                ANY_ROLE & ~(0 if may_head else HEADING) & ~(0 if index < 2 else TITLE) & ~(0 if at_edge else FURNITURE)
            )
        case Role.FURNITURE:
            return FURNITURE | on_cover | either(Role.TABLE) if at_edge else ANY_ROLE
        case Role.FIGURE:
            return ANY_ROLE if len(line.text) > 30 or on_cover else either(Role.FIGURE, Role.CAPTION, Role.FORMULA)
        case Role.HEADING if element_lines > 5 or CAPTION.match(line.text):
            return either(Role.HEADING, Role.PARAGRAPH, Role.CAPTION, Role.LIST_ITEM)
        case Role.TITLE:
            return TITLE | either(Role.BYLINE) if index == 0 else TITLE | HEADING
        case Role.PARAGRAPH | Role.LIST_ITEM:
            return (
                prose_roles(line, tag.role, element_lines, index, survey)
                | on_cover
                | (FURNITURE * at_edge * (element_lines == 1))
            )
    return either(tag.role) | (on_cover if tag.role is not Role.FOOTNOTE else 0)


def prose_roles(line: Line, tagged: Role, element_lines: int, index: int, survey: Survey) -> int:
    if LEADERS.search(line.text) and line.text[-1].isdigit():
        return either(Role.CONTENTS)
    roles = [tagged]
    short = element_lines <= 3
    number = leading_number(line.text)
    if short and stands_out(line, survey) and not line.lead and number.digits is not Digits.BULLET:
        roles += [Role.HEADING, Role.CAPTION]
    if short and len(number.values) > 1:
        roles.append(Role.HEADING)
    if short and index < 3:
        roles += [Role.BYLINE, Role.CONTENTS]
    if short and len(line.text) < 25:
        roles += [Role.TABLE, Role.FIGURE, Role.CONTENTS, Role.FORMULA]
    if number.digits:
        roles.append(Role.LIST_ITEM)
    if line.main.size < 0.95 * survey.em:
        roles += [Role.FOOTNOTE, Role.CAPTION]
    if line.main.font.mono:
        roles.append(Role.CODE)
    if line.main.font.math or "=" in line.text:
        roles.append(Role.FORMULA)
    return either(*roles)


def graphic_roles(graphic: Graphic, survey: Survey) -> int:
    return FURNITURE if survey.repeats(graphic_spot(graphic.box)) >= max(2, 0.3 * survey.page_count) else ANY_ROLE


def add_structure(lines: list[Line], labels: list[Label], tags: list[Tag]) -> None:
    """Elements and reading order. An element's first line tells what else all of it may be."""
    known = [
        at for at, tag in enumerate(tags) if tag.element != UNKNOWN and labels[at].roles not in (ANY_ROLE, FURNITURE)
    ]
    first: dict[int, int] = {}
    for at in sorted(known, key=lambda at: tags[at].order):
        start = first.setdefault(tags[at].element, at)
        if tags[at].role is Role.PARAGRAPH:
            text = lines[start].text
            if CAPTION.match(text) and not LEADERS.search(text):
                labels[at].roles |= either(Role.CAPTION)
            labels[at].roles |= labels[start].roles & either(Role.LIST_ITEM, Role.CONTENTS)
        # A listing is tagged line by line, which says nothing of where it ends.
        labels[at].element = UNKNOWN if lines[at].main.font.mono and tags[at].table == UNKNOWN else tags[at].element
        labels[at].group = tags[at].table
    known.sort(key=lambda at: (tags[at].role is Role.FOOTNOTE, tags[first[tags[at].element]].order, at))
    rank_in_order([labels[at] for at in known])


def use_bookmarks(sample: Sample, bookmarked: list[Printing]) -> None:
    for labels in sample.labels:
        for label in labels:
            if label.roles == HEADING:
                label.roles, label.level = either(Role.HEADING, Role.PARAGRAPH), 0
    for element, (claim, page, lines) in enumerate(bookmarked, BOOKMARKED_ELEMENTS):
        for at in lines:
            label = sample.labels[page][at]
            # The first bookmark may be the title.
            label.roles = HEADING | (TITLE if element == BOOKMARKED_ELEMENTS and page == 0 else 0)
            label.element, label.level = element, claim.level


def styles_bear_out_levels(sample: Sample) -> bool:
    """Whether headings that look and are numbered alike mostly have one level."""
    levels: dict[tuple[Style, bool, int], Counter[int]] = {}
    for page, labels in zip(sample.pages, sample.labels, strict=True):
        for line, label in zip(page.lines, labels, strict=False):
            if label.roles == HEADING:
                look = style_of(line), line.text.isupper(), len(leading_number(line.text).values)
                levels.setdefault(look, Counter())[label.level] += 1
    return sum(max(counts.values()) for counts in levels.values()) > 0.75 * sum(c.total() for c in levels.values())
