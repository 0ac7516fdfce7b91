"""From PyTorch to ONNX."""

import logging
import warnings
from pathlib import Path

import onnx
import torch

from hdsa_cli.analyze.network import Inputs, Outputs
from hdsa_cli.train.models.relation_net import RelationNet


def export(model: RelationNet, path: Path) -> None:
    """The graph takes one page or one sequence, of any length."""
    shape, length = model.shape, 7
    example = (
        torch.zeros(1, length, shape.values),
        torch.zeros(1, length, shape.codes, dtype=torch.int64),
        torch.zeros(1, length, shape.neighbours, dtype=torch.int64),
        torch.zeros(1, length, shape.channels),
        torch.zeros(1, length, shape.channels),
    )
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    warnings.filterwarnings("ignore", message=".*(axis name|LeafSpec)")
    objects = torch.export.Dim("objects")
    program = torch.onnx.export(
        model.eval(),
        example,
        input_names=Inputs._fields,
        output_names=Outputs._fields,
        dynamic_shapes=[{1: objects}] * len(example),
        verbose=False,
    )
    assert program is not None
    exported = program.model_proto
    graph = exported.graph
    # The exporter notes the source file and line of everything.
    for part in (graph, *graph.node, *graph.input, *graph.output, *graph.value_info, *graph.initializer):
        del part.metadata_props[:]
    onnx.save(exported, path)
