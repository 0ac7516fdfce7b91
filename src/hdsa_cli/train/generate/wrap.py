"""Text that gives way to a picture or a drop cap. Typst cannot set it, so a finished page is bent into that shape."""

from hdsa_cli.document import Role
from hdsa_cli.page import Graphic, Page, union
from hdsa_cli.train.generate.dice import Dice
from hdsa_cli.train.sample import Label, either


def wrap_text(page: Page, labels: list[Label], dice: Dice) -> None:
    prose = [at for at, label in enumerate(labels) if label.roles == either(Role.PARAGRAPH)]
    if not prose or not dice.chance(0.12):
        return
    element = labels[dice.choice(prose)].element
    members = [at for at in prose if labels[at].element == element]
    lines = [page.lines[at] for at in members]
    x0, y0, x1, y1 = union([line.box for line in lines])
    em = lines[0].main.size
    if (
        len(lines) < 5
        or y1 - y0 > 2 * em * len(lines)
        or x1 - x0 > 1.1 * max(line.box[2] - line.box[0] for line in lines)
    ):
        return
    drop_cap = dice.chance(0.3)
    start = 1 if drop_cap else dice.randint(0, len(lines) - 4)
    beside = lines[start : start + (dice.randint(1, 2) if drop_cap else dice.randint(4, 14))]
    taken = dice.uniform(1.5, 3) * em if drop_cap else dice.uniform(0.25, 0.55) * (x1 - x0)
    on_left = drop_cap or dice.chance(0.4)
    kept, origin = 1 - taken / (x1 - x0), x0 + taken * on_left
    for line in beside:
        left, top, right, bottom = line.box
        line.box = origin + (left - x0) * kept, top, origin + (right - x0) * kept, bottom
        line.text = line.text[: int(len(line.text) * kept / 2) + 1] + line.text[-int(len(line.text) * kept / 2) - 1 :]
    if not drop_cap:
        left = x0 if on_left else x1 - taken + em
        page.graphics.append(Graphic((left, beside[0].box[1], left + taken - em, beside[-1].box[3]), 0))
        rank = max(labels[at].rank for at in members) + 1
        for label in labels:
            label.rank += label.rank >= rank
        labels.append(Label(either(Role.FIGURE), rank=rank))
