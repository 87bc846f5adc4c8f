"""What every test shares: a cache of its own, no real chat server, and the command line."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator

import pytest
from hypothesis import settings

pytest_plugins = ["browser", "scripted_chat"]

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _private_environment(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEXPROVE_CACHE", str(tmp_path_factory.mktemp("cache")))
        # `make test` has fetched the resources, so no test has cause to reach a publisher.
        patch.setenv("LEXPROVE_ROUTES", "system")
        for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "FORCE_COLOR"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def run_lexprove() -> Callable[..., subprocess.CompletedProcess[str]]:
    """Run the real command in a new process. A traceback fails the test."""

    def run(*arguments: object, env: dict[str, str] | None = None, **options):
        done = subprocess.run(
            [sys.executable, "-m", "orchestrator.cli", *map(str, arguments)],
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=600,
            **options,
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        return done

    return run
