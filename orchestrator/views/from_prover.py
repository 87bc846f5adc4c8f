"""What views ask of the prover: explanations of its rules, and a way to close an open proof."""

from orchestrator.views.story import Story


def explanation(name: str) -> str:
    return ""


def suggested_command(story: Story) -> None:
    return None
