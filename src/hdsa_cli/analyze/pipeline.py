"""The whole analysis: the page model on each page, then the document model over all of them."""

from collections.abc import Iterator
from dataclasses import replace

from hdsa_cli.analyze.hierarchy import Model, decide_flow, decide_outline
from hdsa_cli.analyze.page_features import page_features
from hdsa_cli.analyze.regions import Region, find_regions
from hdsa_cli.analyze.survey import Survey
from hdsa_cli.analyze.tree import build_tree
from hdsa_cli.document import Document
from hdsa_cli.page import Page

SHEET_LINES = 600  # the page model compares all pairs, so a denser page goes through it in parts


def analyze(pages: list[Page], page_model: Model, document_model: Model) -> Document:
    regions = page_regions(pages, page_model)
    regions = decide_flow(decide_outline(regions, document_model), document_model)
    right_to_left = 2 * sum(page.right_to_left for page in pages) > len(pages)
    return Document(build_tree(regions, pages), len(pages), right_to_left)


def page_regions(pages: list[Page], model: Model) -> list[Region]:
    survey = Survey(pages)
    regions = []
    for index, page in enumerate(pages):
        for sheet in sheets(page):
            features = page_features(sheet, index, survey)
            regions += find_regions(sheet, index, features.values, model(features.inputs()))
    return regions


def sheets(page: Page) -> Iterator[Page]:
    """The page in even parts, by drawing order."""
    count = max(-(-len(page.lines) // SHEET_LINES), bool(page.graphics))
    for part in range(count):
        lines = page.lines[part * len(page.lines) // count : (part + 1) * len(page.lines) // count]
        yield replace(page, lines=lines, graphics=[] if part else page.graphics)
