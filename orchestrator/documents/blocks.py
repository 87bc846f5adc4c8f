"""Find the paragraphs, headings, list items, table rows and code of a text or Markdown document."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

Kind = Literal["prose", "heading", "item", "row", "code"]

_LINE = re.compile(r"([^\r\n\f\v\x85\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
_MARGIN = re.compile(r"[\s\ufeff]*(?:>\s*)*")
_FENCE = re.compile(r"```+[^`]*$|~~~+")
_RULE = re.compile(r"[-=*_~+|:\s]+")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_HEADING = re.compile(r"#{1,6}\s+")
_BULLET = re.compile(r"(?:[-*+–]\s+|[•◦▪‣●·]\s*)(?:\[[ xX]\]\s+)?")
_NUMBERING = re.compile(
    r"(?:\(?(?:\d{1,3}|[a-zA-Z]|[ivx]{2,5})\)|(?:\d{1,3}|[a-z]|[ivx]{2,5}|[IVX]{2,5})\."
    r"|\d{1,2}(?:\.\d{1,2})+(?:\.|(?=\s+[A-Z“\"(])))\s+"
)
_FINISHED = re.compile(r"[.!?…:;。！？][\"'”’)\]*_]*$")
_UNFINISHED = re.compile(
    r"(?:[,(&-]|\b(?:a|an|the|of|to|in|on|at|by|for|from|with|and|or|but|that|as|than|is|are|was"
    r"|were|his|her|its|their|Mr\.|Mrs\.|Ms\.|Dr\.|Prof\.|St\.))$"
)
_WRAP_WIDTHS = range(25, 141)


@dataclass(frozen=True, slots=True)
class Block:
    """A stretch that no sentence crosses. It starts after any heading or list marker."""

    start: int
    end: int
    kind: Kind


@dataclass(frozen=True, slots=True)
class _Line:
    start: int
    text: str  # without indentation, quotation marks of Markdown, or trailing space

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def find_blocks(document: str) -> list[Block]:
    blocks: list[Block] = []
    for is_code, lines in _fenced_runs(_lines(document)):
        for filled, group in groupby(lines, key=lambda line: bool(line.text)):
            if not filled:
                continue
            paragraph = list(group)
            if is_code:
                blocks.append(Block(paragraph[0].start, paragraph[-1].end, "code"))
                continue
            found = _paragraph_blocks(paragraph)
            if blocks and found and _resumes(document, blocks[-1], found[0]):
                blocks[-1] = replace(blocks[-1], end=found.pop(0).end)
            blocks.extend(found)
    return blocks


def _lines(document: str) -> Iterator[_Line]:
    for match in _LINE.finditer(document):
        margin = _MARGIN.match(match[1])
        indent = margin.end() if margin else 0
        yield _Line(match.start() + indent, match[1][indent:].rstrip())


def _fenced_runs(lines: Iterator[_Line]) -> Iterator[tuple[bool, list[_Line]]]:
    run: list[_Line] = []
    fence = ""
    for line in lines:
        if _FENCE.match(line.text) and line.text.startswith(fence):
            yield bool(fence), run
            run, fence = [], "" if fence else line.text[:3]
        else:
            run.append(line)
    yield False, run  # a fence that never closes must not hide the rest of the document


def _paragraph_blocks(lines: Sequence[_Line]) -> list[Block]:
    # Not the longest line, which may hold an address that could not be wrapped.
    width = sorted(len(line.text) for line in lines)[len(lines) * 3 // 4]
    blocks: list[Block] = []
    above = ""  # the previous line, if this one may continue it
    numbering = ""
    for line in lines:
        text = line.text
        if _RULE.fullmatch(text):
            if above and _UNDERLINE.fullmatch(text) and not _FINISHED.search(above[-8:]):
                blocks[-1] = replace(blocks[-1], kind="heading")
            above = ""
        elif marker := _HEADING.match(text):
            end = line.start + len(re.sub(r"\s#+$", "", text))
            blocks.append(Block(line.start + marker.end(), end, "heading"))
            above = ""
        elif text.startswith("|"):
            blocks.append(Block(line.start, line.end, "row"))
            above = ""
        else:
            marker = _BULLET.match(text) or _list_number(text, above, numbering, width)
            if marker:
                numbering = _shape(marker[0])
                blocks.append(Block(line.start + marker.end(), line.end, "item"))
            elif above and _continues(above, text, width):
                blocks[-1] = replace(blocks[-1], end=line.end)
            else:
                blocks.append(Block(line.start, line.end, "prose"))
            above = text
    return blocks


def _shape(marker: str) -> str:
    return re.sub(r"[a-zA-Z]+", "a", re.sub(r"\d+", "1", marker.strip()))


def _list_number(text: str, above: str, numbering: str, width: int) -> re.Match[str] | None:
    """The line's list number, unless wrapping put it there: "within thirty / (30) days"."""
    marker = _NUMBERING.match(text)
    if marker is None or not above or _shape(marker[0]) == numbering:
        return marker
    opens_list = marker[0].strip("(). \t") in ("1", "a", "i", "1.1")
    runs_on = above[-1].isalpha() and not above.endswith((" and", " or"))
    return None if runs_on and not opens_list and _continues(above, text, width) else marker


def _continues(above: str, text: str, width: int) -> bool:
    """Is the line break between these two the work of hard wrapping?"""
    if _UNFINISHED.search(above[-8:]):
        return True
    if text[0].islower() and not _FINISHED.search(above[-8:]):
        return True
    next_word_would_not_fit = len(above) + 1 + len(text.split(maxsplit=1)[0]) > 0.85 * width
    is_title = above.isupper() and not text.isupper() and above[-1].isalpha()
    return width in _WRAP_WIDTHS and next_word_would_not_fit and not is_title


def _resumes(document: str, before: Block, after: Block) -> bool:
    """Does a sentence run on over a blank line, as in text copied from a printed page?"""
    return (
        before.kind == after.kind == "prose"
        and before.end - before.start >= 2 * _WRAP_WIDTHS.start
        and document[after.start].islower()
        and (document[before.end - 1].isalpha() or document[before.end - 1] == ",")
        and document[before.end : after.start].isspace()
    )
