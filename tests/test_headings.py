"""Outlines that converters commonly get wrong, each set as a small document."""

import json

import pymupdf
import pytest
import typst

from hdsa_cli.conversion import convert
from hdsa_cli.document import Role, Source
from hdsa_cli.write.toc import toc_json, toc_markdown, toc_tree

PREAMBLE = """
#set page(paper: "a4", numbering: "1")
#set text(11pt)
#set par(justify: true)
#let prose(count) = for _ in range(count) [
  The council keeps a register of every orchard in the district, and brings it up to date each spring. Owners report
  what they have planted or felled, and an officer visits one orchard in ten. Where a report and a visit disagree, the
  officer's count stands until the next year.

]
#align(center, text(22pt, weight: "bold")[Managing Old Orchards])
#v(2em)
"""
NAMES = ["Scope", "Planting", "Pruning", "Harvest", "Storage", "Records", "Appeals"]
FRUITS = [
    "apples", "pears", "plums", "cherries", "quinces", "walnuts", "figs", "peaches",
    "medlars", "damsons", "apricots", "almonds", "mulberries", "hazels", "limes",
]  # fmt: skip
NESTED = """
= Planting
#prose(2)
== Choosing a site
#prose(2)
=== Frost hollows
#prose(2)
=== Drainage
#prose(2)
== Spacing
#prose(3)
= Pruning
#prose(2)
== Young trees
#prose(3)
"""
NESTED_OUTLINE = [
    (1, "Planting"),
    (2, "Choosing a site"),
    (3, "Frost hollows"),
    (3, "Drainage"),
    (2, "Spacing"),
    (1, "Pruning"),
    (2, "Young trees"),
]


@pytest.fixture
def typeset(tmp_path):
    """Converts Typst source, with only the bookmarks that are given, and with its tags only if asked."""

    def run(source, bookmarks=(), tags=False):
        with pymupdf.open(stream=typst.compile((PREAMBLE + source).encode(), ignore_system_fonts=True)) as pdf:
            pdf.set_toc([list(bookmark) for bookmark in bookmarks])
            if not tags:
                pdf.xref_set_key(pdf.pdf_catalog(), "StructTreeRoot", "null")
            pdf.save(tmp_path / "case.pdf")
        return convert(tmp_path / "case.pdf")

    return run


def headings(document):
    return [block for block in document.walk() if block.role is Role.HEADING]


def outline(document):
    return [(heading.level, heading.text) for heading in headings(document)]


def levels(document):
    return [heading.level for heading in headings(document)]


def test_numbers_give_the_levels_where_the_font_does_not(typeset):
    document = typeset('#set heading(numbering: "1.1")\n#show heading: set text(11pt)' + NESTED)
    assert levels(document) == [level for level, _ in NESTED_OUTLINE]


def test_numbers_that_restart_in_each_part(typeset):
    source, expected = "#show heading: set text(11pt)\n", []
    for part in ("I", "II"):
        section = [(1, f"PART {part} GENERAL DUTIES"), (2, "1. Planting"), (3, "(a) New orchards")]
        expected += [*section, (3, "(b) Old orchards"), (2, "2. Pruning")]
    source += "".join(
        f'#heading(level: {level}, "{text}")\n#prose({min(level - 1, 1) * 2})\n' for level, text in expected
    )
    assert outline(typeset(source)) == expected


def test_one_style_keeps_its_level_over_200_pages(typeset):
    chapter = "#pagebreak()\n= {}\n#prose(2)\n== Method\n#prose(2)\n#pagebreak()\n#prose(2)\n== Findings\n#prose(1)\n"
    document = typeset("".join(chapter.format(f"{NAMES[at % 7]} of {FRUITS[at // 7]}") for at in range(100)))
    assert document.title == "Managing Old Orchards"
    assert levels(document) == [1, 2, 2] * 100


def test_code_sections_at_body_size(typeset):
    titles = [f"Sec. 4-{number}. {name}." for number, name in enumerate(NAMES, 1)]
    document = typeset("#show heading: set text(11pt)\n" + "".join(f"= {title}\n#prose(2)\n" for title in titles))
    assert outline(document) == [(1, title) for title in titles]


def test_a_wrapped_or_stacked_heading_is_one_and_two_stacked_headings_are_two(typeset):
    long = "What owners must report when they plant, graft or fell trees in a registered orchard of any size"
    chapter = """#pagebreak()
        #block(text(14pt)[Chapter {}])
        #block(below: 2em, text(20pt, weight: "bold")[{}])
        == Duties
        === Owners
        #prose(3)
        == {}
        #prose(3)
    """
    document = typeset("".join(chapter.format(number, name, long) for number, name in enumerate(NAMES[:3], 1)))
    assert outline(document)[:5] == [
        (1, "Chapter 1 Scope"),
        (2, "Duties"),
        (3, "Owners"),
        (2, long),
        (1, "Chapter 2 Planting"),
    ]


def test_what_only_looks_like_a_heading(typeset):
    author = '#align(center, text(13pt, weight: "bold")[Orchard Office, Northern District])\n'
    lookalikes = """
        *No tree may be felled while birds are nesting in it.*

        #prose(1)
        #align(center, text(14pt, style: "italic")[“An old tree is worth more standing than any timber in it.”])
        #prose(1)
        *Table 1: Trees by age*
        #table(columns: 2, [*Age*], [*Trees*], [Young], [120], [Mature], [340], [Old], [75])
        #prose(1)
    """
    assert outline(typeset(author + NESTED + lookalikes)) == NESTED_OUTLINE


def test_printed_contents_are_no_headings(typeset):
    document = typeset("#outline()\n#pagebreak()" + NESTED)
    real = [heading for heading in headings(document) if heading.text != "Contents"]
    assert [(heading.level, heading.text) for heading in real] == NESTED_OUTLINE
    assert min(heading.places[0].page for heading in real) == 2


@pytest.mark.parametrize(
    "junk",
    [
        [(1, "Page 1", 1), (1, "Page 2", 2)],
        [(1, "orchards_final_v2.docx", 1)],
        [(1, "Budget", 1), (2, "Staff", 1), (1, "Buildings", 2)],
        [(1, text, 1) for _, text in NESTED_OUTLINE[:5]],
    ],
    ids=["pages", "file name", "other titles", "flat"],
)
def test_junk_bookmarks_do_no_harm(typeset, junk):
    assert outline(typeset(NESTED, junk)) == NESTED_OUTLINE


def test_bookmarks_decide_and_the_model_fills_in(typeset):
    # The bookmarks put a chapter under another, and stop at the second level.
    document = typeset(NESTED, [(1, "Planting", 1), (2, "Choosing a site", 1), (2, "Spacing", 1), (2, "Pruning", 1)])
    assert [(heading.level, heading.source) for heading in headings(document)][:6] == [
        (1, Source.BOOKMARKS),
        (2, Source.BOOKMARKS),
        (3, Source.MODEL),
        (3, Source.MODEL),
        (2, Source.BOOKMARKS),
        (2, Source.BOOKMARKS),
    ]


def test_bookmarks_of_tables_claim_no_headings(typeset):
    bookmarks = [(1, "Table 1: Young trees", 2), *((level, text, 1) for level, text in NESTED_OUTLINE[:5])]
    assert outline(typeset(NESTED, bookmarks)) == NESTED_OUTLINE


def test_a_page_number_drawn_just_before_a_claimed_heading_stays_out_of_it(tmp_path):
    with pymupdf.open() as pdf:
        for number, name in enumerate(NAMES[:3], 1):
            page = pdf.new_page()
            page.insert_text((280, 800), f"Page {number}")
            page.insert_text((72, 100), name, fontsize=18)
            page.insert_text((72, 130), f"The council decides on {name.lower()} for every orchard in the district.")
        pdf.set_toc([[1, name, number] for number, name in enumerate(NAMES[:3], 1)])
        pdf.save(tmp_path / "case.pdf")
    assert [text for _, text in outline(convert(tmp_path / "case.pdf"))][-2:] == NAMES[1:3]


def test_tags_show_a_heading_that_nothing_else_does(typeset):
    document = typeset('#show heading.where(level: 3): set text(weight: "regular")' + NESTED, tags=True)
    assert outline(document) == NESTED_OUTLINE
    assert {heading.source for heading in headings(document)} == {Source.TAGS}


def test_entries_have_their_place_and_their_printed_page(typeset):
    front = '#pagebreak()\n#set page(numbering: "i")\n= Preface\n#prose(18)\n'
    document = typeset(front + '#set page(numbering: "1")\n#counter(page).update(1)' + NESTED)
    preface, planting, _ = json.loads(toc_json(document))["entries"]
    assert (preface["page"], preface["page_label"], planting["page"], planting["page_label"]) == (2, "ii", 4, "1")
    first, second = planting["children"]
    assert first["page"] == second["page"] == 4
    assert planting["position"]["y"] < first["position"]["y"] < second["position"]["y"]


def test_the_outline_as_a_tree_and_as_markdown(document):
    assert toc_tree(document, depth=2).splitlines()[:5] == [
        "How Hedges Shelter Vegetable Gardens",
        "├── 1 Introduction (page 1)",
        "├── 2 Methods (page 1)",
        "│   ├── 2.1 Choice of sites (page 1)",
        "│   └── 2.2 Instruments (page 1)",
    ]
    assert "Wind gauges" not in toc_tree(document, depth=2)
    assert "\n- 2 Methods (page 1)\n  - 2.1 Choice of sites (page 1)\n" in toc_markdown(document)


def test_a_table_that_runs_overleaf_is_one_table(typeset):
    rows = "".join(f"[Orchard {row}], [{row * 7}], [{row * 3}.5], " for row in range(70))
    document = typeset(f"{NESTED}#table(columns: (1fr,) * 3, table.header[*Site*][*Trees*][*Yield*], {rows})")
    (table,) = [block for block in document.walk() if block.role is Role.TABLE]
    assert len(table.places) > 1
    assert [row[0] for row in table.rows] == ["Site", *(f"Orchard {row}" for row in range(70))]


def test_real_files(odd):
    assert convert(odd / "page-labels.pdf").page_labels == ["iii", "iv", "1", "2", "1"]
    assert {heading.source for heading in headings(convert(odd / "bookmarks-disagree.pdf"))} == {Source.MODEL}
    assert not any("…" in text or "..." in text for _, text in outline(convert(odd / "tagged-with-contents.pdf")))
