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
TOOLS = ["hdsa", "liteparse", "pdf-inspector", "pymupdf4llm"]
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
    """A folder with the labels of a set, or of a sample of it, and the bare PDFs under `bare`."""
    pdfs = sorted((shared / "corpus" / set_name).glob("*.pdf"))
    if most_pages:
        pdfs = pdfs[:: -(-sum(map(page_count, pdfs)) // most_pages)]
    folder = WORK / "sets" / f"{set_name}-{len(pdfs)}"
    if not (folder / "ready").exists():
        fresh(folder)
        for path in (*pdfs, *(pdf.with_suffix(".json") for pdf in pdfs)):
            (folder / path.name).symlink_to(path.resolve())
        subprocess.run([PEER_PYTHON, shared / "score.py", "bare", folder, folder / "bare"], check=True)
        (folder / "ready").touch()
    return folder


def measure(tool: str, set_name: str, folder: Path, scorer: Path) -> Result:
    out = fresh(WORK / "out" / tool / set_name)
    own = [sys.executable, "-m", "hdsa_cli", "convert", folder / "bare", "--to", "md", "-o", out]
    command = own if tool == "hdsa" else [PEER_PYTHON, BENCH / "peers.py", tool, folder / "bare", out]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    if status:
        print(f"{tool} failed on some of {set_name}", file=sys.stderr)
    graded = subprocess.check_output([PEER_PYTHON, scorer, "grade", folder, out], text=True)
    pdfs = list(folder.glob("*.pdf"))
    scores, cpu = json.loads(graded.splitlines()[-1]), usage.ru_utime + usage.ru_stime
    return Result(tool, set_name, len(pdfs), sum(map(page_count, pdfs)), scores, cpu, wall, usage.ru_maxrss / 1024)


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
        if timed := [result for result in results if result.tool == tool and result.set_name in TIMED_SETS]:
            print_row(" + ".join(result.set_name for result in timed), "", timed)


if __name__ == "__main__":
    main()
