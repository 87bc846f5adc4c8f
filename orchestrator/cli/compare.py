"""`lexprove compare`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from orchestrator.cli.options import AsJson
from orchestrator.cli.report_options import OutFile, TableFormat, chosen_format, emit, render


def compare(
    folders: Annotated[
        list[Path],
        typer.Argument(metavar="DIR...", help="Run folders, the baseline first; or a grid's."),
    ],
    common: Annotated[
        bool, typer.Option("--common", help="Compare on the problems that all the runs share.")
    ] = False,
    examples: Annotated[
        int, typer.Option(min=0, metavar="N", help="Problems shown in each list. JSON has all.")
    ] = 10,
    export_ratings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write the gained relations as CSV, for rating."),
    ] = None,
    ratings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="That CSV, rated good, mixed or poor."),
    ] = None,
    format: TableFormat = None,
    out: OutFile = None,
    as_json: AsJson = False,
) -> None:
    """Put runs side by side, with each one's gain over the first."""
    from orchestrator.experiments import comparison, comparison_tables
    from orchestrator.experiments import ratings as rating_sheets
    from orchestrator.notices import notify
    from orchestrator.runs.writer import folder_files, refuse_overwriting

    folders = comparison.with_grids_opened(folders)
    inputs = [path for folder in folders for path in folder_files(folder)]
    rated = rating_sheets.read_ratings(ratings) if ratings else None
    data = comparison.compare(folders, common, rated)
    for warning in data["warnings"]:
        notify(f"Warning: {warning}")
    if export_ratings:
        refuse_overwriting([export_ratings], inputs)
        count = rating_sheets.export(data["runs"], export_ratings)
        notify(f"{export_ratings} lists {count} relations. Rate them, and pass it to --ratings.")
    tables = partial(comparison_tables.tables, examples=examples)
    text = render(data, chosen_format(format, as_json, out), tables, comparison_tables.flat, page)
    emit(text, out, [*inputs, ratings, export_ratings])


def page(data: Any) -> str:
    from orchestrator.views.comparison import comparison_page

    return comparison_page(data)
