"""The whole tree, and the table of contents, as JSON."""

import json
from typing import Any

from hdsa_cli.document import Block, Document

FORMAT_VERSION = 1


def dump(value: dict[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False, indent=2) + "\n"


def to_json(document: Document) -> str:
    return dump(
        {
            "format_version": FORMAT_VERSION,
            "title": document.title,
            "page_count": len(document.page_labels),
            "page_labels": document.page_labels,
            "direction": "rtl" if document.right_to_left else "ltr",
            "warnings": document.warnings,
            "blocks": [block_record(block) for block in document.blocks],
        }
    )


def block_record(block: Block) -> dict[str, Any]:
    marks, start = [], 0
    for run in block.runs:
        marks += [{"style": str(mark.name).lower(), "start": start, "end": start + len(run.text)} for mark in run.marks]
        start += len(run.text)
    record = {
        "role": block.role,
        "text": block.text,
        "confidence": round(block.confidence, 2),
        "places": [{"page": page, "box": [round(edge, 1) for edge in box]} for page, box in block.places],
    }
    children = [block_record(child) for child in block.children]
    optional = {
        "level": block.level,
        "source": block.source,
        "marker": block.marker,
        "marks": marks,
        "rows": block.rows,
        "children": children,
    }
    return record | {key: value for key, value in optional.items() if value}
