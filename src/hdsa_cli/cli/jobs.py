"""Which files to convert, and where each result goes."""

import os
from collections import defaultdict
from os.path import abspath, commonpath, isdir, isfile  # unlike Path's, these neither raise nor follow links
from pathlib import Path
from typing import NamedTuple

from hdsa_cli.errors import UsageError


class Job(NamedTuple):
    source: Path
    target: Path | None  # none is standard output


def plan_jobs(sources: list[Path], output: str | None, suffix: str) -> list[Job]:
    is_single = len(sources) == 1 and not isdir(sources[0])
    if output is None or output == "-":
        if not is_single:
            raise UsageError("a folder or several PDFs need a folder for the results: add -o FOLDER")
        return [Job(sources[0], None)]
    target = Path(output)
    if is_single and not output.endswith(("/", os.sep)) and not isdir(target):
        if target.suffix.lower() == ".pdf" or target.resolve() == sources[0].resolve():
            raise UsageError(f"{target}: -o names the result, which must not replace a PDF")
        return [Job(sources[0], target)]
    if isfile(target):
        raise UsageError(f"{target}: is a file, but the results need a folder")
    names = result_names(sources)
    if not names:
        raise UsageError(f"{', '.join(map(str, sources))}: holds no PDF files")
    return [Job(source, target / (name + suffix)) for source, name in names.items()]


def find_pdfs(source: Path) -> list[tuple[Path, Path]]:
    """Each PDF with its name relative to the output folder."""
    if not isdir(source):
        return [(source, Path(source.name))]
    pdfs: list[Path] = []
    unlisted: list[OSError] = []
    for folder, _, names in os.walk(source, onerror=unlisted.append):
        # macOS leaves a "._" file of attributes beside each file on foreign disks.
        pdfs += [Path(folder, name) for name in names if name.lower().endswith(".pdf") and not name.startswith("._")]
    # A folder that cannot be listed fails by name, like any other unreadable input.
    pdfs += [Path(error.filename) for error in unlisted]
    return [(path, path.relative_to(source)) for path in sorted(pdfs)]


def result_names(sources: list[Path]) -> dict[Path, str]:
    """A name for each result. Inputs whose names clash keep as much of their paths as tells them apart."""
    inputs = {abspath(path): (path, name) for source in sources for path, name in find_pdfs(source)}
    namesakes = defaultdict(list)
    for whole, (_, name) in inputs.items():
        namesakes[stem_of(name).casefold()].append(whole)
    names, taken = {}, set()
    for whole, (path, name) in inputs.items():
        rivals = namesakes[stem_of(name).casefold()]
        stem = stem_of(Path(whole).relative_to(commonpath(rivals)) if len(rivals) > 1 else name)
        names[path], copy = stem, 1
        while names[path].casefold() in taken:
            copy += 1
            names[path] = f"{stem}-{copy}"
        taken.add(names[path].casefold())
    return names


def stem_of(name: Path) -> str:
    return str(name.with_suffix("") if name.suffix.lower() == ".pdf" else name)
