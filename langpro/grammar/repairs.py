"""Mend the faults that dependency parsers often make, one sentence at a time."""

from langpro.grammar.tree import Word, merge
from langpro.words import PREPOSITIONS

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "expl")
_LONGEST_PREPOSITION = max(len(spelling.split()) for spelling in PREPOSITIONS)
_PREPOSITION_STARTS = {spelling.split()[0] for spelling in PREPOSITIONS}
_SILENT_MARKS = frozenset(".,;:!-–—'\"`()[]“”‘…")


def repair(words: list[Word]) -> None:
    for mend in (
        _join_hyphenated,
        _drop_punctuation,
        _join_prepositions,
        _verb_after_be,
        _caption_verb,
        _participle_of_wearer,
        _verb_under_noun,
    ):
        mend(words)


def _join_hyphenated(words: list[Word]) -> None:
    """`well-known` and `merry-go-round` are one word; `t-shirt` is a compound like any other."""
    runs: list[list[Word]] = []
    for before, hyphen, after in zip(words, words[1:], words[2:], strict=False):
        if hyphen.text == "-" and before.end == hyphen.start and hyphen.end == after.start:
            if runs and runs[-1][-1] is before:
                runs[-1] += [hyphen, after]
            else:
                runs.append([before, hyphen, after])
    for run in runs:
        compound = run[0].head is run[-1] and run[0].dep in ("compound", "amod", "nmod")
        if len(run) == 3 and compound and run[-1].is_noun:
            continue
        if any(
            word is not other and word in other.ancestors() for word in run[1::2] for other in run
        ):
            continue
        parts = [word.text for word in run[::2]]
        lemma = " ".join([*parts[:-1], run[-1].lemma])
        word = merge(words, run, " ".join(parts))
        if word.dep == "amod":
            word.tag = "JJ"
        else:
            word.lemma = lemma


def _drop_punctuation(words: list[Word]) -> None:
    for word in words[:]:
        if word.head and word.tag != "POS" and _SILENT_MARKS.issuperset(word.text):
            for child in word.children[:]:
                child.attach(word.head, child.dep)
            word.attach(None, "")
            words.remove(word)


def _join_prepositions(words: list[Word]) -> None:
    for word in words[:]:
        if word.text not in _PREPOSITION_STARTS or word not in words:
            continue
        at = words.index(word)
        for length in range(_LONGEST_PREPOSITION, 0, -1):
            group = words[at : at + length]
            spelling = " ".join(member.text for member in group)
            chained = sum(member.head not in group for member in group) == 1
            if spelling in PREPOSITIONS and chained and group[-1].first("pobj", "pcomp"):
                joined = merge(words, group, PREPOSITIONS[spelling])
                if joined.dep in ("advmod", "acomp", "amod", "prt", "cc"):
                    joined.dep = "prep"
                joined.tag = "IN"
                break


def _verb_after_be(words: list[Word]) -> None:
    """`A man is surfing`, read with `surfing` as a noun."""
    for word in words:
        be = word.head
        if not (be and be.lemma == "be" and word.dep in ("attr", "acomp")) or be.first("expl"):
            continue
        if word.is_verb or (
            _looks_like_participle(word) and word.is_noun and not word.first("det")
        ):
            _as_verb(word)
            for child in be.children[:]:
                if child is not word:
                    child.attach(word, child.dep)
            word.replace_head("aux" if word.tag == "VBG" else "auxpass")


def _caption_verb(words: list[Word]) -> None:
    """`A man rides` and `Dog running`, read as compounds in a sentence with no verb."""
    root = next((word for word in words if word.head is None), None)
    if root is None or not root.is_noun or any(w.tag in ("VBZ", "VBP", "VBD") for w in words):
        return
    subject = next((w for w in root.having("compound", "nsubj") if w.index == root.index - 1), None)
    if subject is None or not subject.is_noun:
        return
    singular = any(child.text in ("a", "an", "one") for child in root.children + subject.children)
    if (root.is_plural and singular) or (_looks_like_participle(root) and not root.first("acl")):
        for child in root.children[:]:
            if child.index < subject.index:
                child.attach(subject, child.dep)
            elif child.dep == "appos":
                child.dep = "dobj"
        subject.dep = "nsubj"
        _as_verb(root)


def _participle_of_wearer(words: list[Word]) -> None:
    """In `A man in a hat playing chess` the player is the man, however near the hat stands."""
    root = next((word for word in words if word.head is None), None)
    if root is None or not root.is_noun or any(w.tag == "VBG" for w in root.having("acl")):
        return
    for preposition in root.having("prep"):
        if preposition.text == "in":
            for word in preposition.subtree():
                if word.dep == "acl" and word.tag == "VBG":
                    word.attach(root, "acl")
                    return


def _verb_under_noun(words: list[Word]) -> None:
    """A verb with no subject that is joined to a noun belongs to the noun's own verb."""
    for word in words:
        noun = word.head
        if not (word.dep == "conj" and word.is_verb and noun and noun.is_noun):
            continue
        verb = next((above for above in noun.ancestors() if above.is_verb), None)
        if verb and (word.first(*_SUBJECTS) or word.tag == verb.tag):
            for link in noun.having("cc")[-1:]:
                link.attach(verb, "cc")
            word.attach(verb, "conj")


def _looks_like_participle(word: Word) -> bool:
    stem = word.text.removesuffix("ing")
    return stem != word.text and any(v in stem for v in "aeiouy") and not stem.endswith("th")


def _as_verb(word: Word) -> None:
    if word.is_verb:
        return
    if word.text.endswith("ing"):
        word.tag, word.lemma = "VBG", _stem(word.text[:-3])
    else:
        word.tag = "VBZ"


def _stem(stem: str) -> str:
    """The likeliest verb behind an -ing form, by English spelling."""
    vowels = "aeiou"
    if stem[-1] == stem[-2:-1] and stem[-1] not in "lsfz" + vowels:
        return stem[:-1]
    short = len(stem) > 2 and stem[-1] not in vowels + "wxy" and stem[-2] in vowels
    silent_e = short and stem[-3] not in vowels and sum(c in vowels for c in stem) == 1
    return stem + "e" if silent_e or stem[-1] in "cv" else stem
