"""A few seconds of each fuzzer. Each runs as a script, since it takes over signals and warnings."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("script", ["readers.py"])
def test_only_our_errors_come_out(script):
    command = [sys.executable, Path(__file__).with_name(script), "--inputs", "4000"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert result.stdout.startswith("4,000 inputs")
