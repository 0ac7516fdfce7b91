"""The meaning of each map of pair scores that the models give."""

from enum import IntEnum


class PageRelation(IntEnum):
    NEXT = 0  # which object is read next; the last one, and furniture, name themselves
    # The type of that step
    SAME_BLOCK = 1
    SAME_TABLE = 2
    NEW_BLOCK = 3
    EARLIER = 4  # whether the subject is read before the object, however far apart


class TreeRelation(IntEnum):
    LINK = 0  # which earlier block this one hangs from; one at the top names itself
    # The type of that link
    CHILD = 1
    CONTINUES = 2
    # The subject's depth beside that of any earlier block
    DEEPER = 3
    LEVEL = 4
    HIGHER = 5
    SIBLING = 6  # which earlier block is its predecessor under the same parent; a first child names itself


STEP_TYPES = slice(PageRelation.SAME_BLOCK, PageRelation.NEW_BLOCK + 1)
LINK_TYPES = slice(TreeRelation.CHILD, TreeRelation.CONTINUES + 1)
DEPTHS = slice(TreeRelation.DEEPER, TreeRelation.HIGHER + 1)
