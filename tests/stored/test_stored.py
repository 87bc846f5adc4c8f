"""Files that the first release wrote, which every later version must open. Never remake them.

They were made in `format-1` by:

    lexprove run problems.jsonl --lex-file answers.jsonl --kb wordnet --no-audit \\
        --parser fast --out run
    lexprove prove "A gerbil is sleeping." "A small animal is sleeping." --kb wordnet \\
        --lex "(gerbil, small animal)" --parser fast --out proof.json
    lexprove lexicon run --out lexicon.csv
"""

import json
import shutil
from pathlib import Path

import pytest

from orchestrator.cli.main import main
from orchestrator.data.lexicon import read_lexicon

STORED = Path(__file__).with_name("format-1")


@pytest.fixture
def output(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(STORED, tmp_path / "stored"))

    def run(line):
        with pytest.raises(SystemExit) as ending:
            main(line.split())
        printed = capsys.readouterr()
        assert ending.value.code == 0, printed
        return printed.out

    return run


@pytest.mark.parametrize(("source", "count"), [("run", 4), ("proof.json", 1)])
def test_the_proofs_still_verify(output, source, count):
    assert f"{count} of {count}" in output(f"verify {source}")


@pytest.mark.parametrize("source", ["run recorded", "proof.json"])
@pytest.mark.parametrize("format", ["text", "html", "json", "graphml", "dot"])
def test_a_proof_is_still_shown(output, source, format):
    assert "gerbil" in output(f"show {source} --format {format}")


def test_the_run_is_still_reported_and_compared(output):
    assert "syllogism" in output("show run --format html")
    assert "pilot" in output("show run open")
    [run] = json.loads(output("compare run --json"))["runs"]
    assert run["measures"]["statuses"] == {"proved": 4, "open": 1, "limit": 0, "error": 1}
    assert run["refusals"]["neutral"] == {"asked": 1, "refused": 1}
    assert "gerbil,small animal,entails" in output("lexicon run")


def test_the_lexicon_still_loads():
    assert list(map(str, read_lexicon(STORED / "lexicon.csv"))) == ["gerbil ⊑ small animal"]
