"""Finding what the user must supply: SWI-Prolog and a checkout of LangPro."""

import os
import shutil
from pathlib import Path

from kb.errors import LexproveError

HOME_VARIABLE = "LANGPRO_HOME"


def find_swipl() -> str:
    if (path := shutil.which("swipl")) is None:
        raise LexproveError(
            "--prover original needs SWI-Prolog, and `swipl` is not on PATH."
            " Install it (on Debian, the package swi-prolog-nox)."
        )
    return path


def find_home() -> Path:
    if not (value := os.environ.get(HOME_VARIABLE)):
        raise LexproveError(
            f"--prover original needs a checkout of kovvalsky/LangPro. Set {HOME_VARIABLE} to its"
            " folder; see docs/original.md."
        )
    home = Path(value).expanduser().resolve()
    if not (home / "prolog" / "main.pl").is_file():
        raise LexproveError(
            f"{HOME_VARIABLE} is {home}, which has no prolog/main.pl."
            " Set it to the top folder of a checkout of kovvalsky/LangPro."
        )
    return home
