"""Commands and their options."""

import gc
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from hdsa_cli.cli.batch import run_jobs
from hdsa_cli.cli.jobs import plan_jobs
from hdsa_cli.cli.output import report
from hdsa_cli.document import Document
from hdsa_cli.errors import HdsaError
from hdsa_cli.options import Device, Format, TocFormat
from hdsa_cli.write import TOC_WRITERS, WRITERS

EXAMPLES = """Examples:

\b
  hdsa convert paper.pdf --to md
  hdsa convert folder/ --to html -o out/
  hdsa toc report.pdf

Convert PDFs to Markdown, HTML and JSON, with their reading order and outline rebuilt.
"""

app = typer.Typer(help=EXAMPLES, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

Sources = Annotated[list[Path], typer.Argument(metavar="PDF...", help="PDF files, or folders of them.", readable=False)]
Output = Annotated[
    str | None,
    typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder for several PDFs.", show_default="stdout"),
]
OnDevice = Annotated[Device, typer.Option(help="Where the models run.")]
Password = Annotated[str | None, typer.Option(envvar="HDSA_PASSWORD", help="Opens locked PDFs.")]


def print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"hdsa {version('hdsa')}")
        raise typer.Exit


@app.callback()
def start(
    version: Annotated[
        bool, typer.Option("--version", callback=print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    # The arrays are small: NumPy's threads would only spin, and the collector would rescan every line kept so far.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)


@app.command(short_help="Convert PDFs to Markdown, HTML or JSON.")
def convert(
    sources: Sources,
    to: Annotated[Format | None, typer.Option(help="The format.", show_default="by the output's suffix, or md")] = None,
    output: Output = None,
    device: OnDevice = Device.AUTO,
    password: Password = None,
) -> None:
    """Examples:

    \b
      hdsa convert paper.pdf --to md
      hdsa convert paper.pdf -o paper.html
      hdsa convert folder/ more.pdf --to json -o out/

    Convert PDFs. A folder's subfolders are mirrored in the output.
    """
    to = to or next((to for to in reversed(Format) if (output or "").lower().endswith(to.suffix)), Format.MD)
    run(sources, output, to.suffix, WRITERS[to], device, password)


@app.command(short_help="Print a PDF's table of contents.")
def toc(
    sources: Sources,
    to: Annotated[
        TocFormat | None, typer.Option(help="The format.", show_default="by the output's suffix, or json")
    ] = None,
    depth: Annotated[int | None, typer.Option(min=1, help="The deepest level to list.", show_default="all")] = None,
    output: Output = None,
    device: OnDevice = Device.AUTO,
    password: Password = None,
) -> None:
    """Examples:

    \b
      hdsa toc report.pdf
      hdsa toc book.pdf --to tree --depth 2
      hdsa toc folder/ -o out/

    Print the title and the nested headings, each with its page.
    """
    to = to or {".md": TocFormat.MD, ".txt": TocFormat.TREE}.get(Path(output or "").suffix.lower(), TocFormat.JSON)
    run(sources, output, to.suffix, partial(TOC_WRITERS[to], depth=depth), device, password)


def run(
    sources: list[Path],
    output: str | None,
    suffix: str,
    write: Callable[[Document], str],
    device: Device,
    password: str | None,
) -> None:
    try:
        all_done = run_jobs(plan_jobs(sources, output, suffix), write, device, password)
    except HdsaError as error:
        report(str(error))
        raise typer.Exit(error.exit_code) from error
    raise typer.Exit(0 if all_done else 1)
