"""The data engine and the models, at a tiny size."""

from itertools import repeat

import numpy as np
import pymupdf
import pytest
import torch

from hdsa_cli.analyze.network import Outputs
from hdsa_cli.analyze.pipeline import page_regions
from hdsa_cli.analyze.runtime import Network, shipped_models
from hdsa_cli.document import Role
from hdsa_cli.options import Device
from hdsa_cli.train.export import export
from hdsa_cli.train.fit import collate, fit
from hdsa_cli.train.generate.draft import Draft
from hdsa_cli.train.generate.library import LANGUAGES, Library, Shelf
from hdsa_cli.train.generate.render import generate
from hdsa_cli.train.label.real import label_real
from hdsa_cli.train.models.document_model import document_losses, document_shape, outline_lesson
from hdsa_cli.train.models.page_model import page_examples, page_losses, page_shape
from hdsa_cli.train.models.relation_net import RelationNet
from hdsa_cli.train.sample import either

SENTENCES = [
    "Hedges slow the wind that dries young plants in spring.",
    "Every garden was measured twice daily, with identical instruments.",
    "Raised beds warmed sooner than those which were dug by hand.",
]
LIBRARY = Library(dict.fromkeys(LANGUAGES, Shelf(SENTENCES, ["Shelter", "Soil and water"])), ["print(wind)"])
TINY = {"width": 32, "layers": 1, "heads": 2}


@pytest.fixture(scope="module")
def samples():
    return [generate(seed, LIBRARY, [], sketch=seed > 5) for seed in range(8)]


@pytest.fixture(scope="module", params=["page", "document"])
def task(request, samples):
    """Examples, the shape of a tiny model for them, and its losses."""
    if request.param == "page":
        random = np.random.default_rng(0)
        examples = [example.draw(random) for sample in samples for example in list(page_examples(sample, 0))[1:3]]
        return examples, page_shape(examples[0][0], **TINY), page_losses
    page_model, _ = shipped_models(Device.CPU)
    lessons = [outline_lesson(page_regions(sample.pages, page_model), sample) for sample in samples]
    examples = [lesson.example(chunk) for lesson in lessons for chunk in lesson.chunks()]
    return examples, document_shape(examples[0][0], **TINY), document_losses


def labelled(sample, role):
    """The level and text of each element that has this role: surely, or possibly and with a level."""
    found = {}
    for page, labels in zip(sample.pages, sample.labels, strict=True):
        for line, label in zip(page.lines, labels, strict=False):
            if label.roles == either(role) or (label.roles & either(role) and label.level):
                found.setdefault((label.element, label.level), []).append(line.text)
    return [(level, " ".join(texts)) for (_, level), texts in found.items()]


def test_a_tiny_model_learns_and_resumes(task, tmp_path):
    examples, shape, losses = task
    torch.manual_seed(0)
    model, held_out = RelationNet(shape), collate(examples[-2:])

    def held_out_loss(model):
        inputs, targets, real = held_out
        return sum(losses(*model(*inputs, real), targets, real).values()).item()

    before = held_out_loss(model)
    fit(model, repeat(collate(examples[:-2])), losses, 60, tmp_path / "checkpoint.pt")
    assert held_out_loss(model) < 0.6 * before

    resumed = RelationNet(shape)
    fit(resumed, iter([]), losses, 60, tmp_path / "checkpoint.pt")
    assert held_out_loss(resumed) == held_out_loss(model)


def test_onnx_agrees_with_pytorch(task, tmp_path):
    examples, shape, _ = task
    model = RelationNet(shape)
    export(model, tmp_path / "model.onnx")
    network = Network(tmp_path / "model.onnx")
    inputs, _, real = collate(examples[:4])
    batched = Outputs(*(output.detach().numpy() for output in model(*inputs, real)))
    for row, (example, targets) in enumerate(examples[:4]):
        count, found = len(targets), network(example)
        np.testing.assert_allclose(found.roles, batched.roles[row, :count], atol=1e-3)
        np.testing.assert_allclose(found.relations, batched.relations[row, :, :count, :count], atol=1e-3)


def test_generation_is_seeded(samples):
    again = generate(3, LIBRARY, [])
    assert [page.lines for page in again.pages] == [page.lines for page in samples[3].pages]
    assert again.labels == samples[3].labels


def test_generated_labels_find_the_title(samples):
    titles = [
        (Draft(seed, LIBRARY, sketch=seed > 5).title, labelled(sample, Role.TITLE))
        for seed, sample in enumerate(samples)
    ]
    pairs = [(title, found[0][1]) for title, found in titles if found and found[0][1].isascii()]
    assert len(pairs) >= 3
    assert all(set(title.lower().split()) <= set(text.lower().split()) for title, text in pairs)


def test_tags_label_a_real_file(tagged_paper):
    sample = label_real(tagged_paper, most_pages=10)
    assert (3, "2.2.1 Wind gauges") in labelled(sample, Role.HEADING)
    assert (2, "‣ flat beds that are dug by hand.") in labelled(sample, Role.LIST_ITEM)


def test_bookmarks_label_a_file_without_tags(tagged_paper, tmp_path):
    with pymupdf.open(tagged_paper) as pdf:
        pdf.xref_set_key(pdf.pdf_catalog(), "StructTreeRoot", "null")
        pdf.save(tmp_path / "untagged.pdf")
    headings = labelled(label_real(tmp_path / "untagged.pdf", most_pages=10), Role.HEADING)
    assert headings[:3] == [(1, "1 Introduction"), (1, "2 Methods"), (2, "2.1 Choice of sites")]
