"""Training the document model on what the page model makes of the stored documents, mistakes included."""

import zlib
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from hdsa_cli.analyze.network import Inputs, Outputs
from hdsa_cli.analyze.outline import judge
from hdsa_cli.analyze.page_features import PAGE_OFFSETS
from hdsa_cli.analyze.pipeline import SHEET_LINES, page_regions
from hdsa_cli.analyze.regions import HEADING, TITLE
from hdsa_cli.analyze.runtime import Network
from hdsa_cli.train.data import Store, is_held_out
from hdsa_cli.train.fit import Batch, blur_words, collate, draw_batches, fit
from hdsa_cli.train.models.document_model import Lesson, document_losses, document_shape, flow_lesson, outline_lesson
from hdsa_cli.train.models.page_model import single_page
from hdsa_cli.train.models.relation_net import RelationNet
from hdsa_cli.train.sample import Sample

# Of the sequences that training sees, by source and kind
SHARES = {
    ("generated", "outline"): 0.3, ("generated", "single"): 0.11, ("generated", "flow"): 0.07,
    ("sketches", "outline"): 0.23, ("sketches", "single"): 0.03, ("sketches", "flow"): 0.05,
    ("office", "outline"): 0.08, ("office", "single"): 0.03, ("office", "flow"): 0.03, ("manuals", "outline"): 0.07,
}  # fmt: skip
READINGS = {"generated": 1, "sketches": 1, "office": 4, "manuals": 1}  # of each document, each time with other doubts
OBJECTS_IN_BATCH = 1200
REGROW_EVERY = 2500  # steps
Lessons = defaultdict[tuple[str, str], list[Lesson]]
load_network = cache(Network)


class Doubtful:
    """The page model made less sure of headings, as it is on documents unlike those that it was trained on."""

    def __init__(self, model: Network, random: np.random.Generator) -> None:
        self.model, self.random = model, random
        self.spread = random.choice([0, 1, 2, 3])
        self.by_style = random.normal(0, self.spread, 64)

    def __call__(self, inputs: Inputs) -> Outputs:
        roles, relations = self.model(inputs)
        styles = inputs.source[:, PAGE_OFFSETS].astype(int) % 61
        doubt = self.by_style[styles] + self.random.normal(0, 0.6 * self.spread, len(styles))
        roles /= 1 + self.spread / 5
        roles[:, [TITLE, HEADING]] += doubt[:, None]
        return Outputs(roles, relations)


def read_lessons(page_model: Path, path: Path, reading: int) -> dict[str, list[Lesson | None]]:
    sample, model = Sample.load(path), load_network(page_model)
    if not sample.pages or max(len(page.lines) for page in sample.pages) > SHEET_LINES:
        return {}
    random = np.random.default_rng([zlib.crc32(path.name.encode()), reading])
    regions = page_regions(sample.pages, Doubtful(model, random))
    singles = [single_page(sample, index) for index in random.permutation(len(sample.pages))[:3]]
    return {
        "outline": [outline_lesson(regions, sample)],
        "flow": [flow_lesson(regions, sample)],
        "single": [outline_lesson(page_regions(page.pages, Doubtful(model, random)), page) for page in singles],
    }


def gather_lessons(store: Store, page_model: Path) -> Lessons:
    lessons: Lessons = defaultdict(list)
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for source, readings in READINGS.items():
            jobs = [(path, n) for path in store.samples(source) if not is_held_out(path) for n in range(readings)]
            for found in pool.map(partial(read_lessons, page_model), *zip(*jobs, strict=True), chunksize=8):
                for kind, of_kind in found.items():
                    lessons[source, kind] += filter(None, of_kind)
    return lessons


def regrow_contexts(lessons: Lessons, model: RelationNet) -> None:
    """Let the model's own trees, mistakes included, choose the context of the long outlines, as in conversion."""

    def answer(inputs: Inputs) -> Outputs:
        device = next(model.parameters()).device
        outputs = model(*(torch.as_tensor(array, device=device)[None] for array in inputs))
        return Outputs(*(output[0].cpu().numpy() for output in outputs))

    model.eval()
    with torch.no_grad():
        for source in READINGS:
            for lesson in lessons[source, "outline"]:
                if len(list(lesson.chunks())) > 1:
                    _, lesson.tree = judge(lesson.sequence, answer)
    model.train()


def hide_evidence(values: Tensor, codes: Tensor) -> None:
    """Documents are few enough to be learned by heart, so each one goes without some of its measurements and words."""
    count, _, width = values.shape
    values *= F.dropout(torch.ones(count, 1, width), 0.1)
    blur_words(codes, 0.25)


def train_document_model(lessons: Lessons, steps: int, checkpoint: Path, seed: int = 0) -> RelationNet:
    chunks: list[tuple[Lesson, range]] = []
    weights: list[float] = []
    for key, share in SHARES.items():
        found = [(lesson, chunk) for lesson in lessons[key] for chunk in lesson.chunks()]
        chunks += found
        weights += [share / len(found) for _ in found]
    torch.manual_seed(seed)
    model = RelationNet(document_shape(Lesson.example(*chunks[0])[0], width=96, layers=3, pair_width=32), dropout=0.1)

    def batches() -> Iterator[Batch]:
        sizes = [len(lesson.seen_with(chunk)) for lesson, chunk in chunks]
        for step, batch in enumerate(draw_batches(sizes, weights, OBJECTS_IN_BATCH, seed), 1):
            if step % REGROW_EVERY == 0:
                regrow_contexts(lessons, model)
            inputs, targets, real = collate([Lesson.example(*chunks[at]) for at in batch])
            hide_evidence(*inputs[:2])
            yield inputs, targets, real

    fit(model, batches(), document_losses, steps, checkpoint)
    return model
