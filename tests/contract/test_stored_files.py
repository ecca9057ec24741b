"""The files that release 1.1 wrote must still open, and mean what they meant then.

The tests of each command read the other samples in tests/stored. No sample is ever rewritten.
"""

import shutil
import unittest

from shell import ROOT, InFolder

# The optima of dark.txt, example.txt, rooms.txt and wild.txt.
OPTIMA = (0, 30, 33, 21)


class StoredFiles(InFolder):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "tests/stored/release-1.1/files", self.folder, dirs_exist_ok=True)

    def test_batch_reuses_its_results_and_certificates(self) -> None:
        line = "exactmirrors batch --out batch"
        reused = [{"strength": n, "bound": n, "reused": True, "version": "1.1.0"} for n in OPTIMA]
        self.expect(f"{line} boards/wild.txt", reused[3])
        verified = (reused[i] | {"verified": True} for i in (0, 2))
        self.expect(f"{line} --certificates --verify boards/dark.txt boards/rooms.txt", *verified)

    def test_batch_continues_a_result_that_stopped_at_a_gap(self) -> None:
        line = "exactmirrors batch --out batch boards/example.txt"
        self.expect(f"{line} --gap 40", {"bound": 42, "reused": True, "stopped_by": "gap"}, code=3)
        self.expect(line, {"status": "optimal", "strength": 30})

    def test_judge_reads_results_as_references_and_answers(self) -> None:
        results = {"results": [{"strength": n, "best": n, "bound": n} for n in OPTIMA]}
        line = "exactmirrors judge --json boards"
        self.expect(
            f"{line} --run exactmirrors --references batch.jsonl --solve-time-limit 0", results
        )
        self.expect(f"{line} --answers batch --references batch", results)

    def test_a_report_is_a_baseline_even_for_a_board_that_has_moved(self) -> None:
        line = "exactmirrors judge --json --baseline judge.json"
        self.expect(f"{line} --run exactmirrors boards", {"wins": 3, "ties": 1, "losses": 0})
        worse = {"worse": [{"board": "moved", "baseline": 7.5, "strength": 0}]}
        self.expect(f"mv boards/wild.txt moved; {line} --run true moved", worse, code=1)

    def test_a_certificate_of_each_claim_is_verified(self) -> None:
        for board, file, claim, strength, bound in (
            ("dark", "batch/boards/dark.txt", "no-beam", 0, 0),
            ("example", "batch/boards/example.txt", "bound", 30, 42),
            ("rooms", "batch/boards/rooms.txt", "optimum", 33, 33),
            ("wild", "wild-reachable", "reachable", 21, None),
            ("wild", "wild-unreachable", "unreachable", 0, 21),
        ):
            verdict = {"status": "verified", "claim": claim, "strength": strength, "bound": bound}
            self.expect(f"exactmirrors-verify --json boards/{board}.txt {file}.cert", verdict)

    def test_outputs_of_solvers_are_decoded(self) -> None:
        for options in (
            "wcnf wild-trail.wcnf.clasp",
            "wcnf wild-trail.wcnf.clasp --wcnf-2022",
            "opb wild-trail.opb.clasp",
            "opb wild-trail.opb.clasp --opb-2024",
            "mps wild-trail.mps.glpsol",
            "mps wild-flow.mps.glpsol --encoding flow",
        ):
            line = f"exactmirrors decode --json boards/wild.txt --format {options}"
            self.expect(line, {"status": "valid", "strength": 21})

    def test_a_seed_gives_the_board_that_it_gave(self) -> None:
        """The checksum is that of release 1.1's boards."""
        script = """
        for family in mixed open dense sparse walls cross wild rooms pillars checker knight \\
            tiling maze; do
            for size in 1x1 2x9 9x20 31x17; do for seed in 0 1 2 18446744073709551615; do
                exactmirrors generate --family $family --size $size --seed $seed
            done; done | cksum
        done | cksum
        for family in mixed knight tiling maze; do
            for o in '--holes 3' '--shares 9,1,1,1,1' '--shares 1,0,0,0,9 --allow-no-beam'; do
                exactmirrors generate --family $family --seed 6 $o
            done | cksum
        done | cksum"""
        self.assertEqual(self.output(script), "3973285313 205\n253818551 58\n")


if __name__ == "__main__":
    unittest.main()
