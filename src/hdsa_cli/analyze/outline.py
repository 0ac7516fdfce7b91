"""The document model's word on the outline: which candidates are headings, and at what level."""

from typing import NamedTuple

from hdsa_cli.analyze.growth import Context, Tree, scored
from hdsa_cli.analyze.network import Model
from hdsa_cli.analyze.regions import HEADING, TITLE, Region, likeliest_role
from hdsa_cli.analyze.sequence import Sequence, outline_members
from hdsa_cli.analyze.survey import style_of
from hdsa_cli.document import ROLES, Role
from hdsa_cli.page import union

VERDICTS = [Role.TITLE, Role.HEADING, Role.PARAGRAPH]  # the document model's roles; the last stands for all others
HEADS = (Role.TITLE, Role.HEADING)


class Judgement(NamedTuple):
    verdict: Role
    chance: float
    continues: bool = False  # the heading or title before it


def judge(sequence: Sequence, model: Model, context: Context = Tree.rightmost_branches) -> tuple[list[Judgement], Tree]:
    tree = Tree()
    judgements: list[Judgement] = []
    has_title = False
    for at, scores in scored(sequence, model, tree, context):
        title, heading, neither = scores.roles[scores.row[at]].tolist()
        follows_head = at and sequence.members[at - 1] == sequence.members[at] - 1 and judgements[-1].verdict in HEADS
        if follows_head and scores.continued(at) == at - 1 and neither < 0.5:
            judgements.append(judgements[-1]._replace(continues=True))
        elif not has_title and title > max(heading, neither):
            judgements.append(Judgement(Role.TITLE, title))
            has_title = True
        elif heading > neither:
            judgements.append(Judgement(Role.HEADING, heading))
            tree.add(at, scores.level(at, tree))
        else:
            judgements.append(Judgement(Role.PARAGRAPH, neither))
    return judgements, tree


def decide_outline(regions: list[Region], model: Model, context: Context = Tree.rightmost_branches) -> list[Region]:
    """Give each candidate its role and level. Returns the regions that begin a block."""
    members = outline_members(regions)
    if not members:
        return regions
    judgements, tree = judge(Sequence(regions, members, is_outline=True), model, context)
    joined = set()
    head = regions[0]
    for at, (verdict, chance, continues) in enumerate(judgements):
        region = regions[members[at]]
        if continues and may_join(head, region):
            head.continued_by.append(region)
            head.claim = head.claim or region.claim
            joined.add(region)
        elif verdict in HEADS and not continues:
            head, region.role, region.level = region, verdict, tree.level(at)
            region.chances[ROLES.index(verdict)] = chance
        else:
            demote(region)
    return [region for region in regions if region not in joined]


def may_join(head: Region, region: Region) -> bool:
    """Where the file names a heading, only more lines in its style can belong to it."""
    if head.claim is region.claim:
        return True
    return not (head.claim and region.claim) and style_of(head.lines[-1]) == style_of(region.lines[0])


def demote(region: Region) -> None:
    """It is no heading after all."""
    region.chances[ROLES.index(Role.PARAGRAPH)] += region.heading_chance
    region.chances[[TITLE, HEADING]] = 0
    region.role, region.level = likeliest_role(region.chances), 0


def rejoin_leads(regions: list[Region]) -> list[Region]:
    """An opening phrase that is no heading goes back in front of the rest of its line."""
    kept: list[Region] = []
    for region in regions:
        if kept and is_rest_of(region, lead := kept[-1]):
            region.members, region.lines = lead.members + region.members, lead.lines + region.lines
            region.box = union([lead.box, region.box])
            region.ends[0], region.in_table = lead.ends[0], lead.in_table
            kept.pop()
        kept.append(region)
    return kept


def is_rest_of(region: Region, lead: Region) -> bool:
    if not (lead.lines and lead.lines[-1].lead and region.lines) or {lead.role, region.role} & {*HEADS, Role.TABLE}:
        return False
    return region.page == lead.page and region.members[0] == lead.members[-1] + 1
