"""The table of contents: as JSON, as a tree for the terminal, or as a Markdown list."""

from collections.abc import Iterator
from typing import Any

from hdsa_cli.document import Block, Document, Role, Run
from hdsa_cli.write.json import dump
from hdsa_cli.write.markdown import paragraph, single

Entry = dict[str, Any]


def toc_entries(document: Document, depth: int | None) -> list[Entry]:
    def entries(blocks: list[Block]) -> list[Entry]:
        return [
            entry(block) for block in blocks if block.role is Role.HEADING and block.level <= (depth or block.level)
        ]

    def entry(heading: Block) -> Entry:
        page, (x, y, _, _) = heading.places[0]
        return {
            "title": heading.text,
            "level": heading.level,
            "page": page,
            "page_label": document.page_labels[page - 1],
            "position": {"x": round(x, 1), "y": round(y, 1)},
            "source": heading.source,
            "children": entries(heading.children),
        }

    return entries(document.blocks)


def toc_json(document: Document, depth: int | None = None) -> str:
    return dump({"title": document.title, "entries": toc_entries(document, depth)})


def caption(entry: Entry) -> str:
    printed = f", printed {entry['page_label']}" if entry["page_label"] not in (None, str(entry["page"])) else ""
    return f"{entry['title']} (page {entry['page']}{printed})"


def toc_tree(document: Document, depth: int | None = None) -> str:
    def lines(entries: list[Entry], trunk: str) -> Iterator[str]:
        for entry in entries:
            fork, below = ("└── ", "    ") if entry is entries[-1] else ("├── ", "│   ")
            yield f"{trunk}{fork}{caption(entry)}\n"
            yield from lines(entry["children"], trunk + below)

    return f"{document.title or '(no title)'}\n" + "".join(lines(toc_entries(document, depth), ""))


def toc_markdown(document: Document, depth: int | None = None) -> str:
    def lines(entries: list[Entry]) -> Iterator[str]:
        for entry in entries:
            yield f"{'  ' * (entry['level'] - 1)}- {paragraph([Run(caption(entry))])}\n"
            yield from lines(entry["children"])

    title = [f"{single(block)}\n\n" for block in document.walk() if block.role is Role.TITLE]
    return "".join([*title, *lines(toc_entries(document, depth))])
