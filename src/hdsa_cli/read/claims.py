"""The outline that a file claims for itself, in its bookmarks or its tags."""

import re
from collections.abc import Iterator
from typing import Any

import pymupdf

from hdsa_cli.document import Source
from hdsa_cli.page import Claim

STRUCTURE = 2  # MuPDF's kind of block
# Word processors often map their heading styles to plain paragraphs, but keep the style's name.
HEADING_TAG = re.compile(r"(?i)(?:h|heading ?)([1-9])")


def bookmark_claims(pdf: pymupdf.Document) -> list[Claim]:
    return [Claim(Source.BOOKMARKS, level, title, page - 1) for level, title, page in pdf.get_toc()]


def is_tagged(pdf: pymupdf.Document) -> bool:
    return pdf.xref_get_key(pdf.pdf_catalog(), "StructTreeRoot")[0] != "null"


def tag_claims(pdf: pymupdf.Document) -> list[Claim]:
    """This reads each page again, since MuPDF regroups the lines when it collects their tags."""
    claims = []
    for page in pdf.pages() if is_tagged(pdf) else ():
        blocks = page.get_textpage(flags=pymupdf.TEXT_COLLECT_STRUCTURE).extractDICT()["blocks"]
        claims += [Claim(Source.TAGS, level, title, page.number) for level, title in tagged_headings(blocks)]
    return claims


def tagged_headings(blocks: list[dict[str, Any]]) -> Iterator[tuple[int, str]]:
    for block in blocks:
        if block["type"] == STRUCTURE:
            match = HEADING_TAG.fullmatch(block.get("std", "")) or HEADING_TAG.fullmatch(block.get("raw", ""))
            if match:
                yield int(match[1]), text_of(block)
            else:
                yield from tagged_headings(block.get("blocks", []))


def text_of(block: dict[str, Any]) -> str:
    lines = ["".join(span["text"] for span in line["spans"]) for line in block.get("lines", [])]
    return " ".join([*lines, *map(text_of, block.get("blocks", []))])
