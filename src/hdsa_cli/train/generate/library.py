"""Collecting the sentences, phrases and listings that generated documents are written from."""

import gzip
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import lxml.html

from hdsa_cli.document import Role
from hdsa_cli.numbering import leading_number
from hdsa_cli.train.sample import Sample, either

# Each language's folder in the Debian Administrator's Handbook, and its share of the documents.
LANGUAGES = {
    "en-US": 70, "de-DE": 6, "fr-FR": 5, "es-ES": 4, "it-IT": 2, "pt-BR": 2, "nb-NO": 1, "id-ID": 1, "ru-RU": 2.5,
    "ar-MA": 1.5, "ja-JP": 2.5, "zh-CN": 2, "ko-KR": 0.5,
}  # fmt: skip
SENTENCE_END = re.compile(r"(?<=[a-zа-я\u0600-\u06ff)][.?!])\s+(?=[^a-z])|(?<=。)")


@dataclass
class Shelf:
    sentences: list[str] = field(default_factory=list)
    phrases: list[str] = field(default_factory=list)

    def add_prose(self, text: str) -> None:
        sentences = (sentence.strip() for sentence in SENTENCE_END.split(" ".join(text.split())))
        self.sentences += [s for s in sentences if 15 < len(s) < 320 and s[-1] in ".?。" and not s[0].islower()]

    def add_phrase(self, text: str) -> None:
        text = " ".join(text.split())
        text = text[leading_number(text).length :]
        if 2 < len(text) < 100 and text[0].isalpha():
            self.phrases.append(text)


@dataclass
class Library:
    shelves: dict[str, Shelf]
    listings: list[str]


def collect_library(packages: Path, real_samples: Iterable[Path]) -> Library:
    handbook = packages / "debian-handbook/usr/share/doc/debian-handbook/html"
    library = Library({language: Shelf() for language in LANGUAGES}, [])
    english = library.shelves["en-US"]
    untranslated: set[str] = set()
    for language, shelf in library.shelves.items():
        for path in sorted((handbook / language).glob("*.html")):
            root = lxml.html.parse(path).getroot()
            for paragraph in root.find_class("para"):
                shelf.add_prose(paragraph.text_content())
            for heading in root.xpath("//h2|//h3|//h4"):
                shelf.add_phrase(heading.text_content())
            if shelf is english:
                library.listings += [listing.text_content().strip() for listing in root.iter("pre")]
        if shelf is english:
            untranslated = {*shelf.sentences, *shelf.phrases}
        else:
            shelf.sentences = [text for text in shelf.sentences if text not in untranslated]
            shelf.phrases = [text for text in shelf.phrases if text not in untranslated]
    add_dictionary(english, packages / "dict-gcide/usr/share/dictd/gcide.dict.dz")
    for path in real_samples:
        add_sample(english, Sample.load(path))
    english.phrases = list(dict.fromkeys(english.phrases))
    return library


def add_dictionary(shelf: Shelf, path: Path) -> None:
    """Definitions bring the words of every science and trade."""
    entries = gzip.decompress(path.read_bytes()).decode("latin-1").split("\n\n")
    for entry in entries[::4]:
        text = " ".join(re.sub(r"(?s)^\S[^\n]*\n|\[.*?\]|\(.*?\)|--.*|\d\.", "", entry).split())
        if re.fullmatch(r"[A-Z][A-Za-z ,;.-]{60,}", text):
            shelf.add_prose(text.replace(";", ","))


def add_sample(shelf: Shelf, sample: Sample) -> None:
    for page, labels in zip(sample.pages, sample.labels, strict=True):
        for (_, roles), group in groupby(
            zip(page.lines, labels, strict=False), lambda pair: (pair[1].element, pair[1].roles)
        ):
            text = " ".join(line.text for line, _ in group)
            if roles == either(Role.HEADING) and text.isascii():
                shelf.add_phrase(text)
            elif roles == either(Role.PARAGRAPH) and " the " in text:
                shelf.add_prose(text)
