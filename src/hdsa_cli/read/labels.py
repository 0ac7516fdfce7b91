"""The labels that a file gives its pages. PyMuPDF's own reader takes a rule's `/Type /PageLabel` for a prefix."""

from collections.abc import Iterator

import pymupdf
from pymupdf import mupdf

from hdsa_cli.read.spans import CONTROL

LARGEST = 100_000  # page number; a roman numeral grows with its value


def page_labels(pdf: pymupdf.Document) -> Iterator[str | None]:
    trailer = mupdf.pdf_trailer(mupdf.pdf_document_from_fz_document(pdf.this))
    rules = mupdf.pdf_dict_getp(trailer, "Root/PageLabels")
    style, prefix, number = "", "", 0
    for index in range(pdf.page_count):
        rule = mupdf.pdf_lookup_number(rules, index)
        if mupdf.pdf_is_dict(rule):
            style = mupdf.pdf_to_name(mupdf.pdf_dict_gets(rule, "S"))
            prefix = CONTROL.sub("", mupdf.pdf_to_text_string(mupdf.pdf_dict_gets(rule, "P")))
            number = min(max(mupdf.pdf_to_int(mupdf.pdf_dict_gets(rule, "St")), 1), LARGEST)
        yield pymupdf.utils.construct_label(style, prefix, number) or None
        number += 1
