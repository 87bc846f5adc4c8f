"""The relations that WordNet knows between a problem's words."""

import threading
import warnings
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from kb.relation import Relation, Roles, Word

Synset = Any  # NLTK has no types

# The least share of a word's tagged uses that a sense needs. A premise's word must usually mean
# the sense; a hypothesis's word need only be able to.
_LEAST_SHARE_LEFT = {"n": 0.2, "v": 0.12, "a": 0.15, "r": 0.15}
_LEAST_SHARE_RIGHT = {"n": 0.04, "v": 0.04, "a": 0.05, "r": 0.05}
_UNTAGGED_SENSES = 3  # of a word that the tagged corpus never saw
_POS = {"n": "n", "m": "n", "v": "v", "a": "a", "r": "r"}


class WordNet:
    """Loads on first use, and may be shared between threads."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()  # NLTK's reader seeks in shared files
        self._senses = lru_cache(maxsize=1 << 15)(self._find_senses)
        self._reach = lru_cache(maxsize=1 << 14)(self._find_reach)

    def lemma(self, word: str, pos: str | None = None) -> str:
        """The word's commonest base form, or the word itself."""
        with self._lock:
            forms = {
                form: sum(lemma.count() for lemma in self._reader.lemmas(form, part))
                for part in ([pos] if pos else "nv")
                for form in self._reader._morphy(word, part)
            }
            if not pos and word not in forms and self._reader.lemmas(word):
                forms[word] = sum(lemma.count() for lemma in self._reader.lemmas(word))
        return max(forms, key=lambda form: (forms[form], form == word), default=word)

    def inflections(self, lemma: str, pos: str) -> list[str]:
        """The irregular forms of a noun or verb."""
        with self._lock:
            return self._irregular.get((lemma, pos), [])

    def relations(self, words: Sequence[Word]) -> tuple[Relation, ...]:
        """What holds between words of different sentences, and which compounds are idioms."""
        with self._lock:
            found = [*self._idioms(words), *self._between(words)]
        return tuple(dict.fromkeys(found))

    @cached_property
    def _reader(self) -> Any:
        import nltk
        from nltk.corpus.reader import WordNetCorpusReader

        class EnglishReader(WordNetCorpusReader):
            def map_wn(self, version: str = "wordnet") -> None:
                """Only other languages need the mapping, which takes seconds to build."""

        # NLTK reads only below the folders on its path.
        nltk.data.path.append(str(self._path))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return EnglishReader(str(self._path), None)

    @cached_property
    def _irregular(self) -> dict[tuple[str, str], list[str]]:
        forms: dict[tuple[str, str], list[str]] = {}
        for pos in "nv":
            for form, lemmas in self._reader._exception_map[pos].items():
                for lemma in lemmas:
                    forms.setdefault((lemma, pos), []).append(form)
        return forms

    def _between(self, words: Sequence[Word]) -> Iterator[Relation]:
        by_sense: dict[Synset, list[Word]] = {}
        sentences: dict[str, set[int]] = {}
        for word in words:
            sentences.setdefault(word.lemma, set()).add(word.sentence)
            for sense in self._senses(word.lemma, _POS[word.pos], False):
                by_sense.setdefault(sense, []).append(word)
        for left in words:
            if left.sentence < 0:
                continue
            reach = self._reach(left.lemma, _POS[left.pos])
            for sense in sorted(reach.keys() & by_sense.keys()):
                for right in by_sense[sense]:
                    if left.sentence == right.sentence or left.lemma == right.lemma:
                        continue
                    # A dog that is black and white shows that the two can go together.
                    together = bool(sentences[left.lemma] & sentences[right.lemma])
                    if relation := _relate(left, right, reach[sense], together):
                        yield relation

    def _idioms(self, words: Sequence[Word]) -> Iterator[Relation]:
        """A hot dog is no dog, and the prover must not take it apart."""
        for word in words:
            if (
                word.pos == "n"
                and " " in word.lemma
                and (own := self._senses(word.lemma, "n", True))
            ):
                head = word.lemma.split()[-1]
                usual = self._senses(head, "n", True)
                reach = self._reach(word.lemma, "n")
                kinds = {sense.lexname() for sense in self._senses(head, "n", False)}
                concrete = usual and usual[0].lexname() in _CONCRETE
                if concrete and reach.keys().isdisjoint(usual) and own[0].lexname() not in kinds:
                    yield Relation(word.lemma, head, "disjoint", "wordnet", "n+", "n")

    def _find_senses(self, word: str, pos: str, left: bool) -> tuple[Synset, ...]:
        spellings = dict.fromkeys(word.replace(" ", joint) for joint in ("_", "-", ""))
        lemmas = next(filter(None, (self._reader.lemmas(s, pos) for s in spellings)), [])
        if not lemmas and pos == "n":
            lemmas = self._reader.lemmas(f"{word}s", pos)  # `jeans` has no singular
        lemmas = [lemma for lemma in lemmas if not lemma.synset().instance_hypernyms()] or lemmas[
            :1
        ]
        counts = [lemma.count() for lemma in lemmas]
        if not any(counts):
            return tuple(lemma.synset() for lemma in lemmas[:_UNTAGGED_SENSES])
        least = (_LEAST_SHARE_LEFT if left else _LEAST_SHARE_RIGHT)[pos] * sum(counts)
        return tuple(
            lemma.synset()
            for lemma, count in zip(lemmas, counts, strict=True)
            if count >= least or count == max(counts)
        )

    def _find_reach(self, word: str, pos: str) -> dict[Synset, str]:
        """Each synset that the word's usual senses lead to, with the kind of path."""
        reach: dict[Synset, str] = {}
        senses = self._senses(word, pos, True)

        def climb(starts: Sequence[Synset], path: str) -> None:
            waiting = list(starts)
            for sense in waiting:
                if sense not in reach:
                    reach[sense] = path
                    waiting += sense.hypernyms() + sense.instance_hypernyms()

        climb(senses, "same")
        for sense in list(reach):
            climb(self._heads(sense), "same")
        for sense in senses:
            if sense.pos() == "s":
                climb(sense.similar_tos(), "same")
            climb(sense.entailments(), "subject")
            climb(sense.causes(), "object-to-subject")
            for lemma in sense.lemmas():
                if lemma.name().lower() == word.replace(" ", "_"):
                    self._add_lexical(lemma, reach)
        return reach

    def _heads(self, sense: Synset) -> list[Synset]:
        """WordNet calls a boy a `male child` without filing him under `child`."""
        if sense.lexname() != "noun.person":
            return []
        names = [name.split("_") for name in sense.lemma_names()]
        plain = [
            n[1] for n in names if len(n) == 2 and n[0] in ("male", "female", "young", "little")
        ]
        return [found for name in plain for found in self._senses(name, "n", True)[:1]]

    def _add_lexical(self, lemma: Any, reach: dict[Synset, str]) -> None:
        for opposite in lemma.antonyms():
            reach.setdefault(opposite.synset(), "antonym")
        sense = lemma.synset()
        for derived in lemma.derivationally_related_forms():
            doer = sense.lexname() == "noun.person" and lemma.name().endswith(("er", "or", "ist"))
            if doer and derived.synset().pos() == "v":
                reach.setdefault(derived.synset(), "doer")
            elif sense.pos() == "v" and derived.synset().lexname() == "noun.person":
                if derived.name().endswith(("er", "or")):
                    reach.setdefault(derived.synset(), "doer")
        for related in lemma.pertainyms():
            reach.setdefault(related.synset(), "pertains")


_CONCRETE = ("noun.animal", "noun.person", "noun.food", "noun.plant", "noun.body")


def _relate(left: Word, right: Word, path: str, together: bool) -> Relation | None:
    kinds = left.pos + right.pos
    tags = [word.pos + "+" * word.lemma.count(" ") for word in (left, right)]
    for at, word in enumerate((left, right)):
        if word.parts:
            tags[at] = word.parts
    if path == "antonym":
        if together or kinds not in ("aa", "vv", "rr", "nn") or left.transitive != right.transitive:
            return None
        roles: Roles = "same" if left.transitive or kinds != "vv" else "subject"
        return Relation(left.lemma, right.lemma, "disjoint", "wordnet", *tags, roles=roles)
    allowed = {
        "same": ("nn", "mm", "nm", "vv", "aa", "rr"),
        "subject": ("vv",),
        "object-to-subject": ("vv",),
        "doer": ("vn",),
        "pertains": ("am",),
    }
    if kinds not in allowed[path]:
        return None
    roles = path if path in ("subject", "object-to-subject") else "same"  # type: ignore[assignment]
    return Relation(left.lemma, right.lemma, "entails", "wordnet", tags[0], tags[1], roles)
