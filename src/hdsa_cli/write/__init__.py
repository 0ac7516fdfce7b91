"""From the document tree to text: one module for each format."""

from hdsa_cli.document import Document
from hdsa_cli.options import Format
from hdsa_cli.write.html import to_html
from hdsa_cli.write.json import to_json, to_toc
from hdsa_cli.write.markdown import to_markdown

WRITERS = {Format.MD: to_markdown, Format.HTML: to_html, Format.JSON: to_json, Format.TOC: to_toc}


def render(document: Document, to: Format) -> str:
    return WRITERS[to](document)
