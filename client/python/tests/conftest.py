"""One real server for the whole run, and environments that close after each test."""

from contextlib import ExitStack, closing

import pytest

from deepwarren import DeepwarrenEnv, DeepwarrenParallelEnv, LocalServer


@pytest.fixture(scope="session")
def server():
    with LocalServer() as local:
        yield local.url


@pytest.fixture
def closed_after():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def solo(server, closed_after):
    return lambda **options: closed_after(DeepwarrenEnv(**{"server": server, **options}))


@pytest.fixture
def party(server, closed_after):
    return lambda heroes=2, **options: closed_after(
        DeepwarrenParallelEnv(heroes, **{"server": server, **options})
    )


@pytest.fixture
def ruled_by(tmp_path, closed_after):
    """The URL of a server that overrides some rules."""

    def start(rules):
        (tmp_path / "rules.toml").write_text(rules)
        return closed_after(LocalServer("--rules", tmp_path / "rules.toml")).url

    return start
