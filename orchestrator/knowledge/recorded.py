"""Recorded answers, in the form that a live model's take."""

from pathlib import Path

from orchestrator.data.answers import answers_of_run
from orchestrator.models.chat import ChatFailure
from orchestrator.search import Reply


def read_recorded(path: Path, run: int = 0) -> dict[str, Reply | ChatFailure]:
    return {
        key: ChatFailure(f"The recorded call failed: {answer}")
        if isinstance(answer, str)
        else answer
        for key, answer in answers_of_run(path, run).items()
    }
