"""The shipped models, from a PDF to a tree."""

import re
from collections import Counter

import pdfplumber
import pymupdf
import pytest

from hdsa_cli.conversion import convert
from hdsa_cli.document import Role
from hdsa_cli.errors import InputError
from hdsa_cli.write.markdown import to_markdown


def blocks(document, role):
    return [block for block in document.walk() if block.role is role]


def letters(text):
    return Counter(re.findall("[a-zA-Z]", text))


def test_title_and_outline(document):
    assert document.title == "How Hedges Shelter Vegetable Gardens"
    assert [(heading.level, heading.text) for heading in blocks(document, Role.HEADING)] == [
        (1, "1 Introduction"),
        (1, "2 Methods"),
        (2, "2.1 Choice of sites"),
        (2, "2.2 Instruments"),
        (3, "2.2.1 Wind gauges"),
        (3, "2.2.2 Soil probes"),
        (1, "3 Results"),
        (1, "4 Conclusion"),
    ]


def test_paragraphs_are_whole_over_columns_and_pages(document):
    repeated = [block for block in blocks(document, Role.PARAGRAPH) if block.text.startswith("The beds nearest")]
    assert len(repeated) == 36
    assert len({block.text for block in repeated}) == 1
    assert repeated[0].text.endswith("as the season went on.")
    assert any(len(block.places) == 2 for block in repeated)


def test_lists_nest(document):
    assert (
        "- The beds are of two kinds:\n"
        "  - raised beds with wooden sides, and\n"
        "  - flat beds that are dug by hand.\n"
        "- No building"
    ) in to_markdown(document)


def test_table_caption_and_footnote(document):
    (table,) = blocks(document, Role.TABLE)
    assert table.rows[:2] == [["Distance", "Wind", "Yield"], ["2 m", "1.4", "310"]]
    assert blocks(document, Role.CAPTION)[0].text == "Table 1: Wind speed and yield at three distances."
    assert "Walls do the same" in blocks(document, Role.FOOTNOTE)[0].text


def test_running_heads_stay_in_the_tree_and_out_of_the_markdown(document):
    assert "Journal of Garden Studies" in [block.text for block in blocks(document, Role.FURNITURE)]
    assert "Journal of Garden Studies" not in to_markdown(document)


def test_the_tree_holds_every_letter_that_another_reader_sees(paper, document):
    with pdfplumber.open(paper) as pdf:
        seen = "".join(char["text"] for page in pdf.pages for char in page.chars)
    assert letters("".join(block.text for block in document.walk())) == letters(seen)


@pytest.mark.parametrize("angle", [90, 180, 270])
def test_a_rotated_file_reads_like_the_upright_one(paper, document, tmp_path, angle):
    with pymupdf.open(paper) as pdf:
        for page in pdf:
            page.set_rotation(angle)
        pdf.save(tmp_path / "rotated.pdf")
    assert to_markdown(convert(tmp_path / "rotated.pdf")) == to_markdown(document)


def test_pages_without_text_are_named_and_keep_their_numbers(write_pdf):
    document = convert(write_pdf("mixed.pdf", None, None, "", "The only sentence is on the fourth page."))
    assert document.warnings == ["pages 1-2: pictures but no text layer (a scan needs OCR first)"]
    assert [block.places[0].page for block in document.walk() if block.text] == [4]


def test_a_scan_is_refused(write_pdf):
    with pytest.raises(InputError, match="page 1: pictures but no text layer"):
        convert(write_pdf("scan.pdf", None))


def test_a_scanner_stamp_does_not_pass_for_a_text_layer(write_pdf, tmp_path):
    with pymupdf.open(write_pdf("scan.pdf", None, None)) as pdf:
        for page in pdf:
            page.insert_text((400, 820), "Scanned on 3 May")
        pdf.save(tmp_path / "stamped.pdf")
    assert convert(tmp_path / "stamped.pdf").warnings == [
        "pages 1-2: pictures but no text layer (a scan needs OCR first)"
    ]


def test_a_very_dense_page_loses_nothing(tmp_path):
    with pymupdf.open() as pdf:
        page = pdf.new_page(width=1500, height=1500)
        writer = pymupdf.TextWriter(page.rect)
        for number in range(1400):
            writer.append((20 + number % 20 * 72, 30 + number // 20 * 20), f"n{number}")
        writer.write_text(page)
        pdf.save(tmp_path / "dense.pdf")
    words = " ".join(block.text for block in convert(tmp_path / "dense.pdf").walk()).split()
    assert sorted(words) == sorted(f"n{number}" for number in range(1400))


def test_odd_files_convert_or_fail_clearly(odd):
    refused = set()
    for path in odd.glob("*.pdf"):
        try:
            to_markdown(convert(path))
        except InputError:
            refused.add(path.stem)
    scans = {path.stem for path in odd.glob("scan-*.pdf")} - {"scan-with-ocr-layer"}
    assert refused == {"header-only", "password-needed", "text-as-outlines", *scans}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("damaged-xref", "test example"),
        ("japanese-vertical", "假定された有機交流電燈の"),
        ("arabic-with-latin-words", "البرمجة بلغة R"),
        ("scan-with-ocr-layer", "A report creeps"),
    ],
)
def test_odd_files_give_their_text(odd, name, text):
    assert text in to_markdown(convert(odd / f"{name}.pdf"))
