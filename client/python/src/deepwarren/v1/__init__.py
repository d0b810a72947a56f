"""`Deepwarren-v1` and its tasks: any pack, in this process or on a server."""

from importlib.util import find_spec

if not find_spec("deepwarren._native"):
    raise ImportError(
        "Deepwarren-v1 needs the package's Rust extension, and this copy was installed without it. "
        "Install the wheel for your system, or else Rust from https://rustup.rs and then the "
        "package again."
    )

from deepwarren.v1._outline import ACHIEVEMENTS, ACTIONS, FEATURES, KEYS, TASKS, Task
from deepwarren.v1._parallel import ParallelEnv
from deepwarren.v1._redrawn import redrawn
from deepwarren.v1._single import Env
from deepwarren.v1._text import ParallelTextEnv, TextEnv
from deepwarren.v1._vector import VectorEnv

__all__ = [
    "ACHIEVEMENTS",
    "ACTIONS",
    "FEATURES",
    "KEYS",
    "TASKS",
    "Env",
    "ParallelEnv",
    "ParallelTextEnv",
    "Task",
    "TextEnv",
    "VectorEnv",
    "redrawn",
]
