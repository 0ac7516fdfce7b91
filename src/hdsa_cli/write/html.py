"""One self-contained page of semantic HTML."""

from collections.abc import Iterator
from html import escape

from hdsa_cli.document import Block, Document, Mark, Role, Run
from hdsa_cli.write.prose import heading_rank, item_number, passages

TAGS = {Mark.BOLD: "strong", Mark.ITALIC: "em", Mark.SUPERSCRIPT: "sup", Mark.SUBSCRIPT: "sub"}
STYLE = """\
:root { color-scheme: light dark; }
body { font: 1.05rem/1.55 Georgia, serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; }
h1, h2, h3, h4, h5, h6 { font-family: system-ui, sans-serif; line-height: 1.25; }
pre, table { display: block; overflow-x: auto; }
table { border-collapse: collapse; }
th, td { border: 1px solid #8888; padding: 0.2em 0.5em; text-align: start; }
.marked { list-style: none; }
.caption, .footnote, .byline { font-size: 0.9em; }
.formula { text-align: center; }
.contents { margin: 0.2em 0; }"""


def to_html(document: Document) -> str:
    lines = [
        "<!DOCTYPE html>",
        '<html dir="rtl">' if document.right_to_left else "<html>",
        "<head>",
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(document.title or 'Untitled')}</title>",
        f"<style>\n{STYLE}\n</style>",
        "</head>",
        "<body>",
        "<main>",
        *elements(document.blocks),
        "</main>",
        "</body>",
        "</html>\n",
    ]
    return "\n".join(lines)


def elements(blocks: list[Block]) -> Iterator[str]:
    for passage in passages(blocks):
        if isinstance(passage, list):
            yield from list_elements(passage)
        elif passage.role is Role.HEADING:
            yield from ("<section>", single(passage), *elements(passage.children), "</section>")
        else:
            yield single(passage)


def single(block: Block) -> str:
    match block.role:
        case Role.TITLE | Role.HEADING:
            rank = heading_rank(block)
            return f"<h{rank}>{inline(block.runs, Mark.SUPERSCRIPT | Mark.SUBSCRIPT)}</h{rank}>"
        case Role.CODE:
            return f"<pre><code>{escape(block.text)}</code></pre>"
        case Role.TABLE:
            head, *body = block.rows
            rows = "\n".join(table_row(row, "td") for row in body)
            return f"<table>\n<thead>{table_row(head, 'th')}</thead>\n<tbody>\n{rows}\n</tbody>\n</table>"
        case Role.FOOTNOTE:
            return f'<aside class="footnote">{inline(block.runs)}</aside>'
        case Role.PARAGRAPH:
            return f"<p>{inline(block.runs)}</p>"
    return f'<p class="{block.role}">{inline(block.runs)}</p>'


def table_row(cells: list[str], tag: str) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def list_elements(items: list[Block]) -> Iterator[str]:
    start = item_number(items[0])
    prints_markers = start is None and bool(items[0].marker)
    yield '<ol class="marked">' if prints_markers else "<ul>" if start is None else f'<ol start="{start}">'
    for item in items:
        marker = f"{escape(item.marker)} " if prints_markers else ""
        yield "\n".join([f"<li>{marker}{inline(item.runs)}", *elements(item.children)]) + "</li>"
    yield "</ol>" if items[0].marker else "</ul>"


def inline(runs: list[Run], shown: Mark = ~Mark.NONE) -> str:
    parts = []
    for text, marks in runs:
        text = escape(text, quote=False)
        for mark in marks & shown:
            text = f"<{TAGS[mark]}>{text}</{TAGS[mark]}>"
        parts.append(text)
    return "".join(parts)
