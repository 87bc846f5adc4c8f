"""The options of the commands that print tables, and the printing itself."""

import json
from collections.abc import Callable, Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    latex = "latex"
    csv = "csv"
    json = "json"
    html = "html"


TableFormat = Annotated[
    Format | None,
    typer.Option("--format", help="Default: text, or what a named output file's suffix says."),
]
OutFile = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", help="Write here instead of printing.")
]

_SUFFIXES = {".md": "markdown", ".tex": "latex", ".csv": "csv", ".json": "json", ".html": "html"}


def chosen_format(given: Format | None, as_json: bool, out: Path | None = None) -> str:
    if as_json or given:
        return "json" if as_json else str(given)
    return _SUFFIXES.get(out.suffix.lower(), "text") if out else "text"


def render(
    data: Mapping[str, Any],
    format: str,
    tables: Callable[[Any], Any],
    flat: Callable[[Any], Any],
    page: Callable[[Any], str] | None = None,
) -> str:
    """`tables` lays the data out for people, and `flat` as one table of plain numbers."""
    from kb.errors import InputError
    from orchestrator.experiments.tables import WRITERS, as_csv

    if format == "json":
        return json.dumps(data, indent=2)
    if format == "csv":
        return as_csv(flat(data))
    if format == "html":
        if page is None:
            raise InputError("This command has no HTML page. Use --format markdown or csv.")
        return page(data)
    return WRITERS[format](tables(data))


def emit(text: str, out: Path | None, inputs: Iterable[Path | None] = ()) -> None:
    from orchestrator.runs.writer import refuse_overwriting
    from orchestrator.text_files import write_text

    if out is None:
        print(text)
    else:
        refuse_overwriting([out], inputs)
        write_text(out, text + "\n")
