"""Which phrases of different sentences are taken to name one thing."""

from collections.abc import Sequence
from itertools import permutations

from langpro.axioms import sameness
from langpro.branch import Branch
from langpro.grammar.scope import Referent
from langpro.grammar.sentences import Meaning
from langpro.terms import Atom


def identify(meanings: Sequence[Meaning], branch: Branch) -> None:
    """Equate a referent with the only thing in another sentence that fits its description."""
    witnesses = {
        node.sources[0].sentence: node.binding
        for node in branch.nodes
        if node.rule == "witness" and node.sign and node.binding
    }
    named = {
        number: [(witnesses[number][r.variable], r) for r in meaning.referents]
        for number, meaning in enumerate(meanings)
        if number in witnesses
    }
    pairs: dict[tuple[str, str], str] = {}
    for one, other in permutations(named, 2):
        things = [c for c, r in named[other] if len(_atoms(r)) == len(r.description)]
        for constant, referent in named[one]:
            noun = _noun(referent)
            fitting = [thing for thing in things if _fits(branch, referent, thing)]
            if noun and len(fitting) == 1:
                pairs[constant, fitting[0]] = noun
    for (constant, thing), noun in pairs.items():
        # `A man and another man` cannot both be the man of the other sentence.
        rivals = [
            c for c, t in pairs if t == thing and c != constant and _together(named, c, constant)
        ]
        definite = [c for c in (constant, thing) if (c,) in branch.facts.get("the", ())]
        if definite and not rivals and (constant,) in branch.facts.get(noun, ()):
            other = thing if definite[0] == constant else constant
            branch.offer(sameness(noun), {"x": definite[0], "y": other})


def _together(named: dict[int, list[tuple[str, Referent]]], one: str, other: str) -> bool:
    return any({one, other} <= {constant for constant, _ in found} for found in named.values())


def _noun(referent: Referent) -> str | None:
    own = (referent.variable,)
    return next((a.predicate for a in _atoms(referent) if a.kind == "n" and a.args == own), None)


def _fits(branch: Branch, referent: Referent, thing: str) -> bool:
    patterns = [(atom.predicate, atom.args) for atom in _atoms(referent)]
    whole = len(patterns) == len(referent.description)
    return whole and branch.satisfies(patterns, {referent.variable: thing})


def _atoms(referent: Referent) -> list[Atom]:
    return [part for part in referent.description if isinstance(part, Atom)]
