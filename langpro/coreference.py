"""Which phrases of different sentences are taken to name one thing."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from langpro.axioms import sameness
from langpro.branch import Branch
from langpro.grammar.scope import Referent
from langpro.grammar.sentences import Meaning
from langpro.terms import Atom


class _Named(NamedTuple):
    sentence: int
    constant: str
    referent: Referent


def identify(meanings: Sequence[Meaning], branch: Branch) -> None:
    """Equate a referent with the only thing in another sentence that fits its description.

    Two indefinites must each fit the other: a boy and a child may be two.
    """
    named = _named(meanings, branch)
    pairs: list[tuple[_Named, _Named]] = []
    for one, other in permutations(named, 2):
        if one.sentence == other.sentence or not _fits(branch, one, other):
            continue
        only = sum(n.sentence == other.sentence and _fits(branch, one, n) for n in named) == 1
        if only and (one.referent.definite or _fits(branch, other, one)):
            pairs.append((one, other))
    for one, other in pairs:
        # `A man and another man` cannot both be the man of the other sentence.
        if sum(n.sentence == one.sentence and thing == other for n, thing in pairs) > 1:
            continue
        noun = _noun(one.referent)
        for definite, thing in ((one, other), (other, one)):
            if noun and (definite.constant,) in branch.facts.get("the", ()):
                branch.offer(sameness(noun), {"x": definite.constant, "y": thing.constant})
                break


def _named(meanings: Sequence[Meaning], branch: Branch) -> list[_Named]:
    """The referents whose whole description is atoms: `a man without a hat` matches no one."""
    return [
        _Named(sentence, node.binding[referent.variable], referent)
        for node in branch.nodes
        if node.rule == "witness" and node.sign and node.binding
        if (sentence := node.sources[0].sentence) is not None and sentence < len(meanings)
        for referent in meanings[sentence].referents
        if all(isinstance(part, Atom) for part in referent.description)
    ]


def _noun(referent: Referent) -> str | None:
    own = (referent.variable,)
    nouns = (a for a in referent.description if isinstance(a, Atom) and a.kind == "n")
    return next((atom.predicate for atom in nouns if atom.args == own), None)


def _fits(branch: Branch, described: _Named, thing: _Named) -> bool:
    referent = described.referent
    patterns = [(a.predicate, a.args) for a in referent.description if isinstance(a, Atom)]
    return branch.satisfies(patterns, {referent.variable: thing.constant})
