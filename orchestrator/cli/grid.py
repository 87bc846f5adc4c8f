"""`lexprove grid`."""

from typing import Any

from orchestrator.cli.compare import page
from orchestrator.cli.data_options import (
    DryRun,
    OutFolder,
    Runs,
    Scheduler,
    require_out,
    with_selection,
)
from orchestrator.cli.options import AsJson, with_settings
from orchestrator.cli.report_options import TableFormat, chosen_format, emit, render


@with_settings(without=["kb", "audit"])
@with_selection
def grid(
    selection: Any,
    options: dict[str, Any],
    out: OutFolder = None,
    runs: Runs = 1,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    format: TableFormat = None,
    as_json: AsJson = False,
) -> None:
    """Run the paper's table for --llm or --lex-file, then our additions.

    Each cell is a run folder inside DIR. --preset paper leaves our additions out.
    """
    from orchestrator.experiments import comparison_tables, estimate, grid, solving
    from orchestrator.runs.spool import Spool

    cells = grid.plan(options, runs)
    require_out(out, dry_run)
    examples = Spool(selection.examples())
    solving.check_recorded_answers(examples, cells[-1].settings)
    if dry_run or out is None:
        estimate.report(estimate.for_proving(examples, [c.settings for c in cells]), as_json)
        return
    data = grid.run_cells(cells, examples, out, selection.files, scheduler)
    text = render(data, chosen_format(format, as_json), grid.tables, comparison_tables.flat, page)
    emit(text, None)
