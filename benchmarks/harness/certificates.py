"""What a certificate costs to write, and to check with each of the two checkers."""

import statistics
import subprocess
import tempfile
from pathlib import Path

from harness.plan import ROOT
from harness.process import measure
from harness.repeat import repeat
from harness.results import Certificate
from harness.runner import GRACE_SECONDS, FailedRunError, Runner, answers_of

LIMIT_SECONDS = 60


def timed(command: list[str | Path], written: Path | None = None) -> tuple[float, int]:
    """The median time, and the strength that the command's JSON gives."""

    def run_once() -> tuple[float, int]:
        if written:
            written.unlink(missing_ok=True)
        process = measure(command, LIMIT_SECONDS + GRACE_SECONDS)
        return process.seconds, answers_of(process, (0,))[0]["strength"]

    runs = repeat(run_once, lambda run: run[0])
    return round(statistics.median(seconds for seconds, _ in runs), 6), runs[0][1]


def built_formal_checker() -> Path:
    subprocess.run([ROOT / "scripts/formal", "--help"], stdout=subprocess.DEVNULL, check=True)
    return ROOT / "build-formal/lake/bin/exactmirrors-formal"


def timed_formally(command: list[str | Path], optimum: int) -> float:
    runs = repeat(lambda: measure(command, LIMIT_SECONDS), lambda run: run.seconds)
    claim = f"the optimum is {optimum}" if optimum else "the board has no valid beam"
    if runs[0].output != f"verified: {claim}\n":
        raise FailedRunError(f"the verified checker says: {runs[0].output or runs[0].errors}")
    return round(statistics.median(run.seconds for run in runs), 6)


def certify(runner: Runner, formal_checker: Path) -> Certificate:
    verifier = runner.program.with_name("exactmirrors-verify")
    command = runner.command("default", "--time-limit", str(LIMIT_SECONDS))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "proof.cert"
        try:
            plain, optimum = timed(command)
            certifying, _ = timed([*command, "--certificate", file], file)
            verifying, _ = timed(
                [verifier, "--json", f"--expect-optimum={optimum}", runner.path, file]
            )
            formal = timed_formally([formal_checker, runner.path, file], optimum)
        except FailedRunError as error:
            return Certificate(runner.name, fault=str(error))
        return Certificate(runner.name, plain, certifying, verifying, file.stat().st_size, formal)
