"""From a file to its document tree."""

from itertools import groupby
from pathlib import Path

from hdsa_cli.analyze.pipeline import analyze
from hdsa_cli.analyze.runtime import shipped_models
from hdsa_cli.document import Document
from hdsa_cli.errors import InputError
from hdsa_cli.options import Device
from hdsa_cli.page import Page
from hdsa_cli.read import claimed_outlines, open_pdf, read_pages, stated_labels


def convert(path: Path, device: Device = Device.AUTO, password: str | None = None) -> Document:
    models = shipped_models(device)
    with open_pdf(path, password) as pdf:
        pages = read_pages(pdf)
        problems, has_text = page_problems(pages), any(page.lines for page in pages)
        if problems and not has_text:
            raise InputError(f"{path}: {'; '.join(problems)}")
        document = analyze(pages, *models, claimed_outlines(pdf))
        document.page_labels = stated_labels(pdf) or document.page_labels
    document.warnings = problems if has_text else ["no page shows any text"]
    return document


def page_problems(pages: list[Page]) -> list[str]:
    """What a reader of the output would otherwise miss without knowing."""
    # A scanner may stamp a line on each page. A few such pages among others are only a cover or plates.
    is_scan = 2 * sum(map(is_stamped_picture, pages)) > len(pages)
    causes = {
        "too damaged to read": lambda page: page.damaged,
        "pictures but no text layer (a scan needs OCR first)": lambda page: (
            (page.graphics and not page.lines) or (is_scan and is_stamped_picture(page))
        ),
        "a font does not say which characters it shows": is_garbled,
    }
    affected = {cause: [at + 1 for at, page in enumerate(pages) if test(page)] for cause, test in causes.items()}
    return [f"{name_pages(numbers)}: {cause}" for cause, numbers in affected.items() if numbers]


def is_stamped_picture(page: Page) -> bool:
    return len(page.lines) <= 2 and any(page.is_filled_by(graphic) for graphic in page.graphics)


def is_garbled(page: Page) -> bool:
    text = "".join([line.text for line in page.lines])
    return text.count("\ufffd") > 0.05 * len(text)


def name_pages(numbers: list[int]) -> str:
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    ranges = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page{'s' * (len(numbers) > 1)} {ranges}"
