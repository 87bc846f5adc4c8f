"""What every test shares: a cache of its own, no real chat server, and the command line."""

import os
import resource
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator

import psutil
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


@pytest.fixture(scope="module")
def capped() -> Iterator[None]:
    """For fuzzing: a hang or a runaway allocation stops the tests, and not the machine."""

    def give_up(*_: object) -> None:
        raise KeyboardInterrupt("The fuzzed code used up its CPU time.")  # Hypothesis lets it pass

    limits = resource.getrlimit(resource.RLIMIT_AS)
    if sys.platform == "linux" and limits[0] == resource.RLIM_INFINITY:
        most = psutil.Process().memory_info().vms + 4 * 2**30
        resource.setrlimit(resource.RLIMIT_AS, (most, limits[1]))
    handler = signal.signal(signal.SIGVTALRM, give_up)
    signal.setitimer(signal.ITIMER_VIRTUAL, 120)
    yield
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, handler)
    resource.setrlimit(resource.RLIMIT_AS, limits)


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
