"""Which files to convert, and where each result goes."""

import os
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hdsa_cli.errors import UsageError
from hdsa_cli.options import Format


class Job(NamedTuple):
    source: Path
    target: Path | None  # none is standard output


def plan_jobs(sources: list[Path], output: str | None, to: Format) -> list[Job]:
    is_single = len(sources) == 1 and not os.path.isdir(sources[0])  # noqa: PTH112 (Path.is_dir can raise)
    if output in (None, "-"):
        if not is_single:
            raise UsageError("a folder or several PDFs need a folder for the results: add -o FOLDER")
        return [Job(sources[0], None)]
    target = Path(str(output))
    if is_single and not str(output).endswith(("/", os.sep)) and not os.path.isdir(target):  # noqa: PTH112
        if target.suffix.lower() == ".pdf" or target.resolve() == sources[0].resolve():
            raise UsageError(f"{target}: -o names the result, which must not replace a PDF")
        return [Job(sources[0], target)]
    if os.path.isfile(target):  # noqa: PTH113
        raise UsageError(f"{target}: is a file, but the results need a folder")
    return [Job(source, target / name) for source, name in result_names(sources, to).items()]


def find_pdfs(source: Path) -> Iterator[tuple[Path, Path]]:
    """Each PDF with its name relative to the output folder."""
    if not os.path.isdir(source):  # noqa: PTH112
        yield source, Path(source.name)
        return
    # A folder that cannot be listed becomes a job too, and so fails by name like any other unreadable input.
    found: list[Path] = []
    for folder, _, names in os.walk(source, onerror=lambda error: found.append(Path(error.filename))):
        found += [Path(folder, name) for name in names if name.lower().endswith(".pdf") and not name.startswith("._")]
    if not found:
        raise UsageError(f"{source}: the folder holds no PDF files")
    yield from ((path, path.relative_to(source.parent if path == source else source)) for path in sorted(found))


def result_names(sources: list[Path], to: Format) -> dict[Path, str]:
    """A name for each result. Inputs whose names clash keep as much of their paths as tells them apart."""
    inputs = {os.path.abspath(path): (path, name) for source in sources for path, name in find_pdfs(source)}  # noqa: PTH100
    namesakes = defaultdict(list)
    for whole, (_, name) in inputs.items():
        namesakes[stem_of(name).casefold()].append(whole)
    names, taken = {}, set()
    for whole, (path, name) in inputs.items():
        rivals = namesakes[stem_of(name).casefold()]
        stem = stem_of(Path(whole).relative_to(os.path.commonpath(rivals)) if len(rivals) > 1 else name)
        free, copy = stem, 1
        while free.casefold() in taken:
            copy += 1
            free = f"{stem}-{copy}"
        taken.add(free.casefold())
        names[path] = free + to.suffix
    return names


def stem_of(name: Path) -> str:
    return str(name.with_suffix("") if name.suffix.lower() == ".pdf" else name)
