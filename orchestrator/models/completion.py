"""What a chat server and a local chat model both take and give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

Messages = Sequence[Mapping[str, str]]  # each has a role and a content


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    model: str
    prompt_tokens: int
    completion_tokens: int
    cut_off: bool


class CallFailed(Exception):
    """One call brought no answer. Others may yet."""
