"""The docs stay true.

`console` and `pycon` blocks are run, in a folder that holds `data/`, and their output is compared;
`...` matches anything. In other blocks, each lexprove command's name and options are checked.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import typer.main

import lexprove
from kb.relation import Relation
from orchestrator.cli.main import build_app
from orchestrator.cli.reference import reference
from orchestrator.records import result_of
from orchestrator.search import Attempt, Proposal, Reply, Search
from prover_bridge import proof_document
from prover_bridge.backend import Analysis, Problem

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, *languages):
    found = re.findall(r"^```(\w*)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)
    return [text.replace("\\\n", " ") for language, text in found if language in languages]


def pages_with(*languages):
    pages = [page for page in PAGES if blocks(page, *languages)]
    return pytest.mark.parametrize("page", pages, ids=[page.name for page in pages])


@pytest.fixture
def users_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pages_with("console")
def test_console_examples_print_what_they_show(page, users_folder):
    examples = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]
    assert examples
    for example in examples:
        command, _, shown = example.partition("\n")
        done = subprocess.run(command, shell=True, capture_output=True, encoding="utf-8")
        is_error = shown.startswith("lexprove: ")
        assert bool(done.returncode) == is_error, f"{command}\n{done.stderr}"
        printed = done.stderr if is_error else done.stdout
        assert doctest.OutputChecker().check_output(shown or "...", printed, LOOSELY), printed


@pages_with("pycon")
def test_python_examples_print_what_they_show(page, users_folder):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=LOOSELY).run(examples).failed == 0


@pages_with("sh", "bash", "shell", "")
def test_other_examples_use_real_commands_and_options(page):
    commands = typer.main.get_command(build_app()).commands
    text = "".join(blocks(page, "sh", "bash", "shell", ""))
    for line in re.findall(r"^(?:\$ |\w+=\S+ |\.venv/bin/)*lexprove ([a-z].*)", text, re.MULTILINE):
        name, *words = shlex.split(line, comments=True)
        known = {flag for p in commands[name].params for flag in (*p.opts, *p.secondary_opts)}
        used = {word.partition("=")[0] for word in words if word.startswith("--")}
        assert used <= known | {"--help"}, line


def test_links_lead_to_files():
    for page in PAGES:
        for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]*)?\)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == reference(), "run `make docs`"


def test_every_public_name_and_stored_field_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert [name for name in lexprove.__all__ if not re.search(rf"[`.]{name}\b", manual)] == []

    attempt = Attempt(Proposal("llm", "llm", reply=Reply("")), None)
    record = result_of(Search(Analysis(Problem("1", ("",), "")), {}, [attempt]), "bundled").record
    fields = {*record, *record["history"][0], *record["history"][0]["reply"]}
    fields |= Relation("a", "b").to_json().keys()
    for part in ("ProofDocument", "Sentence", "Tableau", "Node"):
        fields |= getattr(proof_document, part).__annotations__.keys()
    formats = (ROOT / "docs/formats.md").read_text("utf-8")
    assert [field for field in sorted(fields) if f"`{field}`" not in formats] == []
