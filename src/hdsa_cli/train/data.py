"""Building the training data: one file for each labelled document, so that a stopped run goes on where it was."""

import logging
import pickle
import zlib
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from hdsa_cli.train.generate.library import Library, collect_library
from hdsa_cli.train.generate.render import generate
from hdsa_cli.train.label.real import label_real
from hdsa_cli.train.sample import Sample
from hdsa_cli.train.sources import fetch_packages, font_folders, manuals

MOST_PAGES = {"office": 80, "manuals": 24}  # read from each real file
SKETCH_SEED = 500_000  # above those of the full documents
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Store:
    """The folder that holds everything that training downloads and makes."""

    root: Path

    @property
    def packages(self) -> Path:
        return self.root / "packages"

    @property
    def library(self) -> Path:
        return self.root / "library.pkl"

    def samples(self, source: str) -> list[Path]:
        return sorted((self.root / source).glob("*.pkl"))


def build_data(store: Store, office_pdfs: list[Path], generated: int, sketches: int) -> None:
    fetch_packages(store.packages)
    with ProcessPoolExecutor() as pool:
        for source, pdfs in (("office", office_pdfs), ("manuals", manuals(store.packages))):
            log.info("Labelling %d PDFs as %s", len(pdfs), source)
            (store.root / source).mkdir(exist_ok=True)
            list(pool.map(partial(add_real, store, source), pdfs))
        if not store.library.exists():
            store.library.write_bytes(pickle.dumps(collect_library(store.packages, store.samples("office"))))
        for source, seeds in (
            ("generated", range(generated)),
            ("sketches", range(SKETCH_SEED, SKETCH_SEED + sketches)),
        ):
            log.info("Typesetting %d documents as %s", len(seeds), source)
            (store.root / source).mkdir(exist_ok=True)
            list(pool.map(partial(add_generated, store, source), seeds, chunksize=8))


def add_real(store: Store, source: str, pdf: Path) -> None:
    target = store.root / source / f"{pdf.parent.name}-{pdf.stem}.pkl"
    useless = target.with_suffix(".useless")
    if target.exists() or useless.exists():
        return
    sample: Sample | None = label_real(pdf, MOST_PAGES[source])
    if sample:
        sample.save(target)
    else:
        useless.touch()


@cache
def load_library(path: Path) -> Library:
    return pickle.loads(path.read_bytes())


def add_generated(store: Store, source: str, seed: int) -> None:
    target = store.root / source / f"{seed:06}.pkl"
    if not target.exists():
        generate(seed, load_library(store.library), font_folders(store.packages), source == "sketches").save(target)


def is_held_out(sample: Path) -> bool:
    """One document in 25 is kept from training, to measure the models on."""
    return zlib.crc32(sample.name.encode()) % 25 == 0
