"""`lexprove lexicon`."""

from pathlib import Path
from typing import Annotated

import typer

from orchestrator.cli.report_options import OutFile, emit


def lexicon(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Run folders.")],
    min_count: Annotated[
        int, typer.Option(min=1, metavar="N", help="Keep relations that N proofs or more used.")
    ] = 1,
    wordnet: Annotated[bool, typer.Option("--wordnet", help="Keep WordNet's too.")] = False,
    out: OutFile = None,
) -> None:
    """Export the relations that proofs used, with counts, for a later run's --lexicon."""
    from orchestrator.experiments.comparison import with_grids_opened
    from orchestrator.experiments.lexicon import used_relations
    from orchestrator.experiments.tables import as_csv
    from orchestrator.runs.writer import folder_files

    folders = with_grids_opened(folders)
    inputs = [path for folder in folders for path in folder_files(folder)]
    emit(as_csv(used_relations(folders, min_count, wordnet)), out, inputs)
