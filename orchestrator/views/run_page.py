"""A whole run as one HTML page.

Problems are stored in compressed blocks that the browser unpacks one at a time, on demand, so
that the page opens quickly whatever the size of the run.
"""

import json
import zlib
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Any

from kb.errors import InputError
from orchestrator.runs.folder import RunFolder
from orchestrator.runs.progress import progress
from orchestrator.runs.runner import chunked
from orchestrator.views import wording
from orchestrator.views.from_prover import rule_explanations
from orchestrator.views.page import render
from orchestrator.views.problem_page import problem_article
from orchestrator.views.run_overview import overview
from orchestrator.views.story import Account, Story, read_story
from prover_bridge.renderings.characters import one_line

_BLOCK = 50


def run_page(folder: RunFolder) -> str:
    accounts: list[Account] = []
    blocks = []
    with progress("report", 0, sum(1 for _ in folder.records())) as report:
        for entries in chunked(folder.entries(), _BLOCK):
            stories = [_story(record, proofs) for record, proofs in entries]
            accounts += (story.account for story in stories)
            articles = json.dumps(list(map(_article, stories)))
            blocks.append(b64encode(zlib.compress(articles.encode())).decode())
            report(len(accounts))
    run = overview(folder, accounts)
    index = {"block": _BLOCK, "groups": run.groups, "problems": list(map(_row, accounts))}
    return render(
        "run.html", run=run, index=index, blocks=blocks, rules=rule_explanations(), wording=wording
    )


def _story(record: Mapping[str, Any], proofs: Sequence[str | None]) -> Story:
    try:
        return read_story(record, proofs)
    except InputError as error:
        raise InputError(f"Problem {record['id']!r}: {error}") from None


def _article(story: Story) -> str:
    # A suggestion costs more than all the rest, and is no use where no proof should be found.
    return problem_article(story, {}, suggest=story.account.gold in (None, "entailment"))


def _row(account: Account) -> dict[str, Any]:
    return {
        "id": one_line(account.id),
        "premises": list(map(one_line, account.premises)),
        "hypothesis": one_line(account.hypothesis),
        "gold": account.gold and one_line(account.gold),
        "answer": account.label or account.status,
        "relations": [one_line(str(relation)) for relation in account.relations],
    }
