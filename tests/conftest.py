import subprocess
import sys
from pathlib import Path

import pymupdf
import pytest
import typst
from hypothesis import settings

from hdsa_cli.conversion import convert

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def tagged_paper(tmp_path_factory):
    path = tmp_path_factory.mktemp("paper") / "paper.pdf"
    typst.compile(ROOT / "tests" / "paper.typ", path, ignore_system_fonts=True)
    return path


@pytest.fixture(scope="session")
def paper(tagged_paper, tmp_path_factory):
    """Without bookmarks and tags, so that all its structure comes from the models."""
    path = tmp_path_factory.mktemp("bare") / "paper.pdf"
    with pymupdf.open(tagged_paper) as pdf:
        pdf.set_toc([])
        pdf.xref_set_key(pdf.pdf_catalog(), "StructTreeRoot", "null")
        pdf.save(path)
    return path


@pytest.fixture(scope="session")
def document(paper):
    return convert(paper)


@pytest.fixture
def odd():
    """Real files with unusual traits, which are kept outside the project."""
    folder = ROOT.parent / "shared" / "corpus" / "odd"
    if not folder.is_dir():
        pytest.skip("needs the shared corpus")
    return folder


@pytest.fixture
def hdsa(tmp_path):
    def run(*arguments, **options):
        command = [sys.executable, "-m", "hdsa_cli", *map(str, arguments)]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", **options)

    return run


@pytest.fixture
def write_pdf(tmp_path):
    """Saves a PDF with a page for each text. None gives a page that is only a picture."""

    def write(name, *texts, **options):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with pymupdf.open() as pdf:
            for text in texts:
                page = pdf.new_page()
                if text is None:
                    page.insert_image(
                        page.rect, pixmap=pymupdf.Pixmap(pymupdf.csGRAY, 2, 2, bytes(4), False), keep_proportion=False
                    )
                else:
                    page.insert_text((72, 300), text)
            pdf.save(path, **options)
        return path

    return write
