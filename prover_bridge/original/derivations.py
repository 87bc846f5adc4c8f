"""CCG derivations in the Prolog notation that LangPro reads, found by their sentence's text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from kb.errors import InputError


@dataclass(frozen=True, slots=True)
class Missing:
    """Why a sentence has no derivation."""

    reason: str


class DerivationSource(Protocol):
    name: str

    def derive(self, sentences: Sequence[str]) -> list[str | Missing]:
        """For each sentence, the text of a term `ccg(Id, Tree)`."""


_QUOTED = r"'(?:[^'\\\n]|''|\\x[0-9a-fA-F]+\\|\\.)*+'"
_ARGUMENT = rf"\s*(?:{_QUOTED}|[^,'\s]+?)\s*"
_LEAF = re.compile(rf"\bt\((?:\s*{_QUOTED}\s*|[^,']+),({_ARGUMENT})(?:,{_ARGUMENT}){{4}}\)")
_QUOTE_COMMENT_OR_STOP = re.compile(rf"{_QUOTED}|%[^\n]*|/\*[\s\S]*?\*/|\.(?=\s|\Z)")
_ESCAPE = re.compile(r"''|\\x([0-9a-fA-F]+)\\|\\(.)")

_TOKEN = re.compile(r"\w+|\S")
_SPELLINGS = {  # applied in this order
    "’": "'",
    "-LRB-": "(",
    "-RRB-": ")",
    r"\b([Cc])(?:annot|a ?n't)\b": r"\1an not",
    r"\b([Ww])o ?n't\b": r"\1ill not",
    r"n't\b": " not",
}
_DOUBLE_QUOTE = re.compile(r"[\"“”]|``|''")  # CCG parsers drop them


def quote(word: str) -> str:
    """A Prolog atom that spells `word`, whatever is in it."""
    escaped = (
        "\\" + char if char in "\\'" else char if char.isprintable() else f"\\x{ord(char):x}\\"
        for char in word
    )
    return f"'{''.join(escaped)}'"


def _unquote(atom: str) -> str:
    if not atom.startswith("'"):
        return atom
    return _ESCAPE.sub(lambda m: chr(int(m[1], 16)) if m[1] else m[2] or "'", atom[1:-1])


def sentence_of(derivation: str) -> str:
    return " ".join(_unquote(word.strip()) for word in _LEAF.findall(derivation))


def sentence_key(sentence: str) -> str:
    """The same for a sentence and for its tokens, with or without the final stop."""
    text = _DOUBLE_QUOTE.sub(" ", unicodedata.normalize("NFC", sentence))
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(spelling, usual, text)
    return " ".join(_TOKEN.findall(text)).removesuffix(" .")


def read_derivations(text: str, name: str) -> list[str]:
    """The `ccg/2` facts of a Prolog file. The file is data: its directives are never run."""
    derivations = [clause for clause in _clauses(text, name) if clause.startswith("ccg(")]
    if not any(map(_LEAF.search, derivations)):
        raise InputError(
            f"{name} holds no CCG derivation. --derivations takes a Prolog file of facts"
            " `ccg(Id, Tree).`, such as LangPro's ccg_sen_d/SICK_trial_ccg.pl."
        )
    return derivations


def _clauses(text: str, name: str) -> Iterator[str]:
    pieces: list[str] = []
    start = 0
    for found in _QUOTE_COMMENT_OR_STOP.finditer(text):
        if found[0].startswith("'"):
            continue
        pieces.append(text[start : found.start()])
        start = found.end()
        if found[0] == ".":
            yield "".join(pieces).strip()
            pieces.clear()
    if ("".join(pieces) + text[start:]).lstrip().startswith("ccg("):
        raise InputError(f"{name} ends in the middle of a derivation. Was the file cut off?")


class DerivationIndex:
    """Derivations by sentence. A match in the same letter case wins over one in another."""

    def __init__(self, derivations: Iterable[str], name: str) -> None:
        self.name = name
        self._exact: dict[str, str] = {}
        self._caseless: dict[str, str] = {}
        for derivation in derivations:
            if key := sentence_key(sentence_of(derivation)):
                self._exact.setdefault(key, derivation)
                self._caseless.setdefault(key.casefold(), derivation)

    def find(self, sentence: str) -> str | None:
        key = sentence_key(sentence)
        return self._exact.get(key) or self._caseless.get(key.casefold())

    def derive(self, sentences: Sequence[str]) -> list[str | Missing]:
        missing = Missing(f"it is not in {self.name}. Add it there, or give --ccg-command")
        return [self.find(sentence) or missing for sentence in sentences]
