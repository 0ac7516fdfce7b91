"""A document being written: its design, its words and its labels."""

from hdsa_cli.train.generate.design import Design
from hdsa_cli.train.generate.dice import Dice
from hdsa_cli.train.generate.ink import Ink
from hdsa_cli.train.generate.library import Library
from hdsa_cli.train.generate.prose import Prose


class Draft:
    def __init__(self, seed: int, library: Library, sketch: bool = False) -> None:
        """A sketch is nearly all outline. It teaches the document model as much as a full document, for less time."""
        self.dice = Dice(seed)
        self.prose = Prose(self.dice, library)
        self.design = Design(self.dice, self.prose.language, sketch)
        self.ink = Ink()
        self.title = self.prose.heading(long_share=0.75)


class Writer:
    """Base of the classes that each write one kind of content, in a manner that they keep throughout a document."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.dice, self.prose, self.design, self.ink = draft.dice, draft.prose, draft.design, draft.ink
