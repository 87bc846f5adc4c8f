"""What `show` does: choose the format, find the problem or the run, and write it out."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from rich.text import Text

from kb.errors import InputError
from orchestrator.notices import notify
from orchestrator.runs.folder import RunFolder
from orchestrator.runs.writer import folder_files, refuse_overwriting
from orchestrator.text_files import write_text
from orchestrator.views.console import WIDTH, plain, print_lines, width
from orchestrator.views.exports import EXPORTS
from orchestrator.views.lookup import find_run, story_in_file, story_in_run
from orchestrator.views.run_overview import overview, overview_lines
from orchestrator.views.run_page import run_page
from orchestrator.views.story import Choice, Story, read_account
from orchestrator.views.terminal import story_lines

_SUFFIXES = {f".{name}": name for name in EXPORTS} | {
    ".htm": "html",
    ".gv": "dot",
    ".tex": "latex",
    ".p": "tptp",
}


def show(
    path: Path, problem_id: str | None, form: str | None, choice: Choice, out: Path | None
) -> None:
    form = form.lower() if form else _format_named_by(out)
    if form != "text" and form not in EXPORTS:
        raise InputError(f"--format takes text, {', '.join(EXPORTS)}; not {form!r}.")
    folder = find_run(path)
    if out:
        refuse_overwriting([out], folder_files(folder.path) if folder else [path])
    if folder is None:
        _show_problem(story_in_file(path, problem_id), form, choice, out)
    elif problem_id is not None:
        _show_problem(story_in_run(folder, problem_id), form, choice, out)
    else:
        _show_run(folder, form, choice, out)


def _format_named_by(out: Path | None) -> str:
    suffix = out.suffix.lower() if out else ""
    if suffix in (".png", ".jpg", ".jpeg", ".pdf"):
        raise InputError(
            f"show writes no {suffix} files. For a picture, use --format svg or latex."
        )
    return _SUFFIXES.get(suffix, "text")


def _show_problem(story: Story, form: str, choice: Choice, out: Path | None) -> None:
    if form == "text":
        _write_lines(lambda columns: story_lines(story, columns, choice), out)
    else:
        _write(EXPORTS[form](story, choice), out)


def _show_run(folder: RunFolder, form: str, choice: Choice, out: Path | None) -> None:
    if form not in ("text", "html") or choice != Choice():
        example = next((f", such as {record['id']!r}" for record in folder.records()), "")
        option = (
            f"--format {form} shows" if choice == Choice() else "--round, --goal and --full show"
        )
        raise InputError(f"{option} one problem. Give its id after the folder{example}.")
    if form == "html":
        _write(run_page(folder), out)
    else:
        accounts = list(map(read_account, folder.records()))
        run = overview(folder, accounts)
        _write_lines(lambda columns: overview_lines(run, accounts, columns), out)


def _write_lines(lines: Callable[[int], Iterable[Text]], out: Path | None) -> None:
    if out:
        _write(plain(lines(WIDTH)) + "\n", out)
    else:
        print_lines(lines(width()))


def _write(text: str, out: Path | None) -> None:
    if out:
        write_text(out, text)
        notify(f"Wrote {out}.")
    else:
        sys.stdout.write(text)
