"""What must hold whatever the models say."""

import re

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from hdsa_cli.analyze.growth import CONTEXT, Tree, chunks
from hdsa_cli.analyze.network import Outputs
from hdsa_cli.analyze.outline import VERDICTS
from hdsa_cli.analyze.pipeline import analyze, page_regions
from hdsa_cli.analyze.relations import PageRelation, TreeRelation
from hdsa_cli.document import ROLES, Role, Source
from hdsa_cli.page import Claim, Font, Graphic, Page, Span
from hdsa_cli.read.lines import make_line
from hdsa_cli.write import TOC_WRITERS, WRITERS

LETTERS = str.maketrans("0123456789", "ABCDEFGHIJ")


def random_model(random, roles, relations):
    def model(inputs):
        count = len(inputs.values)
        assert all(np.isfinite(array).all() for array in inputs)
        shapes = (count, roles), (relations, count, count)
        return Outputs(*(random.normal(0, random.choice([1, 5]), shape).astype(np.float32) for shape in shapes))

    return model


def random_page(random, names):
    lines = []
    for name in names:
        x, y, size = random.uniform(0, 300), random.uniform(10, 600), float(random.choice([8, 10, 18]))
        span = Span(name, x, y - size, x + random.uniform(0, 90), y, y, size, Font("Serif", random.random() < 0.3), 0)
        lines.append(make_line([span], lead=random.random() < 0.2))
    return Page(400, 600, lines, [Graphic((50, 50, 200, 200), 0)] * random.integers(3))


@settings(max_examples=60)
@given(seed=st.integers(0, 10**6), sizes=st.lists(st.integers(0, 150), min_size=1, max_size=5))
def test_any_scores_give_a_tree_with_each_line_once(seed, sizes):
    random = np.random.default_rng(seed)
    names = [[f"line{page}x{line}x".translate(LETTERS) for line in range(size)] for page, size in enumerate(sizes)]
    pages = [random_page(random, on_page) for on_page in names]
    page_model = random_model(random, len(ROLES), len(PageRelation))
    claims = [
        Claim(Source.BOOKMARKS, int(random.integers(1, 5)), name, page)
        for page, on_page in enumerate(names)
        for name in on_page[:: random.integers(2, 30)] * (seed % 2)
    ]
    document = analyze(pages, page_model, random_model(random, len(VERDICTS), len(TreeRelation)), [claims])

    found = re.findall(r"line[A-J]+x[A-J]+x", " ".join(block.text for block in document.walk()))
    assert sorted(found) == sorted(name for on_page in names for name in on_page)
    for block in document.walk():
        assert all(child.level == block.level + 1 for child in block.children if child.role is Role.HEADING)
    for write in (*WRITERS.values(), *TOC_WRITERS.values()):
        write(document)


def test_text_far_from_any_drawing_is_never_hidden_as_a_figure():
    random = np.random.default_rng(0)

    def sees_only_figures(inputs):
        roles, relations = random_model(random, len(ROLES), len(PageRelation))(inputs)
        roles[:, ROLES.index(Role.FIGURE)] = 100
        return Outputs(roles, relations)

    page = random_page(random, ["alpha", "beta", "gamma"])
    page.graphics = []
    assert Role.FIGURE not in {region.role for region in page_regions([page], sees_only_figures)}


@given(st.integers(0, 2000))
def test_chunks_decide_each_member_once(count):
    assert [at for chunk in chunks(count) for at in chunk] == list(range(count))


def test_the_context_reaches_back_to_the_top_of_the_rightmost_branch():
    tree = Tree()
    for at, level in enumerate([1, 2, 1, 2] + [3] * 500):
        tree.add(at, level)
    context = tree.rightmost_branches(before=504)
    assert {2, 3, 503} <= context and not {0, 1} & context
    assert len(context) == CONTEXT
