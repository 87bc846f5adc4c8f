"""`lexprove show`"""

from pathlib import Path
from typing import Annotated

import typer


def show(
    path: Annotated[
        Path, typer.Argument(metavar="FILE_OR_DIR", help="A proof file or a run folder.")
    ],
    problem_id: Annotated[
        str | None,
        typer.Argument(metavar="[ID]", help="A problem of the run. Without it, the whole run."),
    ] = None,
    form: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="text, html, json, graphml, dot, svg, latex or tptp. "
            "Default: what the name of --out ends in, or else text.",
        ),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="The whole search, not only the steps that matter.")
    ] = False,
    round_number: Annotated[
        int | None,
        typer.Option("--round", metavar="N", help="This round's tableau. Default: the last."),
    ] = None,
    goal: Annotated[
        str | None,
        typer.Option(
            metavar="LABEL",
            help="The tableau for entailment or for contradiction. Default: the one that closed.",
        ),
    ] = None,
) -> None:
    """Show why a proof closed or stayed open, or report on a whole run."""
    from orchestrator.views import showing
    from orchestrator.views.story import Choice

    showing.show(path, problem_id, form, Choice(round_number, goal, full), out)
