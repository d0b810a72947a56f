"""Builds the package with its Rust extension where there is Rust, and else as pure Python.

`DEEPWARREN_PURE=1` asks for the pure one anyway.
"""

import importlib
import os
import shutil
from typing import Any

_HAS_RUST = shutil.which("cargo") and os.environ.get("DEEPWARREN_PURE") != "1"
_BACKEND = importlib.import_module("maturin" if _HAS_RUST else "hatchling.build")


def __getattr__(hook: str) -> Any:
    return getattr(_BACKEND, hook)
