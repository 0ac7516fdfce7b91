"""The whole analysis: the page model on each page, then the document model over all of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from hdsa_cli.analyze.claims import adopt_claims, reconcile
from hdsa_cli.analyze.flow import decide_flow
from hdsa_cli.analyze.folios import printed_labels
from hdsa_cli.analyze.network import Model
from hdsa_cli.analyze.outline import decide_outline, rejoin_leads
from hdsa_cli.analyze.page_features import page_features
from hdsa_cli.analyze.regions import Region, find_regions, gather_parts
from hdsa_cli.analyze.survey import Survey
from hdsa_cli.analyze.tree import build_tree
from hdsa_cli.document import Document
from hdsa_cli.page import Claim, Page

SHEET_LINES = 600  # the page model compares all pairs, so a denser page goes through it in parts


def analyze(
    pages: list[Page], page_model: Model, document_model: Model, outlines: Iterable[list[Claim]] = ()
) -> Document:
    """`outlines` are what the file claims, the likeliest to be right first."""
    survey = Survey(pages)
    regions = adopt_claims(page_regions(pages, page_model, survey), outlines, pages, survey)
    regions = reconcile(decide_outline(regions, document_model))
    regions = decide_flow(gather_parts(rejoin_leads(regions)), document_model)
    right_to_left = 2 * sum(page.right_to_left for page in pages) > len(pages)
    return Document(build_tree(regions, pages), printed_labels(regions, len(pages)), right_to_left)


def page_regions(pages: list[Page], model: Model, survey: Survey | None = None) -> list[Region]:
    survey = survey or Survey(pages)
    regions = []
    for index, page in enumerate(pages):
        for sheet in sheets(page):
            features = page_features(sheet, index, survey)
            regions += find_regions(sheet, index, features.values, model(features.inputs()))
    return regions


def sheets(page: Page) -> Iterator[Page]:
    """The page in even parts, by drawing order. A picture of the whole page is only the paper that its text is on."""
    graphics = [graphic for graphic in page.graphics if not (page.lines and page.is_filled_by(graphic))]
    count = max(-(-len(page.lines) // SHEET_LINES), bool(graphics))
    for part in range(count):
        lines = page.lines[part * len(page.lines) // count : (part + 1) * len(page.lines) // count]
        yield replace(page, lines=lines, graphics=[] if part else graphics)
