"""Replaying the stored proofs of a proof file or a run folder."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from kb.errors import InputError
from orchestrator.records import Result, load_result
from orchestrator.runs.folder import RunFolder
from prover_bridge.verification import verify


@dataclass(slots=True)
class Verification:
    records: int = 0
    sound: int = 0
    uncheckable: int = 0  # the original prover's proofs
    faults: list[tuple[str, list[str]]] = field(default_factory=list)  # by record id


def verify_stored(path: Path) -> Verification:
    report = Verification()
    for result in _results(path):
        report.records += 1
        record = result.record
        if record.get("status") != "proved" and record.get("label") in ("neutral", None):
            continue
        if record.get("prover") == "original":
            report.uncheckable += 1
        elif faults := _faults(result):
            report.faults.append((str(record.get("id")), faults))
        else:
            report.sound += 1
    return report


def _results(path: Path) -> Iterator[Result]:
    if path.name in ("results.jsonl", "run.json") and path.with_name("run.json").is_file():
        path = path.parent
    if not path.is_dir():
        yield load_result(path)
        return
    folder = RunFolder(path)
    if folder.info["command"] != "run":
        raise InputError(
            f"{path} holds the results of `{folder.info['command']}`. "
            "verify reads the folders of `run` and the files of `prove --out`."
        )
    for record, proofs in folder.entries():
        yield Result(record, tuple(proofs))


def _faults(result: Result) -> list[str]:
    try:
        if result.status != "proved":
            return [f"It is labelled {result.label}, but its status is {result.status}."]
        if (proof := result.proof) is None:
            return ["Its proof is missing."]
        return verify(proof, result.record)
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        return [f"Its proof is malformed ({type(error).__name__}: {error})."]
