"""From the document tree to text: one module for each format."""

from collections.abc import Callable

from hdsa_cli.document import Document
from hdsa_cli.options import Format, TocFormat
from hdsa_cli.write.html import to_html
from hdsa_cli.write.json import to_json
from hdsa_cli.write.markdown import to_markdown
from hdsa_cli.write.toc import toc_json, toc_markdown, toc_tree

WRITERS: dict[Format, Callable[[Document], str]] = {
    Format.MD: to_markdown,
    Format.HTML: to_html,
    Format.JSON: to_json,
    Format.TOC: toc_json,
}
TOC_WRITERS = {TocFormat.JSON: toc_json, TocFormat.TREE: toc_tree, TocFormat.MD: toc_markdown}
