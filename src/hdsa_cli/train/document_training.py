"""Training the document model on what the page model makes of the stored documents, mistakes included."""

import zlib
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch

from hdsa_cli.analyze.network import Inputs, Outputs
from hdsa_cli.analyze.page_features import PAGE_OFFSETS
from hdsa_cli.analyze.pipeline import SHEET_LINES, page_regions
from hdsa_cli.analyze.regions import HEADING, TITLE
from hdsa_cli.analyze.runtime import Network
from hdsa_cli.train.data import Store, is_held_out
from hdsa_cli.train.fit import Example, collate, draw_batches, fit
from hdsa_cli.train.models.document_model import document_losses, document_shape, flow_examples, outline_examples
from hdsa_cli.train.models.page_model import single_page
from hdsa_cli.train.models.relation_net import RelationNet
from hdsa_cli.train.sample import Sample

# Of the sequences that training sees, by source and kind
SHARES = {
    ("generated", "outline"): 0.48, ("generated", "single"): 0.17, ("generated", "flow"): 0.14,
    ("office", "outline"): 0.08, ("office", "single"): 0.03, ("office", "flow"): 0.03, ("manuals", "outline"): 0.07,
}  # fmt: skip
READINGS = {"generated": 1, "office": 4, "manuals": 1}  # of each document, each time with other doubts
OBJECTS_IN_BATCH = 1200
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


def load_examples(page_model: Path, path: Path, reading: int) -> dict[str, list[Example]]:
    sample, model = Sample.load(path), load_network(page_model)
    if not sample.pages or max(len(page.lines) for page in sample.pages) > SHEET_LINES:
        return {}
    random = np.random.default_rng([zlib.crc32(path.name.encode()), reading])
    regions = page_regions(sample.pages, Doubtful(model, random))
    singles = [single_page(sample, index) for index in random.permutation(len(sample.pages))[:3]]
    return {
        "outline": list(outline_examples(regions, sample)),
        "flow": list(flow_examples(regions, sample)),
        "single": [e for s in singles for e in outline_examples(page_regions(s.pages, Doubtful(model, random)), s)],
    }


def gather_examples(store: Store, page_model: Path) -> tuple[list[Example], list[float]]:
    examples: list[Example] = []
    weights: list[float] = []
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for source, readings in READINGS.items():
            jobs = [(path, n) for path in store.samples(source) if not is_held_out(path) for n in range(readings)]
            documents = list(pool.map(partial(load_examples, page_model), *zip(*jobs, strict=True), chunksize=8))
            for kind in ("outline", "single", "flow"):
                found = [example for document in documents for example in document.get(kind, [])]
                examples += found
                weights += [SHARES.get((source, kind), 0) / len(found) for _ in found]
    return examples, weights


def widened(example: Example) -> Example:
    inputs, targets = example
    return inputs._replace(values=inputs.values.astype(np.float32)), targets


def train_document_model(
    examples: list[Example], weights: list[float], steps: int, checkpoint: Path, seed: int = 0
) -> RelationNet:
    torch.manual_seed(seed)
    model = RelationNet(document_shape(examples[0][0], width=96, layers=3, pair_width=32), dropout=0.1)
    indices = draw_batches([len(targets) for _, targets in examples], weights, OBJECTS_IN_BATCH, seed)
    fit(
        model,
        (collate([widened(examples[at]) for at in batch]) for batch in indices),
        document_losses,
        steps,
        checkpoint,
    )
    return model
