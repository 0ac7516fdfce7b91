"""Measure the document model on the generated documents that training leaves out, with each kind of context.

It needs the training data (docs/training.md) and `pip install edist`.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import mean
from unittest.mock import patch

from edist.ted import standard_ted

from hdsa_cli.analyze import growth
from hdsa_cli.analyze.flow import decide_flow
from hdsa_cli.analyze.growth import Context, Tree
from hdsa_cli.analyze.outline import decide_outline, rejoin_leads
from hdsa_cli.analyze.pipeline import page_regions
from hdsa_cli.analyze.regions import Region, gather_parts
from hdsa_cli.analyze.runtime import shipped_models
from hdsa_cli.document import ROLES, Role
from hdsa_cli.options import Device
from hdsa_cli.train.data import Store, is_held_out
from hdsa_cli.train.sample import Label, Sample, either

CONTEXTS: dict[str, Context] = {
    "none": lambda tree, start: set(),
    "sequential window": lambda tree, start: set(range(max(0, start - growth.CONTEXT), start)),
    "rightmost branches": Tree.rightmost_branches,
}
# Generated outlines fit in one chunk of the shipped size, so only smaller chunks show what context is worth.
SMALL_CHUNKS = {"CHUNK": 6, "LOOK_AHEAD": 2, "CONTEXT": 8, "RECENT": 2}
LEFT_OUT = (Role.FURNITURE, Role.FIGURE)  # they have no text in the output
TEXT_LEVEL = 100  # below every heading

Node = tuple[object, int]  # which element or table it is, and its level


def identity(label: Label) -> object:
    return ("table", label.group) if label.group >= 0 else label.element


def rank(role: Role, level: int) -> int:
    return level if role is Role.HEADING else TEXT_LEVEL + (level if role is Role.LIST_ITEM else 1)


def true_nodes(sample: Sample) -> list[Node]:
    nodes = {}
    for labels in sample.labels:
        for label in sorted(labels, key=lambda label: label.rank):
            if not label.roles & either(*LEFT_OUT):
                nodes.setdefault(identity(label), rank(ROLES[label.roles.bit_length() - 1], label.level))
    return list(nodes.items())


def found_nodes(regions: list[Region], sample: Sample) -> list[Node]:
    """Each block stands for the element that it begins with. A second piece of one element is a wrong node."""
    nodes = {}
    for region in regions:
        if region.role not in LEFT_OUT:
            name = identity(sample.labels[region.page][region.members[0]])
            nodes[object() if name in nodes else name] = rank(region.role, region.level)
    return list(nodes.items())


def parents(nodes: list[Node]) -> list[int]:
    """Indices into the nodes counted from 1, where 0 is the root."""
    found, branch = [], [(0, 0)]
    for index, (_, level) in enumerate(nodes, 1):
        branch = [entry for entry in branch if entry[1] < level]
        found.append(branch[-1][0])
        branch.append((index, level))
    return found


def parent_f1(true: list[Node], found: list[Node]) -> float:
    edges = [
        {(n[0], nodes[p - 1][0] if p else None) for n, p in zip(nodes, parents(nodes), strict=True)}
        for nodes in (true, found)
    ]
    return 2 * len(edges[0] & edges[1]) / (len(true) + len(found) or 1)


def steds(true: list[Node], found: list[Node]) -> float:
    names: dict[object, int] = {}
    trees = []
    for nodes in (true, found):
        children: list[list[int]] = [[] for _ in range(len(nodes) + 1)]
        for index, parent in enumerate(parents(nodes), 1):
            children[parent].append(index)
        trees += [[-1, *(names.setdefault(name, len(names)) for name, _ in nodes)], children]
    return max(0, 1 - standard_ted(*trees) / max(len(true), len(found), 1))


def only_headings(nodes: list[Node]) -> list[Node]:
    return [node for node in nodes if node[1] < TEXT_LEVEL]


def measure(sample: Sample, unjudged: list[Region], context: Context) -> list[float]:
    _, model = shipped_models(Device.CPU)
    regions = [replace(r, chances=r.chances.copy(), ends=r.ends.copy(), continued_by=[]) for r in unjudged]
    regions = decide_flow(gather_parts(rejoin_leads(decide_outline(regions, model, context))), model)
    trees = true_nodes(sample), found_nodes(regions, sample)
    headings = [only_headings(nodes) for nodes in trees]
    return [parent_f1(*headings), steds(*headings), parent_f1(*trees), steds(*trees)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, nargs="?", default=Path("build/training"))
    page_model, _ = shipped_models(Device.CPU)
    samples = [Sample.load(path) for path in Store(parser.parse_args().work).samples("generated") if is_held_out(path)]
    documents = [(sample, page_regions(sample.pages, page_model)) for sample in samples]

    def print_row(size: str, context: str) -> None:
        columns = zip(*(measure(*document, CONTEXTS[context]) for document in documents), strict=True)
        print(f"| {size} | {context} | {' | '.join(f'{100 * mean(column):.1f}' for column in columns)} |")

    print(f"{len(documents)} documents\n")
    print("| Chunks | Context | Headings: parent F1 | STEDS | Whole tree: parent F1 | STEDS |\n" + "|---" * 6 + "|")
    print_row("as shipped", "rightmost branches")
    with patch.multiple(growth, **SMALL_CHUNKS):
        for context in CONTEXTS:
            print_row("small", context)


if __name__ == "__main__":
    main()
