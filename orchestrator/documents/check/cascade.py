"""Weigh each claim against its passages, reading more only while the answer is in doubt."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from orchestrator.documents.check.passages import Corpus, Passage
from orchestrator.documents.check.rarity import Rarity
from orchestrator.documents.check.restating import restate, unmatched_values
from orchestrator.documents.check.words import content_words
from orchestrator.models.nli import NliModel, Scores


@dataclass(frozen=True, slots=True)
class Stage:
    passage: Callable[[Corpus, str], Passage]
    weights: tuple[float, ...]  # of the logits of this stage and those before it
    doubtful: tuple[float, float]  # a claim whose logit lies between these goes on


# The weights were tuned on development data. A logit near 0 is the border of support.
STAGES = (
    Stage(Corpus.narrow, (0.28,), (-math.inf, 1.6)),
    Stage(Corpus.wide, (0.08, 0.22), (-1.2, 0.7)),
    Stage(Corpus.narrow, (0.0, 0.17, 0.15), (0.0, 0.0)),
)
SURE = 0.8
_BIAS = 0.5
_NEW_WORD = -0.5  # times its rarity: a paraphrase brings everyday words, an invention rare ones
_MOST_NEW_WORDS = 6  # that count, so that a sure reading outweighs any paraphrase
_NEW_VALUE = -0.8
_ALLOWANCE = 0.5  # times the logarithm of the number of claims
_MOST_CLAIMS = 12  # that count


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
    rarity: Rarity
    claims_in_text: int
    lesson: str = ""  # word knowledge, put before each passage
    taught: frozenset[str] = frozenset()  # the stems that the lesson accounts for
    readings: list[Reading] = field(default_factory=list)

    @property
    def new_words(self) -> list[str]:
        """The claim's words that no source has, one for each stem."""
        words = {word.stem: word.text for word in content_words(self.readings[0].hypothesis)}
        return [words[stem] for stem in sorted(words.keys() - self.corpus.stems - self.taught)]

    @property
    def logit(self) -> float:
        weights = STAGES[len(self.readings) - 1].weights
        read = sum(
            w * logit(r.scores.entailment) for w, r in zip(weights, self.readings, strict=True)
        )
        novelty = min(sum(map(self.rarity, self.new_words)), _MOST_NEW_WORDS)
        new_value = bool(unmatched_values(self.claim, self.corpus.values))
        return _BIAS + read + _NEW_WORD * novelty + _NEW_VALUE * new_value + self._allowance

    @property
    def _allowance(self) -> float:
        """Among many sound claims some will look doubtful, so a long text's need less.

        It helps no claim that every model rejects, or that the first finds contradicted.
        """
        accepted = any(reading.scores.entailment > 0.5 for reading in self.readings)
        if not accepted or self.readings[0].scores.contradiction >= SURE:
            return 0.0
        return _ALLOWANCE * math.log(min(self.claims_in_text, _MOST_CLAIMS))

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
        _read(waiting, stage, model)
        waiting = [one for one in waiting if stage.doubtful[0] < one.logit < stage.doubtful[1]]


def weigh_to_the_end(weighings: Sequence[Weighing], models: Sequence[NliModel]) -> None:
    """Give each claim the readings that it has not had."""
    for done, (stage, model) in enumerate(zip(STAGES, models, strict=False)):
        _read([one for one in weighings if len(one.readings) == done], stage, model)


def _read(weighings: Sequence[Weighing], stage: Stage, model: NliModel) -> None:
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
