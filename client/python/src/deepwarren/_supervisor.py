"""A script that runs a server in a scratch folder until its own standard input stirs or closes.

The system closes that pipe however the parent dies, so not even SIGKILL leaves a server or its
folder behind.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading

GRACE_SECONDS = 5


def main(command: list[str]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    with tempfile.TemporaryDirectory(prefix="deepwarren-") as data:
        server = subprocess.Popen([*command, "--data", data], stdin=subprocess.DEVNULL)
        try:
            threading.Thread(target=stop_with_parent, args=(server,), daemon=True).start()
            server.wait()
        finally:
            server.kill()
            server.wait()


def stop_with_parent(server: "subprocess.Popen[bytes]") -> None:
    os.read(sys.stdin.fileno(), 1)
    server.terminate()
    threading.Event().wait(GRACE_SECONDS)
    server.kill()


if __name__ == "__main__":
    main(sys.argv[1:])
