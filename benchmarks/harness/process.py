"""Measures one process. Any command can be measured this way, not only a solver."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.plan import BUILD


class Process(NamedTuple):
    seconds: float
    peak_mb: float
    exit_code: int  # minus the signal that ended it
    output: str
    errors: str


def measure(
    command: Sequence[str | Path], kill_after: float, interrupt_after: float = 0
) -> Process:
    # Files, since reading a pipe would compete with the process for the processor.
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        stopwatch = subprocess.run(
            [BUILD / "stopwatch", str(interrupt_after), str(kill_after), *command],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
            check=False,
        )
        output.seek(0)
        errors.seek(0)
        text, _, figures = errors.read().rstrip().rpartition("\n")
        if stopwatch.returncode != 0:
            raise OSError(f"cannot run {figures or command[0]}")
        seconds, peak_kb, status = figures.split()
        code = os.waitstatus_to_exitcode(int(status))
        return Process(float(seconds), int(peak_kb) / 1024, code, output.read(), text.strip())
