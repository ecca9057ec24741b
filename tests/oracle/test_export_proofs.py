"""An outside checker accepts CaDiCaL's refutation of an export, and rejects it when spoiled."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BOARD, OPTIMUM = ROOT / "benchmarks/boards/standins/08.txt", 161
SATISFIABLE, UNSATISFIABLE = 10, 20
ACCEPTED, REJECTED = (0, "s VERIFIED"), (1, "s NOT VERIFIED")


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=120, check=False)


def check(formula: Path, steps: list[str]) -> tuple[int, str]:
    proof = formula.with_name("checked.drat")
    proof.write_text("".join(f"{step}\n" for step in steps))
    done = run(ROOT / "scripts/drat", formula, proof)
    return done.returncode, done.stdout.partition("\n")[0]


class Proofs(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def export(self, encoding: str, target: int) -> Path:
        formula = self.folder / f"{target}.cnf"
        options = ["-q", "--format", "cnf", "--encoding", encoding, "--target", str(target)]
        done = run(os.environ["EXACTMIRRORS_PROGRAM"], "export", *options, BOARD, "-o", formula)
        self.assertEqual(done.returncode, 0)
        return formula

    def refute(self, formula: Path) -> list[str]:
        proof = formula.with_suffix(".drat")
        done = run("cadical", "-q", "--no-binary", formula, proof)
        self.assertEqual(done.returncode, UNSATISFIABLE)
        return proof.read_text().splitlines()

    def check_encoding(self, encoding: str) -> None:
        reachable, unreachable = self.export(encoding, OPTIMUM), self.export(encoding, OPTIMUM + 1)
        steps = self.refute(unreachable)
        self.assertEqual(check(unreachable, steps), ACCEPTED)
        # The spoiled proof claims the empty clause after a tenth of the steps.
        self.assertEqual(check(unreachable, [*steps[: len(steps) // 10], "0"]), REJECTED)
        self.assertEqual(run("cadical", "-q", reachable).returncode, SATISFIABLE)
        self.assertEqual(check(reachable, steps), REJECTED)

    def test_trail(self) -> None:
        self.check_encoding("trail")

    def test_flow(self) -> None:
        self.check_encoding("flow")


if __name__ == "__main__":
    unittest.main()
