"""The public Python API."""

from kb.errors import InputError, LexproveError
from kb.relation import Relation
from orchestrator.documents.relate.api import relate
from orchestrator.prover import Prover, prove
from orchestrator.records import Result, load_result
from prover_bridge.backend import Diagnosis, Problem

__all__ = [
    "Diagnosis",
    "InputError",
    "LexproveError",
    "Problem",
    "Prover",
    "Relation",
    "Result",
    "load_result",
    "prove",
    "relate",
]
