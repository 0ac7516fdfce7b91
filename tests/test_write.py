"""The writers, on trees built by hand."""

import json

import lxml.html
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from hdsa_cli.document import Block, Document, Mark, Place, Role, Run
from hdsa_cli.write.html import to_html
from hdsa_cli.write.json import to_json
from hdsa_cli.write.markdown import to_markdown

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
SYNTAX = [*"\\`*_~[]()<>&#!|-+=.:;$ é1ax", "<b>", "&amp;", "](", "1986. ", "---", "```", "<!--", "http://a.b"]
texts = st.lists(st.sampled_from(SYNTAX), min_size=1, max_size=8).map("".join)
runs = st.lists(
    st.builds(Run, texts, st.sampled_from([Mark(bits) for bits in (0, 0, 1, 2, 3, 4, 9)])), min_size=1, max_size=4
)


def block(role, text, **fields):
    return Block(role, [Run(text)] if isinstance(text, str) else text, [Place(1, (10, 20, 30, 40))], **fields)


def rendered(write, *blocks):
    output = write(Document(list(blocks), [None]))
    html = f"<main>{MARKDOWN.render(output)}</main>" if write is to_markdown else output
    return lxml.html.document_fromstring(html).find(".//main")


@pytest.mark.parametrize("write", [to_markdown, to_html])
@given(runs=runs, role=st.sampled_from([Role.PARAGRAPH, Role.HEADING, Role.LIST_ITEM, Role.CODE]))
def test_text_stays_text(write, runs, role):
    source = block(role, runs, level=1)
    assert rendered(write, source).text_content().split() == source.text.split()


@pytest.mark.parametrize("write", [to_markdown, to_html])
@given(cells=st.lists(texts, min_size=4, max_size=4))
def test_cells_stay_in_their_columns(write, cells):
    table = rendered(write, block(Role.TABLE, "", rows=[cells[:2], cells[2:]]))
    assert [cell.text_content().split() for cell in table.iter("th", "td")] == [cell.split() for cell in cells]


def test_the_title_is_the_top_heading_and_deep_levels_stay_at_six():
    blocks = [block(Role.TITLE, "Title"), block(Role.HEADING, "Top", level=1), block(Role.HEADING, "Deep", level=7)]
    assert to_markdown(Document(blocks, [None])) == "# Title\n\n## Top\n\n###### Deep\n"


@pytest.mark.parametrize("write", [to_markdown, to_html])
def test_lists_keep_their_printed_numbers_and_nesting(write):
    nested = [block(Role.LIST_ITEM, "inner", marker="(a)")]
    items = [block(Role.LIST_ITEM, "item", marker=marker) for marker in ("4.", "5.", "9.")]
    items[0].children = nested
    main = rendered(write, *items)
    assert [(element.get("start"), len(element)) for element in main] == [("4", 2), ("9", 1)]
    assert main.find("ol/li//li").text_content() == "(a) inner"


def test_emphasis_renders_beside_punctuation():
    paragraph = block(Role.PARAGRAPH, [Run("Note:", Mark.BOLD), Run(" see "), Run("(this)", Mark.ITALIC), Run("s")])
    assert to_markdown(Document([paragraph], [None])) == "**Note:** see (*this*)s\n"


def test_html_nests_sections_and_needs_no_other_file():
    inner = block(Role.HEADING, "Inner", level=2, children=[block(Role.PARAGRAPH, "Text")])
    main = rendered(to_html, block(Role.HEADING, "Outer", level=1, children=[inner]))
    assert [element.tag for element in main.find("section/section")] == ["h3", "p"]
    assert not list(main.getroottree().getroot().iterlinks())


def test_json_keeps_what_the_prose_leaves_out():
    document = Document([block(Role.FURNITURE, [Run("Page "), Run("7", Mark.BOLD)])], [None])
    assert to_markdown(document) == ""
    assert json.loads(to_json(document))["blocks"] == [
        {
            "role": "furniture",
            "text": "Page 7",
            "confidence": 1.0,
            "places": [{"page": 1, "box": [10, 20, 30, 40]}],
            "marks": [{"style": "bold", "start": 5, "end": 6}],
        }
    ]
