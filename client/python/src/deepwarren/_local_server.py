"""A private `deepwarren-server` that lives no longer than the program that started it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import weakref
from contextlib import suppress
from pathlib import Path

from deepwarren._errors import DeepwarrenError
from deepwarren._socket import PATIENCE

PROGRAM = "deepwarren-server"


class LocalServer:
    """Starts `deepwarren-server` from PATH, on a free loopback port and a scratch data folder.

    `flags` are passed on, as in `LocalServer("--rules", "easy.toml")`.
    """

    url: str
    """Where it listens."""

    def __init__(self, *flags: str | os.PathLike[str]) -> None:
        program = shutil.which(PROGRAM)
        if program is None:
            raise DeepwarrenError(
                f"{PROGRAM} is not on PATH; install it from Deepwarren's archive or its source, "
                "or pass server=URL to use one that is running"
            )
        command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("_supervisor.py"))]
        command += [program, "--listen", "127.0.0.1:0", *(os.fspath(flag) for flag in flags)]
        # Settings meant for a hosted server would lock this one, or change what a seed gives.
        variables = {k: v for k, v in os.environ.items() if not k.startswith("DEEPWARREN_")}
        with tempfile.TemporaryFile() as log:
            supervisor = subprocess.Popen(
                command,
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env={**variables, "RUST_LOG": "warn"},
                # Ctrl-C in a prompt or a notebook interrupts the learner, not its server.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            self._stop = weakref.finalize(self, _stop, supervisor, os.getpid())
            url = _read_url(supervisor)
            if url is None:
                self.close()
                log.seek(0)
                why = log.read().decode(errors="replace").strip() or "it printed no URL"
                raise DeepwarrenError(f"{program} did not start: {why}")
        self.url = url

    def close(self) -> None:
        """Stops the server and deletes its data."""
        self._stop()

    def __enter__(self) -> "LocalServer":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _read_url(supervisor: "subprocess.Popen[bytes]") -> str | None:
    assert supervisor.stdout is not None
    alarm = threading.Timer(PATIENCE, supervisor.terminate)
    alarm.start()
    try:
        matches = (re.search(rb"wss?://\S+", line) for line in supervisor.stdout)
        return next((match[0].decode() for match in matches if match), None)
    finally:
        alarm.cancel()


def _stop(supervisor: "subprocess.Popen[bytes]", owner: int) -> None:
    # A forked worker inherits this finalizer, but the server is not its to stop.
    if os.getpid() == owner:
        with suppress(OSError):
            # Closing the pipe would not do, while such a worker holds it open.
            supervisor.communicate(b"\n")
