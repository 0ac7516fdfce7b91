"""From a PDF to lines and graphics, and from lines to running text."""

import pymupdf
import pytest

from hdsa_cli.analyze.tables import grid
from hdsa_cli.analyze.text import Joiner, listing
from hdsa_cli.document import Mark, Run
from hdsa_cli.numbering import Digits, leading_number
from hdsa_cli.page import Font, Page, Span, transform
from hdsa_cli.read import read_page
from hdsa_cli.read.lines import make_line


@pytest.fixture
def page():
    with pymupdf.open() as pdf:
        yield pdf.new_page(width=400, height=600)


def texts(page):
    return [line.text for line in read_page(page).lines]


def test_lines_are_cut_at_a_gutter(page):
    page.insert_text((50, 100), "left column")
    page.insert_text((120, 100), "right column")
    assert texts(page) == ["left column", "right column"]


def test_an_opening_phrase_in_another_style_is_its_own_line(page):
    page.insert_text((50, 100), "Samples. ", fontname="hebo")
    page.insert_text((101, 100), "They were dried and weighed.")
    lead, rest = read_page(page).lines
    assert (lead.text, lead.lead, lead.main.font.bold) == ("Samples.", True, True)
    assert (rest.text, rest.lead) == ("They were dried and weighed.", False)


def test_text_drawn_twice_is_read_once(page):
    page.insert_text((50, 100), "book 1100")
    page.insert_text((50.3, 100), "book 1100")
    assert texts(page) == ["book 1100"]


def test_a_drop_cap_joins_its_word(page):
    page.insert_text((50, 120), "R", fontsize=40)
    page.insert_text((82, 98), "ealized in the end")
    assert texts(page) == ["Realized in the end"]


@pytest.mark.parametrize("angle", [0, 90, 180, 270])
def test_sideways_text_is_read_upright_and_placed_as_displayed(page, angle):
    page.insert_text((200, 300), "first line\nsecond line", rotate=angle)
    read = read_page(page)
    first, second = read.lines
    assert first.box[0] == pytest.approx(second.box[0]) and first.box[1] < second.box[1]
    assert transform(first.box, read.to_display) == pytest.approx(tuple(page.search_for("first line")[0]), abs=4)


def test_strokes_become_graphics_and_rules(page):
    for bar in range(5):
        page.draw_rect((50 + 20 * bar, 150 - 10 * bar, 68 + 20 * bar, 200), fill=(1, 0, 0), color=None)
    page.draw_line((50, 400), (350, 400))
    read = read_page(page)
    assert [(graphic.box, graphic.strokes) for graphic in read.graphics] == [((50, 110, 148, 200), 5)]
    assert len(read.rules) == 1


def span(text, x=0, row=0, size=10, rise=0):
    baseline = 12 * row - rise
    return Span(text, x, baseline - 8, x + 6 * len(text), baseline + 2, baseline, size, Font("Serif"), 0)


@pytest.mark.parametrize(
    ("printed", "joined"),
    [
        ("a large vocab-\nulary", "a large vocabulary"),
        ("a large vocab\xad\nulary", "a large vocabulary"),
        ("some n-\noctanal", "some n-octanal"),
        ("state-of-\nthe-art", "state-of-the-art"),
        ("well-known, and well-\nknown", "well-known, and well-known"),
        ("anti-\nAmerican", "anti-American"),
        ("pages 10–\n20", "pages 10–20"),
        ("https://example.org/\npath", "https://example.org/path"),
        ("日本語の\n文章", "日本語の文章"),
        ("한국어\n문장", "한국어 문장"),
        ("Lemaˆıtre was eﬃcient", "Lemaître was efficient"),
    ],
)
def test_joining_lines(printed, joined):
    lines = [make_line([span(text, row=row)]) for row, text in enumerate(printed.split("\n"))]
    assert Joiner([Page(400, 600, lines)]).text(lines) == joined


def test_a_power_is_marked():
    line = make_line([span("about 10"), span("3", x=48, size=7, rise=4)])
    assert Joiner([]).runs([line]) == [Run("about 10"), Run("3", Mark.SUPERSCRIPT)]


def test_code_keeps_its_indents():
    lines = [make_line([span("if ready:")]), make_line([span("go()", x=24, row=1)])]
    assert listing(lines) == "if ready:\n    go()"


def test_a_grid_keeps_empty_cells_and_ignores_a_spanning_one():
    cells = {"wide": (0, 0, 140, 10)}
    for row in range(1, 8):
        cells |= {f"{row}{column}": (60 * column, 20 * row, 60 * column + 30, 20 * row + 10) for column in range(3)}
    del cells["21"]
    rows = grid(list(cells.values()), list(cells))
    assert rows[:3] == [["wide", "", ""], ["10", "11", "12"], ["20", "", "22"]]


@pytest.mark.parametrize(
    ("text", "digits", "values"),
    [
        ("2.3.1 Probes", Digits.ARABIC, (2, 3, 1)),
        ("Chapter IV: Soil", Digits.UPPER_ROMAN, (4,)),
        ("(b) second", Digits.LOWER_LETTER, (2,)),
        ("bb) deeper", Digits.DOUBLE_LETTER, (2,)),
        ("• item", Digits.BULLET, ()),
        ("a plain line", Digits.NONE, ()),
        ("1986 was dry", Digits.NONE, ()),
    ],
)
def test_leading_numbers(text, digits, values):
    assert leading_number(text)[:2] == (digits, values)
