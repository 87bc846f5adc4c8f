"""Recorded answers: JSON Lines of `{id, response}`."""

import json
import re
from pathlib import Path
from typing import Any

from kb.errors import InputError
from orchestrator.models.chat import ChatFailure
from orchestrator.search import Reply
from orchestrator.text_files import read_text


def read_recorded(path: Path, run: int = 0) -> dict[str, Reply | ChatFailure]:
    """The answers by problem id. A row that names its `run` counts for that run alone."""
    answers: dict[str, Reply | ChatFailure] = {}
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path)), start=1):
        if not line.strip():
            continue
        row = _row(line, f"{path}, line {number},")
        if row.get("run", run) != run:
            continue
        key, answer = str(row["id"]), _answer(row)
        earlier = answers.get(key)
        if not isinstance(earlier, Reply):
            answers[key] = answer
        elif isinstance(answer, Reply) and answer.text != earlier.text:
            raise InputError(
                f"{path}, line {number}, gives the id {key!r} a second, different answer. Keep one."
            )
    if not answers:
        raise InputError(f"{path} holds no recorded answers{f' for run {run}' if run else ''}.")
    return answers


def _row(line: str, place: str) -> dict[str, Any]:
    layout = 'Each line must be like {"id": "7", "response": "(poodle, dog)"}.'
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        raise InputError(f"{place} is not JSON, or is cut off. {layout}") from None
    fields = {key.strip().lower(): row[key] for key in row} if isinstance(row, dict) else {}
    if fields.get("id") is None or not isinstance(fields.get("response", 0), str | None):
        raise InputError(f"{place} lacks an id or a response. {layout}")
    return fields


def _answer(row: dict[str, Any]) -> Reply | ChatFailure:
    if row.get("error") or row["response"] is None:
        return ChatFailure(
            f"The recorded call failed: {row.get('error') or 'its response is null'}"
        )
    tokens = [row.get(name) for name in ("prompt_tokens", "completion_tokens")]
    return Reply(
        row["response"], row.get("model"), *(n if isinstance(n, int) else 0 for n in tokens)
    )
