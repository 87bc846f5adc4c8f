"""`lexprove score-lex`."""

from pathlib import Path
from typing import Annotated

import typer

from orchestrator.cli.options import AsJson
from orchestrator.cli.report_options import OutFile, TableFormat, chosen_format, emit, render


def score_lex(
    gold: Annotated[
        Path, typer.Option(metavar="FILE", help="LEX-NLI: problems with a *_KB column or several.")
    ],
    predictions: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PREDICTIONS...", help="Recorded answers: one run or several."),
    ] = None,
    no_wordnet: Annotated[
        bool,
        typer.Option("--no-wordnet", help="Skip the WordNet baselines, which need the parser."),
    ] = False,
    format: TableFormat = None,
    out: OutFile = None,
    as_json: AsJson = False,
) -> None:
    """Score recorded LEX sets against reference sets, beside the annotators and baselines."""
    from orchestrator.experiments import lex_report

    data = lex_report.score_files(predictions or [], gold, wordnet_baselines=not no_wordnet)
    text = render(data, chosen_format(format, as_json, out), lex_report.tables, lex_report.flat)
    emit(text, out, [gold, *(predictions or [])])
