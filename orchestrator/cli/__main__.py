"""`python -m orchestrator.cli`, for where the `lexprove` script is not on PATH."""

from orchestrator.cli.main import main

main()
