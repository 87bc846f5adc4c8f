"""Weigh each claim against its passages, reading more only while the answer is in doubt."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from orchestrator.documents.check.passages import Corpus, Passage
from orchestrator.documents.check.restating import restate, unmatched_values
from orchestrator.documents.check.words import content_stems
from orchestrator.models.nli import NliModel, Scores


@dataclass(frozen=True, slots=True)
class Stage:
    passage: Callable[[Corpus, str], Passage]
    weights: tuple[float, ...]  # of the logits of this stage and those before it
    doubtful: tuple[float, float]  # a claim whose logit lies between these goes on


# The weights were tuned on development data. A logit near 0 is the border of support.
STAGES = (
    Stage(Corpus.narrow, (0.28,), (-math.inf, 1.2)),
    Stage(Corpus.wide, (0.08, 0.22), (-1.2, 0.6)),
    Stage(Corpus.narrow, (0.0, 0.17, 0.15), (0.0, 0.0)),
)
_BIAS = 0.35
_NEW_WORD = -0.25
_MOST_NEW_WORDS = 6  # that count, so that a sure reading outweighs any paraphrase
_NEW_VALUE = -0.8


@dataclass(frozen=True, slots=True)
class Reading:
    model: NliModel
    passage: Passage
    hypothesis: str
    scores: Scores


@dataclass(slots=True)
class Weighing:
    """A claim's way through the stages."""

    claim: str
    corpus: Corpus
    lesson: str = ""  # word knowledge, put before each passage
    taught: frozenset[str] = frozenset()  # the stems that the lesson accounts for
    readings: list[Reading] = field(default_factory=list)

    @property
    def new_words(self) -> frozenset[str]:
        """The stems of the claim's words that no source has."""
        said = self.readings[0].hypothesis if self.readings else self.claim
        return content_stems(said) - self.corpus.stems - self.taught

    @property
    def logit(self) -> float:
        weights = STAGES[len(self.readings) - 1].weights
        read = sum(
            w * logit(r.scores.entailment) for w, r in zip(weights, self.readings, strict=True)
        )
        new_value = bool(unmatched_values(self.claim, self.corpus.values))
        return (
            _BIAS
            + read
            + _NEW_WORD * min(len(self.new_words), _MOST_NEW_WORDS)
            + _NEW_VALUE * new_value
        )

    @property
    def contradiction(self) -> float:
        """The least that a reader of the narrow passage gives it."""
        return min(reading.scores.contradiction for reading in self.readings[::2])

    def premise(self, text: str) -> str:
        return f"{self.lesson} {text}".strip()


def weigh(weighings: Sequence[Weighing], models: Sequence[NliModel]) -> None:
    """Take the claims through the stages, a batch at a time. `models` has one for each stage."""
    waiting = list(weighings)
    for stage, model in zip(STAGES, models, strict=False):
        read(waiting, stage, model)
        waiting = [one for one in waiting if stage.doubtful[0] < one.logit < stage.doubtful[1]]


def read(weighings: Sequence[Weighing], stage: Stage, model: NliModel) -> None:
    passages = [stage.passage(one.corpus, one.claim) for one in weighings]
    texts = [one.corpus.text(passage) for one, passage in zip(weighings, passages, strict=True)]
    pairs = [
        (one.premise(text), restate(one.claim, text))
        for one, text in zip(weighings, texts, strict=True)
    ]
    for one, passage, pair, scores in zip(
        weighings, passages, pairs, model.score(pairs), strict=True
    ):
        one.readings.append(Reading(model, passage, pair[1], scores))


def logit(probability: float) -> float:
    bounded = min(max(probability, 1e-4), 1 - 1e-4)
    return math.log(bounded / (1 - bounded))
