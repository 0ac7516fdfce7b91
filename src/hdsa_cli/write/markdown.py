"""CommonMark, with pipe tables."""

import re
import textwrap
from collections.abc import Iterator
from itertools import groupby

from hdsa_cli.document import Block, Document, Mark, Role, Run
from hdsa_cli.write.prose import heading_rank, item_number, passages

# An underscore inside a word, and a bracket that opens no link, mean nothing and stay as they are.
INLINE_SYNTAX = re.compile(r"[\\`*~$]|_(?![^\W_])|(?<![^\W_])_|\[(?=\^)|\](?=[(\[:]|$)|<(?![\s\d=])|&(?=#?\w*(;|$))")
BLOCK_SYNTAX = re.compile(r"^(?:[0-9]{1,9}(?=[.)](?:\s|$))|(?=[#>+=-]))")
EMPHASIS = Mark.BOLD | Mark.ITALIC
STARS = {Mark.BOLD: "**", Mark.ITALIC: "*", EMPHASIS: "***"}
WORDS = re.compile(r"(\W*)([^\W_](?:.*[^\W_])?)(.*)", re.DOTALL)


def to_markdown(document: Document) -> str:
    return "".join(f"{chunk}\n\n" for chunk in chunks(document.blocks) if chunk)[:-1]


def chunks(blocks: list[Block]) -> Iterator[str]:
    variant = False
    for passage in passages(blocks):
        if isinstance(passage, list):
            yield "\n".join(list_item(item, variant) for item in passage)
            variant = not variant  # or else the next list would count on from this one
        else:
            variant = False
            yield single(passage)
            yield from chunks(passage.children)


def single(block: Block) -> str:
    if block.role in (Role.TITLE, Role.HEADING):
        text = inline([run._replace(marks=run.marks & ~EMPHASIS) for run in block.runs]).strip()
        return "#" * heading_rank(block) + " " + re.sub("#$", r"\\#", text)
    if block.role is Role.CODE:
        fence = "`" * max([2, *map(len, re.findall("`+", block.text))]) + "`"
        return f"{fence}\n{block.text}\n{fence}"
    if block.role is Role.TABLE:
        head, *body = ([escape(cell).replace("|", r"\|") for cell in row] for row in block.rows)
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *body))
    return paragraph([Run(block.text)] if block.role is Role.FORMULA else block.runs)


def list_item(item: Block, variant: bool) -> str:
    number = item_number(item)
    if number is None:
        marker = "* " if variant else "- "
        text = paragraph([Run(f"{item.marker} "), *item.runs] if item.marker else item.runs)
    else:
        marker, text = f"{number}{')' if variant else '.'} ", paragraph(item.runs)
    for chunk in chunks(item.children):
        starts_list = chunk.startswith(("- ", "1. ")) and "\n" not in text
        text += ("\n" if starts_list else "\n\n") + textwrap.indent(chunk, " " * len(marker))
    return marker + text


def paragraph(runs: list[Run]) -> str:
    return BLOCK_SYNTAX.sub(lambda match: match[0] + "\\", inline(runs).strip(), count=1)


def escape(text: str) -> str:
    return INLINE_SYNTAX.sub(lambda match: "\\" + match[0], text)


def inline(runs: list[Run]) -> str:
    if len(runs) == 1 and not runs[0].marks:
        return escape(runs[0].text)
    merged = [Run("".join(run.text for run in group), marks) for marks, group in groupby(runs, shown_marks)]
    text = ""
    for run, after in zip(merged, [*merged[1:], Run("")], strict=False):
        if run.marks in STARS:
            text += emphasised(run, text[-1:], after)
        elif run.marks and run.text.strip():
            tag = "sup" if run.marks & Mark.SUPERSCRIPT else "sub"
            core = run.text.strip()
            text += run.text.replace(core, f"<{tag}>{escape(core)}</{tag}>", 1)
        else:
            text += escape(run.text)
    return text


def shown_marks(run: Run) -> Mark:
    return run.marks & ~EMPHASIS or run.marks


def emphasised(run: Run, before: str, after: Run) -> str:
    """Stars render only where they touch the right kinds of character, so they go around whole words or not at all."""
    stars, core = STARS[run.marks], run.text.strip()
    opens_freely = not before.strip() or run.text[:1].isspace()
    closes_freely = not after.text[:1].strip() or run.text[-1:].isspace()
    if core and opens_freely and closes_freely:
        return run.text.replace(core, stars + escape(core) + stars, 1)
    match = WORDS.fullmatch(run.text)
    if not match or (before == "*" and not match[1]):
        return escape(run.text)
    return f"{escape(match[1])}{stars}{escape(match[2])}{stars}{escape(match[3])}"
