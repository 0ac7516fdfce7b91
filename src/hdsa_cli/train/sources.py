"""The Debian packages that training draws on: fonts, prose, and PDFs with bookmarks."""

import subprocess
from pathlib import Path

FONTS = """
    fonts-cabin fonts-clear-sans fonts-cmu fonts-crosextra-caladea fonts-crosextra-carlito fonts-dejavu-core
    fonts-ebgaramond fonts-hosny-amiri fonts-inconsolata fonts-inter fonts-lato fonts-liberation2 fonts-nanum
    fonts-open-sans fonts-paratype fonts-quicksand fonts-roboto-slab fonts-roboto-unhinted fonts-sil-charis fonts-stix
    fonts-texgyre fonts-vollkorn fonts-wqy-microhei fonts-yanone-kaffeesatz
"""
PROSE = "debian-handbook dict-gcide"
PDFS = """
    debian-policy debian-reference-de debian-reference-es debian-reference-fr debian-reference-ja
    debian-reference-zh-cn developers-reference r-doc-pdf texlive-humanities-doc texlive-latex-recommended-doc
    texlive-publishers-doc texlive-science-doc
"""


def fetch_packages(folder: Path) -> None:
    """Unpack each package into a folder of its name. Nothing is installed."""
    folder.mkdir(parents=True, exist_ok=True)
    for package in (FONTS + PROSE + " " + PDFS).split():
        if not (folder / package).exists():
            subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
            archive = next(folder.glob(f"{package}_*.deb"))
            subprocess.run(["dpkg-deb", "-x", archive, folder / "unpacking"], check=True)
            (folder / "unpacking").rename(folder / package)
            archive.unlink()


def font_folders(folder: Path) -> list[Path]:
    return [folder / package for package in FONTS.split()]


def manuals(folder: Path) -> list[Path]:
    found = (path for package in PDFS.split() for path in (folder / package).rglob("*.pdf"))
    return sorted(path for path in found if not path.is_symlink())
