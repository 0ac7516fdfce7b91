"""Converting one file after another. A file that fails is named, and the others go on."""

import sys
from collections.abc import Callable, Iterable

from hdsa_cli.cli.jobs import Job
from hdsa_cli.cli.output import deliver, report
from hdsa_cli.document import Document
from hdsa_cli.errors import DeviceError, HdsaError
from hdsa_cli.options import Device


def run_jobs(jobs: list[Job], write: Callable[[Document], str], device: Device, password: str | None) -> bool:
    """Whether every job succeeded."""
    from hdsa_cli.conversion import convert  # loads PyMuPDF and ONNX Runtime, which --help can do without

    failures = 0
    for source, target in with_progress(jobs):
        try:
            document = convert(source, device, password)
            deliver(write(document), target)
        except (DeviceError, BrokenPipeError):
            raise
        except Exception as error:
            failures += 1
            report(str(error) if isinstance(error, HdsaError) else f"{source}: a fault in hdsa: {error!r}")
        else:
            for warning in document.warnings:
                report(f"{source}: warning: {warning}")
    return not failures


def with_progress(jobs: list[Job]) -> Iterable[Job]:
    if len(jobs) == 1 or not sys.stderr.isatty():
        return jobs
    from rich.console import Console
    from rich.progress import track

    return track(jobs, "Converting", console=Console(stderr=True), transient=True)
