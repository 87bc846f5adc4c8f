"""`lexprove run`."""

import json
from typing import Any

from orchestrator.cli.data_options import DryRun, OutFolder, Scheduler, require_out, with_selection
from orchestrator.cli.options import AsJson, with_settings
from orchestrator.settings import Settings


@with_settings()
@with_selection
def run(
    selection: Any,
    settings: Settings,
    out: OutFolder = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    as_json: AsJson = False,
) -> None:
    """Prove every problem of a data file, and measure the results.

    Repeat the command to resume an interrupted run.
    """
    from orchestrator.experiments import estimate, reports, solving, tables
    from orchestrator.runs.spool import Spool

    require_out(out, dry_run)
    examples = Spool(selection.examples())
    solving.check_recorded_answers(examples, settings)
    if dry_run or out is None:
        estimate.report(estimate.for_proving(examples, [settings]), as_json)
        return
    folder, _ = solving.prove_all(examples, settings, out, selection.files, scheduler)
    summary = folder.info["summary"]
    print(json.dumps(summary) if as_json else tables.as_text(reports.run_tables(folder)))
