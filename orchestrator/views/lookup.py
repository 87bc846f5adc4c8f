"""Finding the run or the problem that a user names. An id is only ever compared, never opened."""

from difflib import get_close_matches
from pathlib import Path

from kb.errors import InputError
from orchestrator.records import load_result
from orchestrator.runs.folder import DESCRIPTION, PROOFS, RESULTS, RunFolder
from orchestrator.views.story import Story, read_story

_SUGGESTIONS = 5


def find_run(path: Path) -> RunFolder | None:
    """The run folder that `path` is, or is a file of. None for any other file."""
    if path.name in (DESCRIPTION, RESULTS, PROOFS) and path.with_name(DESCRIPTION).is_file():
        path = path.parent
    if not path.is_dir():
        return None
    if not (path / DESCRIPTION).exists():
        inner = sorted(str(found.parent) for found in path.glob(f"*/{DESCRIPTION}"))
        if inner:
            raise InputError(f"{path} holds several runs. Name one: {', '.join(inner)}.")
    folder = RunFolder(path)
    if folder.info["command"] != "run":
        raise InputError(
            f"{path} was made by `{folder.info['command']}`, and show reads the folders of `run`. "
            f"Its results are in {path / RESULTS}."
        )
    return folder


def story_in_file(path: Path, problem_id: str | None) -> Story:
    result = load_result(path)
    story = read_story(result.record, result.proofs)
    if problem_id not in (None, story.account.id):
        raise InputError(
            f"{path} holds only the problem {story.account.id!r}, not {problem_id!r}. "
            "Leave the id out."
        )
    return story


def story_in_run(folder: RunFolder, problem_id: str) -> Story:
    ids = []
    for record in folder.records():
        if record["id"] == problem_id:
            return read_story(record, folder.proofs(problem_id))
        ids.append(record["id"])
    raise InputError(f"{folder.path} has no problem {problem_id!r}. {_hint(problem_id, ids)}")


def _hint(wanted: str, ids: list[str]) -> str:
    folded = {known.casefold(): known for known in ids}
    alike = get_close_matches(wanted.casefold(), folded, _SUGGESTIONS)
    alike += [known for known in folded if wanted.casefold() in known and known not in alike]
    if alike:
        return f"Did you mean {' or '.join(repr(folded[key]) for key in alike[:_SUGGESTIONS])}?"
    first = ", ".join(map(repr, ids[:_SUGGESTIONS]))
    return f"Its first ids are {first}." if ids else "It has no records yet."
