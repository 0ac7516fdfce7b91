"""Score and time hdsa beside its peers. docs/benchmark.md gives the method."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pymupdf

BENCH = Path(__file__).resolve().parent
WORK = BENCH.parent / "build" / "bench"
PEER_PYTHON = WORK / "venv" / "bin" / "python"
SETS = ["pages", "articles", "reports", "books", "tables"]
TIMED_SETS = ["articles", "reports", "books"]
AS_PUBLISHED = "hdsa-with-bookmarks"  # on the PDFs with their bookmarks and tags left in
TOOLS = ["hdsa", AS_PUBLISHED, "liteparse", "pdf-inspector", "pymupdf4llm"]
SLOW_TOOL = "pymupdf4llm"


@dataclass
class Result:
    tool: str
    set_name: str
    files: int
    pages: int
    scores: dict[str, float]
    cpu: float  # seconds
    wall: float
    memory: float  # MB


def install_peers() -> None:
    """They need an environment of their own: pymupdf4llm's PyMuPDF and ONNX Runtime would overwrite hdsa's."""
    if not PEER_PYTHON.exists():
        subprocess.run([sys.executable, "-m", "venv", WORK / "venv"], check=True)
    subprocess.run([PEER_PYTHON, "-m", "pip", "install", "-qq", "-r", BENCH / "requirements.txt"], check=True)


def fresh(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def page_count(pdf: Path) -> int:
    with pymupdf.open(pdf) as document:
        return document.page_count


def prepare(shared: Path, set_name: str, most_pages: int | None) -> Path:
    """A set, or a sample of it: its PDFs and labels under `published`, and the bare PDFs under `bare`."""
    pdfs = sorted((shared / "corpus" / set_name).glob("*.pdf"))
    if most_pages:
        pdfs = pdfs[:: -(-sum(map(page_count, pdfs)) // most_pages)]
    folder = WORK / "sets" / f"{set_name}-{len(pdfs)}"
    if not (folder / "ready").exists():
        fresh(folder / "published")
        for path in (*pdfs, *(pdf.with_suffix(".json") for pdf in pdfs)):
            (folder / "published" / path.name).symlink_to(path.resolve())
        subprocess.run([PEER_PYTHON, shared / "score.py", "bare", folder / "published", folder / "bare"], check=True)
        (folder / "ready").touch()
    return folder


def hdsa_command(source: Path, output: Path) -> list[str | Path]:
    return [sys.executable, "-m", "hdsa_cli", "convert", source, "--to", "md", "-o", output]


def timed(command: list[str | Path]) -> tuple[float, float, float]:
    """CPU seconds, wall seconds and peak megabytes of a whole process."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        print("Not every file was converted by", *command, file=sys.stderr)
    return usage.ru_utime + usage.ru_stime, time.perf_counter() - started, usage.ru_maxrss / 1024


def measure(tool: str, set_name: str, folder: Path, scorer: Path) -> Result:
    out, pdfs = fresh(WORK / "out" / tool / set_name), folder / ("published" if tool == AS_PUBLISHED else "bare")
    cost = timed(hdsa_command(pdfs, out) if "hdsa" in tool else [PEER_PYTHON, BENCH / "peers.py", tool, pdfs, out])
    graded = subprocess.check_output([PEER_PYTHON, scorer, "grade", folder / "published", out], text=True)
    files = list(pdfs.glob("*.pdf"))
    return Result(tool, set_name, len(files), sum(map(page_count, files)), json.loads(graded.splitlines()[-1]), *cost)


def print_row(label: str, scores: str, results: list[Result]) -> None:
    pages = sum(result.pages for result in results)
    cpu, wall = sum(result.cpu for result in results), sum(result.wall for result in results)
    size = f"{sum(result.files for result in results)} | {pages}"
    cost = f"{1000 * cpu / pages:.1f} | {1000 * wall / pages:.1f} | {max(result.memory for result in results):.0f}"
    print(f"| {label} | {results[0].tool} | {size} | {scores} | {cost} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder that holds score.py and corpus/")
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=SETS)
    parser.add_argument("--sample", type=int, default=120, help=f"about how many pages of a set {SLOW_TOOL} gets")
    args = parser.parse_args()

    install_peers()
    print("| Set | Tool | Files | Pages | Scores | CPU ms a page | Wall ms a page | Peak MB |\n" + "|---" * 8 + "|")
    results = []
    for set_name in args.sets:
        for tool in args.tools:
            folder = prepare(args.shared, set_name, args.sample if tool == SLOW_TOOL else None)
            results.append(measure(tool, set_name, folder, args.shared / "score.py"))
            print_row(
                set_name, ", ".join(f"{name} {score}" for name, score in results[-1].scores.items()), results[-1:]
            )
    for tool in args.tools:
        if rows := [result for result in results if result.tool == tool and result.set_name in TIMED_SETS]:
            print_row(" + ".join(result.set_name for result in rows), "", rows)


if __name__ == "__main__":
    main()
