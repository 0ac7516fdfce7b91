"""The page numbers that the pages print."""

import re

from hdsa_cli.analyze.regions import Region
from hdsa_cli.document import Role
from hdsa_cli.numbering import roman_numeral, roman_value

NUMERAL = re.compile(r"(?<![\w.,:/])(?:[0-9]{1,4}|[ivxl]{1,7}|[IVXL]{1,7})(?!\w|[.,:]\d)")
NEAR = (1, -1, 2, -2, 3, -3)  # pages; a chapter's first page, which often prints no number, goes by the next one


def printed_labels(regions: list[Region], page_count: int) -> list[str | None]:
    """A number among a page's furniture is its label when a page nearby counts on from it."""
    counts: list[set[tuple[str, int]]] = [
        set() for _ in range(page_count)
    ]  # each a script, and an offset from the index
    for region in regions:
        if region.role is Role.FURNITURE:
            for numeral in NUMERAL.findall(region.text):
                script = "1" if numeral.isdigit() else "i" if numeral.islower() else "I"
                value = int(numeral) if script == "1" else roman_value(numeral.upper())
                counts[region.page].add((script, value - region.page))

    def near(page: int) -> list[int]:
        return [page + step for step in NEAR if 0 <= page + step < page_count]

    shared = [
        sorted(c for c in own if any(c in counts[other] for other in near(page))) for page, own in enumerate(counts)
    ]
    labels: list[str | None] = []
    for page in range(page_count):
        found = (count for other in (page, *near(page)[:2]) for count in shared[other] if count[1] + page > 0)
        script, offset = next(found, ("", 0))
        numeral = roman_numeral(page + offset)
        labels.append({"1": str(page + offset), "i": numeral.lower(), "I": numeral}.get(script))
    return labels
