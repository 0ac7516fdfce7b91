"""Training the page model on the stored documents."""

import zlib
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
import torch

from hdsa_cli.train.data import Store, is_held_out
from hdsa_cli.train.fit import collate, draw_batches, fit
from hdsa_cli.train.models.page_model import HEADING, PageExample, page_examples, page_losses, page_shape
from hdsa_cli.train.models.relation_net import RelationNet
from hdsa_cli.train.sample import Sample

SHARES = {"generated": 0.42, "sketches": 0.34, "office": 0.17, "manuals": 0.07}  # of the pages that training sees
MOST_DOCUMENTS = 5000  # from each source: the document model also learns from ones that this model has not seen
OBJECTS_IN_BATCH = 2400


def load_examples(path: Path) -> list[PageExample]:
    return list(page_examples(Sample.load(path), zlib.crc32(path.name.encode())))


def interest(example: PageExample, document_pages: int) -> float:
    """Long documents repeat themselves, and pages of plain prose teach little."""
    kinds = np.unique(example.targets[:, 0])
    return (1 + min(len(kinds), 6)) * (1.5 if HEADING in kinds else 1) / max(document_pages, 8) ** 0.5


def train_page_model(store: Store, steps: int, seed: int = 0) -> RelationNet:
    examples: list[PageExample] = []
    weights: list[float] = []
    with ProcessPoolExecutor() as pool:
        for source, share in SHARES.items():
            paths = [path for path in store.samples(source) if not is_held_out(path)][:MOST_DOCUMENTS]
            documents = list(pool.map(load_examples, paths, chunksize=16))
            interests = np.array([interest(example, len(pages)) for pages in documents for example in pages])
            examples += [example for pages in documents for example in pages]
            weights += (share * interests / interests.sum()).tolist()

    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    model = RelationNet(page_shape(examples[0].draw(random)[0]), dropout=0.03)
    indices = draw_batches([len(example.targets) for example in examples], weights, OBJECTS_IN_BATCH, seed)
    batches = (collate([examples[at].draw(random) for at in batch]) for batch in indices)
    fit(model, batches, page_losses, steps, store.root / "page.pt")
    return model
