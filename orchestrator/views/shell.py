"""A command for the user to copy, quoted for a POSIX shell."""

import shlex
from collections.abc import Iterator, Sequence

from rich.cells import cell_len


def command_text(arguments: Sequence[str]) -> str:
    return " ".join(map(_quoted, arguments))


def command_lines(arguments: Sequence[str], width: int) -> list[str]:
    """The command over lines that fit, joined by backslashes so that it can still be pasted."""
    lines = [" "]
    for argument in arguments:
        first, *rest = _pieces(argument, width - 6)
        if cell_len(f"{lines[-1]} {first} \\") > width:
            lines[-1] += " \\"
            lines.append("   ")
        lines[-1] += f" {first}"
        for piece in rest:  # no space on either side of the break: it is all one argument
            lines[-1] += "\\"
            lines.append(piece)
    return lines


def _pieces(argument: str, width: int) -> Iterator[str]:
    piece = ""
    for character in argument:
        if cell_len(_quoted(piece + character)) > width:
            cut = piece.rfind(" ", len(piece) // 2) + 1 or len(piece)
            yield _quoted(piece[:cut])
            piece = piece[cut:]
        piece += character
    yield _quoted(piece)


def _quoted(argument: str) -> str:
    if argument.isprintable():
        return shlex.quote(argument)
    escaped = (
        c
        if c.isprintable() and c not in "\\'"
        else "".join(f"\\x{byte:02x}" for byte in c.encode(errors="replace"))
        for c in argument
    )
    return f"$'{''.join(escaped)}'"
