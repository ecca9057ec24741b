"""The package in unusual programs: late threads, other locales and very large numbers."""

import importlib.metadata
import locale
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from samples import BEST, EXAMPLE, HARD, ROOT

import exactmirrors as em


def output_of(program: str) -> str:
    command = [sys.executable, "-c", f"import atexit, threading, exactmirrors as em\n{program}"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30, check=True)
    assert done.stderr == ""
    return done.stdout


@pytest.mark.parametrize("callback", ["progress=id", "cancel=bool"])
def test_a_callback_after_the_main_thread_has_returned(callback: str) -> None:
    program = f"""
def late():
    threading.main_thread().join()
    print(em.solve({EXAMPLE!r}, {callback}).strength)
threading.Thread(target=late).start()"""
    assert output_of(program) == "30\n"


@pytest.mark.parametrize("name", ["progress", "cancel"])
def test_a_daemon_thread_lets_python_exit(name: str) -> None:
    program = f"""
board, begun = em.Board.read({str(HARD)!r}), threading.Event()
threading.Thread(target=lambda: em.solve(board, {name}=lambda *_: begun.set()), daemon=True).start()
print(begun.wait())"""
    assert output_of(program) == "True\n"


def test_a_picture_at_exit() -> None:
    program = f"atexit.register(lambda: print(em.Board({EXAMPLE!r}).svg()[:4]))"
    assert output_of(program) == "<svg\n"


def test_a_locale_changes_nothing(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Turkish has a decimal comma, and its `I` is not the capital of `i`."""
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "UTF-8", tmp_path / "comma"], check=True)
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    mission = em.Mission(7.5, 24, 32)
    wide = em.solve(em.generate("open", 2, 30))
    values = (ROOT / "tests/stored/outputs/example.lp.scip").read_text()
    values = values.replace(" 1 \t", " 0.99999999 \t")
    assert "0.99999999" in values

    def results() -> list[object]:
        return [
            em.Answer(EXAMPLE, BEST).svg(mission=mission),
            wide.svg(),
            em.page(EXAMPLE, mission=mission),
            em.export(EXAMPLE, "lp"),
            em.decode(EXAMPLE, "lp", values).strength,
            em.table("MISSION,POINTS,ALPHA,BETA\n1,7.5,24,32\n"),
        ]

    expected, previous = results(), locale.setlocale(locale.LC_ALL)
    assert expected[-2:] == [30, {1: mission}]
    locale.setlocale(locale.LC_ALL, "comma")
    try:
        assert locale.localeconv()["decimal_point"] == ","
        assert results() == expected
    finally:
        locale.setlocale(locale.LC_ALL, previous)


def test_a_count_of_4660_digits() -> None:
    """The beam winds through 12 corridors, each a chain of 499 pieces with six ways through."""
    rows = []
    for corridor in range(12):
        last = "\\/"[corridor % 2]
        first = "." if corridor in (0, 11) else last
        rows += ["." + "/\\" * 499 + ".", first + "?" * 998 + last, "." + "\\/" * 499 + "."]
    counted = em.count(em.Board.from_rows(rows, [(0, 3), (0, 69)]))
    assert counted.beams == 6**5988
    assert len(repr(counted)) > 2 * 4660


def test_numbers_too_large_for_c() -> None:
    for huge in (10**400, 10**5000):
        with pytest.raises(em.ArgumentError, match="time_limit"):
            em.solve(EXAMPLE, time_limit=huge)
        with pytest.raises(em.ArgumentError, match="seed"):
            em.solve(EXAMPLE, seed=huge)


def test_none_is_the_default() -> None:
    """mypy checks this too."""
    assert em.solve(EXAMPLE, threads=None, backend=None, seed=None, verify=None).strength == 30
    assert em.assert_optimal(EXAMPLE, BEST, threads=None).gap == 0


def test_the_solvers_are_named_and_credited() -> None:
    assert em.solve(EXAMPLE).sat_solver == em.SAT_SOLVER
    assert em.SAT_SOLVER.startswith("cadical") and em.LP_SOLVER.startswith("GLPK ")
    files = importlib.metadata.files("exactmirrors") or []
    notice = next(file for file in files if "cadical" in file.name).read_text()
    assert "Armin Biere" in notice and "Permission is hereby granted" in notice


def test_the_commands_come_with_the_package() -> None:
    folder = Path(sysconfig.get_path("scripts"))
    for command in ([folder / "exactmirrors"], [sys.executable, "-m", "exactmirrors"]):
        proof = subprocess.run(
            [*command, "prove", "--target", "31"], input=EXAMPLE, capture_output=True, text=True
        )
        assert (proof.returncode, proof.stderr.split(",")[0]) == (1, "unreachable: target 31")
    subprocess.run([folder / "exactmirrors-verify", "--version"], check=True)


def test_the_package_has_its_own_glpk() -> None:
    mapped = {line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
    assert {Path(path).parent for path in mapped if "glpk" in path} == {Path(em.__file__).parent}
