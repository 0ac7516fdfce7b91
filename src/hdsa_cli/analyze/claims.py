"""Letting a file's own bookmarks or tags decide, where its pages bear them out. The model fills in the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from hdsa_cli.analyze.cues import Looks
from hdsa_cli.analyze.growth import DEEPEST
from hdsa_cli.analyze.outline import demote
from hdsa_cli.analyze.printings import Printing, find_printings
from hdsa_cli.analyze.regions import HEADING, Region
from hdsa_cli.analyze.survey import Survey, style_of
from hdsa_cli.document import ROLES, Role
from hdsa_cli.numbering import leading_number
from hdsa_cli.page import Claim, Page, union

# Files also bookmark their figures and pages, and a title's words recur in running heads and contents.
NEVER_HEADINGS = [ROLES.index(role) for role in (Role.CAPTION, Role.FURNITURE, Role.CONTENTS, Role.FIGURE)]
POSSIBLE = 0.1  # the page model's chance of a heading, for a claim to count as borne out
SURE = 0.99  # the document model's, for a heading that a trusted outline leaves out of the levels that it covers


def adopt_claims(
    regions: list[Region], outlines: Iterable[list[Claim]], pages: list[Page], survey: Survey
) -> list[Region]:
    """Mark the regions that the first trustworthy outline names. A heading inside a paragraph is set apart."""
    for claims in filter(None, outlines):
        owners = {id(line): region for region in regions for line in region.lines}
        printed = [(p, owners[id(pages[p.page].lines[p.lines[-1]])]) for p in find_printings(claims, pages, survey)]
        plausible = [(p, region) for p, region in printed if region.chances[NEVER_HEADINGS].sum() < 0.9]
        borne_out = sum(r.heading_chance > POSSIBLE or stands_out(p, pages, survey) for p, r in plausible)
        if borne_out >= 2 and borne_out >= 0.4 * len(plausible) and len(printed) >= 0.4 * len(claims):
            return in_claimed_order(mark(regions, [printing for printing, _ in plausible], pages), claims)
    return regions


def stands_out(printing: Printing, pages: list[Page], survey: Survey) -> bool:
    (font, size, _), (body_font, _, _) = style_of(pages[printing.page].lines[printing.lines[-1]]), survey.body
    return size > survey.em or (size == survey.em and font.bold > body_font.bold)


def mark(regions: list[Region], printings: list[Printing], pages: list[Page]) -> list[Region]:
    claims = {id(pages[p.page].lines[at]): p.claim for p in printings for at in p.lines}
    marked = []
    for region in regions:
        found = [claims.get(id(line)) for line in region.lines]
        if region.heading_chance > 0.5:  # a bookmark may name only some lines of a wrapped heading
            by_style = {style_of(line): claim for line, claim in zip(region.lines, found, strict=True) if claim}
            found = [claim or by_style.get(style_of(line)) for line, claim in zip(region.lines, found, strict=True)]
        if not any(found):
            marked.append(region)
        else:
            for claim, run in groupby(range(len(found)), found.__getitem__):
                marked.append(part_of(region, list(run), claim))
    return marked


def in_claimed_order(regions: list[Region], claims: list[Claim]) -> list[Region]:
    """A heading that was read too late moves up, if the file lists it earlier and the page shows it above."""
    turns = {claim: turn for turn, claim in enumerate(claims)}
    ordered: list[Region] = []
    for _, group in groupby(regions, lambda region: region.page):
        on_page: list[Region] = []
        for region in group:
            below = [at for at, other in enumerate(on_page) if is_under(other, region)] if region.claim else []
            later = [turns[claim] for at in below if (claim := on_page[at].claim)]
            is_late = region.claim and later and turns[region.claim] < min(later)
            on_page.insert(below[0] if is_late else len(on_page), region)
        ordered += on_page
    return ordered


def is_under(region: Region, heading: Region) -> bool:
    left, _, right, bottom = heading.box
    return region.box[1] >= bottom and region.box[0] < right and left < region.box[2]


def part_of(region: Region, positions: list[int], claim: Claim | None) -> Region:
    lines, members = [region.lines[at] for at in positions], [region.members[at] for at in positions]
    box, chances = union([line.box for line in lines]), region.chances.copy()
    if claim and region.heading_chance < 0.5:
        chances /= 2
        chances[HEADING] += 0.5
    return replace(
        region,
        members=members,
        lines=lines,
        box=box,
        chances=chances,
        ends=region.ends.copy(),
        claim=claim,
        continued_by=[],
    )


def reconcile(regions: list[Region]) -> list[Region]:
    """Merge the claimed outline with the one that the document model has built."""
    regions = join_claimed(regions)
    headings = [r for r in regions if r.role is Role.HEADING or (r.claim and r.role is not Role.TITLE)]
    if not any(region.claim for region in headings):
        return regions
    looks = dict(zip(headings, Looks(headings, [leading_number(r.text) for r in headings]).ids.tolist(), strict=True))
    levels = claimed_levels([region for region in headings if region.claim], looks)
    deepest = max(levels.values())
    levels_by_look: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for region, level in levels.items():
        levels_by_look[looks[region]][level] += 1

    # A heading that is filled in may not take a claimed one away from its claimed parent.
    floors, floor = {}, 1
    for region in reversed(headings):
        floors[region] = floor = levels.get(region, floor)
    shift = 0  # between the claimed levels and the model's, at the last heading that has both
    for region in headings:
        alike = levels_by_look.get(looks[region])
        if region in levels:
            shift = levels[region] - region.level if region.level else shift
            region.role, region.level = Role.HEADING, levels[region]
        elif alike or region.level + shift > deepest or region.chances[HEADING] > SURE:
            region.level = max(alike.most_common(1)[0][0] if alike else region.level + shift, floors[region])
        else:
            demote(region)
    return regions


def join_claimed(regions: list[Region]) -> list[Region]:
    """One claim is one heading, even where the page model saw several blocks."""
    heads: dict[Claim, Region] = {}
    kept = []
    for region in regions:
        head = heads.setdefault(region.claim, region) if region.claim else region
        if head is region:
            kept.append(region)
        else:
            head.continued_by += [region, *region.continued_by]
    return kept


def claimed_levels(claimed: list[Region], looks: dict[Region, int]) -> dict[Region, int]:
    """Without gaps. A flat list says where the headings are, but the model may know their levels better."""
    stated = [region.claim.level for region in claimed if region.claim]
    if len(set(stated)) == 1:
        highest: dict[int, int] = {}
        for region in claimed:
            highest[looks[region]] = min(region.level or 1, highest.get(looks[region], DEEPEST))
        stated = [highest[looks[region]] for region in claimed]
    levels, branch = {}, list[int]()
    for region, level in zip(claimed, stated, strict=True):
        branch = [*(above for above in branch if above < level), level]
        levels[region] = len(branch)
    return levels
