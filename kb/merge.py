"""One problem's knowledge, merged from its sources."""

from collections.abc import Iterable

from kb.relation import Relation


def merge(sets: Iterable[Iterable[Relation]]) -> tuple[Relation, ...]:
    """Each relation once, credited to the first source that gave it."""
    merged: dict[tuple[object, ...], Relation] = {}
    for relations in sets:
        for relation in relations:
            key = (*relation.claim, relation.left_tags, relation.right_tags, relation.roles)
            merged.setdefault(key, relation)
    return tuple(merged.values())
