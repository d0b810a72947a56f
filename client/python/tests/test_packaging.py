"""What pip makes of the package on a machine with no Rust."""

import subprocess
import sys
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def test_without_rust_it_is_pure_python_and_version_1_says_how_to_get_it(tmp_path):
    pip = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation", "--no-index"]
    subprocess.run([*pip, "-qw", tmp_path, PACKAGE], env={"PATH": str(tmp_path)}, check=True)
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path)
    program = "import deepwarren, gymnasium; deepwarren.Client; gymnasium.make('Deepwarren-v1')"
    ran = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert b"ImportError: Deepwarren-v1 needs the package's Rust extension" in ran.stderr
