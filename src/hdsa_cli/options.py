"""Choices that users make. They stand apart so that `hdsa --help` needs no heavy import."""

from enum import StrEnum


class Device(StrEnum):
    AUTO = "auto"
    CPU = "cpu"
    CUDA = "cuda"


class Format(StrEnum):
    MD = "md"
    HTML = "html"
    JSON = "json"
    TOC = "toc"

    @property
    def suffix(self) -> str:
        return ".toc.json" if self is Format.TOC else f".{self}"


class TocFormat(StrEnum):
    JSON = "json"
    TREE = "tree"
    MD = "md"

    @property
    def suffix(self) -> str:
        return ".toc.txt" if self is TocFormat.TREE else f".toc.{self}"
