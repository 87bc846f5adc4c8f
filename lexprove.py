"""The public Python API."""

from kb.errors import InputError, LexproveError
from kb.relation import Relation
from orchestrator.documents.check.checker import Checker, check
from orchestrator.documents.relate.api import relate
from orchestrator.prover import Prover, prove
from orchestrator.records import Result, load_result
from prover_bridge.backend import Diagnosis, Problem

__all__ = [
    "Checker",
    "Diagnosis",
    "InputError",
    "LexproveError",
    "Problem",
    "Prover",
    "Relation",
    "Result",
    "check",
    "load_result",
    "prove",
    "relate",
]
