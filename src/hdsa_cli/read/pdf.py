"""Opening a PDF and reading its pages."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import pymupdf

from hdsa_cli.errors import InputError
from hdsa_cli.page import Claim, Page, Span
from hdsa_cli.read.claims import bookmark_claims, tag_claims
from hdsa_cli.read.frame import reading_frame
from hdsa_cli.read.graphics import find_graphics
from hdsa_cli.read.labels import page_labels
from hdsa_cli.read.lines import build_lines
from hdsa_cli.read.spans import read_spans

TEXT, VECTOR = 0, 3  # MuPDF's kinds of block
FLAGS = pymupdf.TEXT_COLLECT_VECTORS | pymupdf.TEXT_MEDIABOX_CLIP
MUPDF_ERRORS = (RuntimeError, ValueError, IndexError, pymupdf.mupdf.FzErrorBase)

# MuPDF reports what it repairs on standard output, which belongs to the document.
pymupdf.TOOLS.mupdf_display_errors(False)


def read_pages(pdf: pymupdf.Document) -> list[Page]:
    pages = []
    for index in range(pdf.page_count):
        try:
            pages.append(read_page(pdf[index]))
        except MUPDF_ERRORS:
            pages.append(Page(0, 0))
    pymupdf.TOOLS.reset_mupdf_warnings()  # it keeps them all otherwise
    return pages


def claimed_outlines(pdf: pymupdf.Document) -> Iterator[list[Claim]]:
    """The bookmarks, then the tags, which are read only if they are asked for. Damaged ones are left out."""
    for read_claims in (bookmark_claims, tag_claims):
        with suppress(*MUPDF_ERRORS):
            yield read_claims(pdf)


def stated_labels(pdf: pymupdf.Document) -> list[str | None]:
    """The page labels that a viewer shows, unless they only count from 1: many programs write those regardless."""
    with suppress(*MUPDF_ERRORS):
        labels = list(page_labels(pdf))
        if any(label not in (None, str(number)) for number, label in enumerate(labels, 1)):
            return labels
    return []


def open_pdf(path: Path, password: str | None = None) -> pymupdf.Document:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {(error.strerror or 'cannot be read').lower()}") from error
    if not content:
        raise InputError(f"{path}: the file is empty")
    unreadable = InputError(f"{path}: not a PDF, or damaged beyond repair")
    try:
        pdf = pymupdf.open(stream=content, filetype="pdf")
        if pdf.needs_pass and not pdf.authenticate(password or ""):
            cause = "the password is wrong" if password else "locked; give its password with --password"
            raise InputError(f"{path}: {cause}")
        if not pdf.is_pdf or not pdf.page_count:
            raise unreadable
    except MUPDF_ERRORS as error:
        raise unreadable from error
    return pdf


def read_page(source: pymupdf.Page, on_spans: Callable[[list[Span]], None] | None = None) -> Page:
    """Read one page. `on_spans` may inspect and restyle the spans before they are joined into lines."""
    content = source.get_textpage(flags=FLAGS).extractDICT()
    raw_lines = [line for block in content["blocks"] if block["type"] == TEXT for line in block["lines"]]
    frame = reading_frame(raw_lines, source)
    spans = read_spans(raw_lines, frame)
    if on_spans:
        on_spans(spans)
    vectors = [block for block in content["blocks"] if block["type"] == VECTOR]
    # Asking for bitmaps along with the text would decode every one of them.
    drawn = source.get_bboxlog() if source.get_images() else []
    bitmaps = [box for kind, box in drawn if kind in ("fill-image", "fill-imgmask")]
    graphics, rules, grounds = find_graphics(vectors, bitmaps, frame)
    lines = build_lines(spans)
    return Page(frame.width, frame.height, lines, graphics, rules, grounds, frame.to_display, frame.mirrored)
