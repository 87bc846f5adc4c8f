"""`lexprove prove`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from kb.errors import InputError, LexproveError
from orchestrator.cli.options import AsJson, with_settings
from orchestrator.settings import Settings


@with_settings(without=["lex_file"])
def prove(
    settings: Settings,
    sentences: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="SENTENCE", help="The premises, then the hypothesis, each in its own quotes."
        ),
    ] = None,
    as_json: AsJson = False,
    tree: Annotated[bool, typer.Option("--tree", help="Print the tableau too.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the proof, for show and verify.")
    ] = None,
) -> None:
    """Prove a hypothesis from one or more premises."""
    from orchestrator.prover import Prover, checked_problem
    from orchestrator.views.terminal import print_result

    if not sentences or len(sentences) < 2:
        raise InputError(
            'Give a premise and a hypothesis: lexprove prove "A poodle barks." "A dog barks."'
        )
    problem = checked_problem(sentences[:-1], sentences[-1])
    if out is not None:
        _refuse_to_overwrite(out, [*settings.input_files().values()])
    with Prover(settings=settings) as prover:
        (result,) = prover.solve([problem])
    if as_json:
        print(json.dumps(result.record, ensure_ascii=False))
    else:
        print_result(result.record, result.proofs, tree=tree)
    if out is not None:
        result.save(out)
    if result.label is None:
        raise LexproveError(result.error or "The prover reached its limit.")


def _refuse_to_overwrite(out: Path, inputs: list[Path]) -> None:
    if out.is_dir():
        raise InputError(f"--out names the folder {out}. Name a file.")
    if out.exists() and any(out.samefile(path) for path in inputs):
        raise InputError(f"--out would overwrite the input {out}. Choose another file.")
