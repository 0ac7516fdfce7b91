"""Time and memory for one long book: 300 and 3,000 pages from ten of the scored books, bound together."""

import argparse
from itertools import cycle
from pathlib import Path

import pymupdf
from run import WORK, fresh, hdsa_command, timed


def bind(books: list[Path], page_count: int, target: Path) -> None:
    """The same pages again and again, so that both lengths are equally hard."""
    with pymupdf.open() as bound:
        for book in cycle(books):
            with pymupdf.open(book) as source:
                bound.insert_pdf(source, from_page=30, to_page=59, links=False)
            if len(bound) >= page_count:
                break
        bound.select(range(page_count))
        bound.save(target)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds corpus/")
    books = sorted((parser.parse_args().shared / "corpus" / "books").glob("*.pdf"))[:10]
    folder = fresh(WORK / "scaling")
    print("| Pages | CPU s | Wall s | Peak MB |\n" + "|---" * 4 + "|")
    for page_count in (300, 3000):
        bind(books, page_count, folder / "book.pdf")
        cpu, wall, memory = timed(hdsa_command(folder / "book.pdf", folder / "book.md"))
        print(f"| {page_count} | {cpu:.1f} | {wall:.1f} | {memory:.0f} |")


if __name__ == "__main__":
    main()
