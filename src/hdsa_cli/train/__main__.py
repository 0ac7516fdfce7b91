"""Build the data, train both models and export them: `python -m hdsa_cli.train`."""

import gc
import logging
from pathlib import Path
from typing import Annotated

import typer

from hdsa_cli.train.data import Store, build_data
from hdsa_cli.train.document_training import gather_lessons, train_document_model
from hdsa_cli.train.export import export
from hdsa_cli.train.page_training import train_page_model


def train(
    pdfs: Annotated[Path, typer.Argument(exists=True, file_okay=False, help="Real PDFs with tags or bookmarks.")],
    work: Annotated[Path, typer.Option(help="For downloads, data and checkpoints.")] = Path("build/training"),
    weights: Annotated[Path, typer.Option(help="Where the ONNX files go.")] = Path("build/weights"),
    documents: Annotated[int, typer.Option(help="How many documents to generate.")] = 5000,
    sketches: Annotated[int, typer.Option(help="How many more that are nearly all outline.")] = 3800,
    page_steps: int = 22000,
    document_steps: int = 13000,
    seed: int = 0,
) -> None:
    """Build the data, train both models and export them. Run it again to go on after a stop."""
    logging.basicConfig(level=logging.ERROR, format="%(asctime)s %(message)s")
    logging.getLogger("hdsa_cli").setLevel(logging.INFO)
    gc.set_threshold(100_000)
    store = Store(work)
    weights.mkdir(parents=True, exist_ok=True)
    build_data(store, sorted(pdfs.rglob("*.pdf")), documents, sketches)
    export(train_page_model(store, page_steps, seed), weights / "page.onnx")
    lessons = gather_lessons(store, weights / "page.onnx")
    export(train_document_model(lessons, document_steps, work / "document.pt", seed), weights / "document.onnx")


if __name__ == "__main__":
    typer.run(train)
