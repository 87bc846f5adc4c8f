"""Runs side by side as an HTML page, from the data that `compare --json` prints."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from kb.relation import Relation
from orchestrator.views import wording
from orchestrator.views.page import render


def comparison_page(data: Mapping[str, Any]) -> str:
    runs = data["runs"]
    rates = [run["measures"]["entailment"]["false_proof_rate"] or 0 for run in runs]
    kinds = [kind for run in runs for kind in run["open_by_diagnosis"]]
    return render(
        "comparison.html",
        data=data,
        runs=runs,
        rate_axis=max(1, ceil(max(rates) * 50)) / 50,  # the next even percentage
        kinds=list(dict.fromkeys(kinds)),
        relation=Relation.from_json,
        wording=wording,
    )
