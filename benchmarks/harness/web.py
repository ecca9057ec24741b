"""Times the JavaScript module in Node, beside the program."""

import json
import subprocess
from pathlib import Path

from harness.plan import ROOT
from harness.results import Module


def measure_module(program: Path) -> list[Module]:
    subprocess.run([ROOT / "scripts/web"], stdout=subprocess.DEVNULL, check=True)
    lines = subprocess.check_output(["node", ROOT / "benchmarks/time_web.mjs", program], text=True)
    return [Module(**json.loads(line)) for line in lines.splitlines()]
