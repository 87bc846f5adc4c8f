"""How unusual a word is, by its count in WordNet's tagged corpus."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

# From near 0 for an everyday word to 1 for a name or a number.
Rarity = Callable[[str], float]

_HALF_RARE = 10  # uses


def wordnet_rarity(path: Path) -> Rarity:
    from kb.wordnet_reader import open_reader  # NLTK is slow to import

    reader = open_reader(path)

    @lru_cache(maxsize=1 << 14)
    def rarity(word: str) -> float:
        uses: int = sum(
            lemma.count()
            for part in "nvar"
            for form in reader._morphy(word.lower(), part)
            for lemma in reader.lemmas(form, part)
        )
        return _HALF_RARE / (_HALF_RARE + uses)

    return rarity
