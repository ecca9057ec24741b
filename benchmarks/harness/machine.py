"""Describes the hardware and the versions that a run measures."""

import datetime
import importlib.metadata
import json
import os
import platform
import re
import subprocess
from pathlib import Path

from harness.plan import CADICAL, PEER_HOME
from harness.results import Machine

PACKAGES = {"ortools-python": "OR-Tools", "highspy": "HiGHS", "scip": "SCIP"}


def version(program: str | Path) -> str:
    return subprocess.check_output([program, "--version"], text=True).partition("\n")[0]


def describe(program: Path, baseline: Path | None, with_exports: bool) -> Machine:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = [version(program)]
    for package, title in PACKAGES.items():
        for path in sorted(PEER_HOME.glob(f"*/conda-meta/{package}-[0-9]*.json")):
            versions.append(f"{title} {json.loads(path.read_text())['version']}")
    if with_exports:
        versions.append(f"cadical {version(CADICAL[0])}")
        versions.append(f"PySAT {importlib.metadata.version('python-sat')}")
    if baseline:
        versions.append(f"baseline: {version(baseline)}")
    return Machine(
        date=datetime.date.today().isoformat(),
        processor=model[1] if model else platform.machine(),
        cores=len(os.sched_getaffinity(0)),
        memory_gb=round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30),
        versions=versions,
    )
