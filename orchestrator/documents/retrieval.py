"""Rank passages by the rare words that they share with a query."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

# An accent may be saved as a mark after its letter.
WORD = re.compile(r"\d+(?:[.,]\d+)*|(?:[^\W\d_][\u0300-\u036f]*)+")


@cache
def _stemmer() -> Callable[[str], str]:
    from nltk.stem.snowball import EnglishStemmer  # slow to import

    return lru_cache(maxsize=100_000)(EnglishStemmer().stem)


def stems(text: str) -> frozenset[str]:
    """The text's words, lower-cased and stemmed; numbers lose their thousands separators."""
    stem = _stemmer()
    words = WORD.findall(unicodedata.normalize("NFC", text).casefold())
    return frozenset(stem(word.replace(",", "")) for word in words)


class WordIndex:
    """An inverted index. A word weighs more the fewer passages hold it."""

    def __init__(self, passages: Sequence[str]) -> None:
        self._size = len(passages)
        self._holders: dict[str, list[int]] = defaultdict(list)
        for position, passage in enumerate(passages):
            for word in stems(passage):
                self._holders[word].append(position)

    def weight(self, stem: str) -> float:
        holders = len(self._holders.get(stem, ()))
        return math.log(1 + (self._size - holders + 0.5) / (holders + 0.5))

    def scores(self, query: str) -> list[float]:
        """For each passage, the share of the query's weight that it holds, from 0 to 1."""
        weights = {word: self.weight(word) for word in sorted(stems(query))}
        total = sum(weights.values())
        scores = [0.0] * self._size
        for word, weight in weights.items():
            for position in self._holders.get(word, ()):
                scores[position] += weight / total
        return scores

    def best(self, query: str, count: int) -> list[int]:
        """The positions of the best passages, best first; ties go to the earlier one."""
        scores = self.scores(query)
        return sorted(range(self._size), key=lambda position: -scores[position])[:count]
