"""Sums of things that a sentence mentions apart: a man and a woman are two people."""

from collections.abc import Sequence
from itertools import combinations

from langpro.grammar.scope import Mention, Scope
from langpro.terms import And, Atom, Exists, Formula
from langpro.words import PERSONS

_LARGEST = 4


def grant_sum(members: Sequence[str], sizes: Sequence[int], scope: Scope) -> None:
    if not scope.outermost or len(members) > _LARGEST:
        return
    sums = [scope.name("x") for _ in members[1:]]
    parts: list[Formula] = []
    for at, total in enumerate(sums):
        parts.append(Atom("sum", (total, sums[at - 1] if at else members[0], members[at + 1])))
        parts.append(Atom(f"≥{sum(sizes[: at + 2])}", (total,)))
    scope.grant(Exists(tuple(sums), And(tuple(parts))))


def grant_company(scope: Scope) -> None:
    """Sum the people, or things of one kind, that are introduced separately and so are distinct."""
    single = [
        m for m in scope.mentions if len(m.variables) == 1 and _is_new(m, m is scope.mentions[0])
    ]
    nouns = [mention.head.lemma for mention in single]
    kinds = PERSONS | {"one", "another"} | {noun for noun in nouns if nouns.count(noun) > 1}
    cast = [m for m in single if m.head.lemma in kinds or m.head.dep in ("nsubj", "ROOT")][:3]
    joined = [set(mention.variables) for mention in scope.mentions if len(mention.variables) > 1]
    for size in range(2, len(cast) + 1):
        for group in combinations(cast, size):
            members = [mention.variables[0] for mention in group]
            # A person may be one of the people mentioned before.
            if set(members) not in joined and not any(m.plural for m in group):
                grant_sum(members, [1] * size, scope)


def _is_new(mention: Mention, first: bool) -> bool:
    head = mention.head
    if head.tag == "NNP" or any(word.dep == "appos" for word in (head, *head.ancestors())):
        return False
    definite = any(w.text in ("the", "this", "that") for w in head.having("det"))
    other = head.text == "another" or any(w.text in ("other", "another") for w in head.children)
    return other or (head.is_noun and (first or not definite) and head.text != "one")
