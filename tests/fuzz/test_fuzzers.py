"""A few seconds of each fuzzer. Each runs as a script, since it takes over signals and warnings."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="needs timer signals and memory limits")
@pytest.mark.parametrize(("script", "inputs"), [("readers.py", 4000), ("models.py", 1000)])
def test_only_our_errors_come_out(script, inputs):
    command = [sys.executable, Path(__file__).with_name(script), "--inputs", str(inputs)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.startswith(f"{inputs:,} inputs")
