"""Measure the document model on the generated documents that training leaves out, with each kind of context.

It needs the training data (docs/training.md) and `pip install edist`.
"""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import mean

from edist.ted import standard_ted

from hdsa_cli.analyze.flow import decide_flow
from hdsa_cli.analyze.growth import CONTEXT, Context, Tree, chunks
from hdsa_cli.analyze.outline import decide_outline, rejoin_leads
from hdsa_cli.analyze.pipeline import page_regions
from hdsa_cli.analyze.regions import Region, gather_parts
from hdsa_cli.analyze.runtime import shipped_models
from hdsa_cli.analyze.sequence import outline_members
from hdsa_cli.document import ROLES, Role
from hdsa_cli.options import Device
from hdsa_cli.train.data import Store, is_held_out
from hdsa_cli.train.sample import Label, Sample, either

CONTEXTS: dict[str, Context] = {
    "none": lambda tree, start: set(),
    "sequential window": lambda tree, start: set(range(max(0, start - CONTEXT), start)),
    "rightmost branches": Tree.rightmost_branches,
}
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


def print_rows(title: str, results: Iterable[dict[str, list[float]]]) -> None:
    results = list(results)
    for name in CONTEXTS:
        means = (f"{100 * mean(column):.1f}" for column in zip(*(result[name] for result in results), strict=True))
        print(f"| {len(results)} {title} | {name} | {' | '.join(means)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path, nargs="?", default=Path("build/training"))
    page_model, document_model = shipped_models(Device.CPU)
    results = []
    for path in filter(is_held_out, Store(parser.parse_args().work).samples("generated")):
        sample = Sample.load(path)
        true, unjudged = true_nodes(sample), page_regions(sample.pages, page_model)
        scores = {}
        for name, context in CONTEXTS.items():
            regions = [
                replace(region, chances=region.chances.copy(), ends=region.ends.copy(), continued_by=[])
                for region in unjudged
            ]
            regions = decide_flow(
                gather_parts(rejoin_leads(decide_outline(regions, document_model, context))), document_model
            )
            found = found_nodes(regions, sample)
            headings = only_headings(true), only_headings(found)
            scores[name] = [parent_f1(*headings), steds(*headings), parent_f1(true, found), steds(true, found)]
        results.append((len(list(chunks(len(outline_members(unjudged))))), scores))

    print("| Documents | Context | Headings: parent F1 | STEDS | Whole tree: parent F1 | STEDS |\n" + "|---" * 6 + "|")
    print_rows("of any length", (scores for _, scores in results))
    print_rows("of several chunks", (scores for count, scores in results if count > 1))


if __name__ == "__main__":
    main()
