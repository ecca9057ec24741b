"""Describes the hardware and the versions that a run measures."""

import datetime
import importlib.metadata
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

from harness.plan import CADICAL
from harness.results import Machine

PACKAGES = {"ortools": "OR-Tools", "highspy": "HiGHS", "python-sat": "PySAT"}
# PySCIPOpt's own version is not that of the SCIP inside it.
PRINT_SCIP_VERSION = "import pyscipopt; pyscipopt.Model().printVersion()"


def version(program: str | Path) -> str:
    return subprocess.check_output([program, "--version"], text=True).partition("\n")[0]


def describe(program: Path, baseline: Path | None, with_exports: bool) -> Machine:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = [version(program)]
    versions += [f"{title} {importlib.metadata.version(name)}" for name, title in PACKAGES.items()]
    scip = subprocess.check_output([sys.executable, "-c", PRINT_SCIP_VERSION], text=True)
    versions.append(f"SCIP {scip.split()[2]}")
    if with_exports:
        versions.append(f"cadical {version(CADICAL[0])}")
    if baseline:
        versions.append(f"baseline: {version(baseline)}")
    return Machine(
        date=datetime.date.today().isoformat(),
        processor=model[1] if model else platform.machine(),
        cores=len(os.sched_getaffinity(0)),
        memory_gb=round(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30),
        versions=versions,
    )
