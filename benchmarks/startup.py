"""Time `lexprove --help` against `import spacy`: python benchmarks/startup.py"""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

RUNS = 7
COMMANDS = {
    "lexprove --help": [str(Path(sys.executable).with_name("lexprove")), "--help"],
    "import spacy": [sys.executable, "-c", "import spacy"],
}


def seconds(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    rounds = [[seconds(command) for command in COMMANDS.values()] for _ in range(RUNS)]
    ours, theirs = medians = [median(times) for times in zip(*rounds, strict=True)]
    for name, taken in zip(COMMANDS, medians, strict=True):
        print(f"{name}: {taken:.2f} s")
    print(f"ratio: {ours / theirs:.2f}")


if __name__ == "__main__":
    main()
