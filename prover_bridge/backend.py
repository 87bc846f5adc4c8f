"""What every prover back end takes and gives. No gold label crosses this boundary."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from kb.relation import Relation, Word

Status = Literal["proved", "open", "limit", "error"]
Label = Literal["entailment", "contradiction", "neutral"]


@dataclass(frozen=True, slots=True)
class Problem:
    id: str
    premises: tuple[str, ...]
    hypothesis: str

    @property
    def sentences(self) -> tuple[str, ...]:
        return (*self.premises, self.hypothesis)


@dataclass(frozen=True, slots=True)
class Analysis:
    """A parsed problem. `forms` is the back end's own text, which only it reads."""

    problem: Problem
    words: tuple[Word, ...] = ()
    forms: str = ""
    error: str | None = None


@dataclass(frozen=True, slots=True)
class Gap:
    """Hypothesis words that the open branch does not support."""

    words: str
    spans: tuple[tuple[int, int], ...]  # character offsets in the hypothesis
    premise_says: tuple[str, ...]  # what the premises say of the same entity or event


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """Why a tableau stayed open."""

    kind: str  # a short class for counting, such as "noun", "verb", "roles" or "inconsistent"
    text: str  # for people and for the critic
    gaps: tuple[Gap, ...] = ()


@dataclass(frozen=True, slots=True)
class Task:
    analysis: Analysis
    relations: tuple[Relation, ...]


@dataclass(frozen=True, slots=True)
class Outcome:
    """One run of the prover on one task."""

    status: Status
    label: Label | None = None  # None for limit and error: a failure is never a neutral
    relations: tuple[Relation, ...] = ()  # those that the proof needs, and no others
    assumptions: tuple[str, ...] = ()
    diagnosis: Diagnosis | None = None
    proof: str | None = None  # a `ProofDocument` as JSON text, decoded only on demand
    error: str | None = None


class Backend(Protocol):
    """A prover. Each method answers every item, in order; one bad item never fails the rest."""

    name: str

    def analyse(self, problems: Sequence[Problem]) -> list[Analysis]: ...

    def prove(self, tasks: Sequence[Task]) -> list[Outcome]: ...

    def close(self) -> None: ...
