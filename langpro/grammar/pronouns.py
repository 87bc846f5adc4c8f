"""Pronouns that point back within their sentence."""

from langpro.grammar.scope import Mention, Scope
from langpro.grammar.tree import Word
from langpro.words import FEMININE, MASCULINE, PERSONAL

_GENDERS = {"he": MASCULINE, "she": FEMININE}
_GENDERED = MASCULINE | FEMININE | {"person", "child"}


def antecedent(pronoun: Word, scope: Scope) -> tuple[str, ...] | None:
    """The variables that a pronoun stands for, or None where that is in doubt."""
    person = PERSONAL[pronoun.text]
    mentions = [m for m in scope.mentions if m.head.index < pronoun.index]
    for mention in mentions:
        if PERSONAL.get(mention.head.text) == person and person not in ("it", "they"):
            return mention.variables
    candidates = [mention for mention in mentions if _agrees(person, mention)]
    subject_like = pronoun.dep in ("poss", "nsubj", "nsubjpass")
    reflexive = pronoun.text.endswith(("self", "selves"))
    if pronoun.dep in ("dobj", "dative") and not reflexive:
        candidates = [m for m in candidates if not _is_subject(m.head)]
    if gendered := [m for m in candidates if m.head.lemma in _GENDERS.get(person, ())]:
        candidates = gendered
    elif person in _GENDERS:
        candidates = [m for m in candidates if _is_subject(m.head) or m.head.tag == "NNP"]
    if len(candidates) == 1:
        return candidates[0].variables
    subjects = [mention for mention in candidates if _is_subject(mention.head)]
    if subjects and (pronoun.dep == "poss" or reflexive):
        return subjects[-1].variables
    if len(subjects) == 1 and subject_like and person == "they":
        return subjects[0].variables
    return None


def _agrees(person: str, mention: Mention) -> bool:
    noun = mention.head.lemma
    if person == "they":
        return mention.plural
    if mention.plural or PERSONAL.get(mention.head.text, person) != person:
        return False
    if person == "it":
        return noun not in _GENDERED and mention.head.tag != "NNP"
    return person in _GENDERS and (noun in _GENDERS[person] or noun not in MASCULINE | FEMININE)


def _is_subject(word: Word) -> bool:
    return word.dep in ("nsubj", "nsubjpass", "ROOT", "attr")
