"""What `if` and `assert` make of each class. The example's optimum is 30."""

import pytest
from samples import ACROSS, BEST, EXAMPLE, NO_BEAM, ROOT, STRAIGHT

import exactmirrors as em


def test_a_result_needs_a_beam_that_answers_the_question() -> None:
    assert em.solve(EXAMPLE)
    assert em.solve(EXAMPLE, start=ACROSS, time_limit=0)
    assert em.prove(EXAMPLE, 30)
    assert not em.solve(NO_BEAM)
    assert not em.solve(EXAMPLE, time_limit=0)
    assert not em.prove(EXAMPLE, 31)


@pytest.mark.parametrize(("time_limit", "status"), [(None, "unreachable"), (0, "unknown")])
def test_a_beam_below_the_target_is_no_answer(time_limit: float | None, status: str) -> None:
    result = em.prove(EXAMPLE, 31, start=BEST, time_limit=time_limit)
    assert (result.status, result.strength, bool(result)) == (status, 30, False)


def test_a_count_needs_a_counted_beam() -> None:
    assert em.count(EXAMPLE)
    assert em.count(EXAMPLE, at_least=30)
    assert not em.count(EXAMPLE, at_least=31)
    assert not em.count(NO_BEAM)
    assert not em.count(EXAMPLE, start=ACROSS, time_limit=0)


def test_an_explanation_is_as_its_result() -> None:
    assert em.explain(EXAMPLE)
    assert not em.explain(NO_BEAM)


def test_a_traced_beam_must_come_out() -> None:
    assert em.trace(EXAMPLE, ACROSS)
    assert em.trace("1 1\n?\n1\n0 1\n", "0 1\n|\n")
    assert not em.trace(EXAMPLE, STRAIGHT)


@pytest.mark.parametrize("output", ["s UNSATISFIABLE\n", "s UNKNOWN\n"])
def test_an_output_with_no_solution(output: str) -> None:
    assert not em.decode(EXAMPLE, "cnf", output, target=31)


def test_an_output_with_a_solution() -> None:
    assert em.decode(EXAMPLE, "lp", ROOT / "tests/stored/outputs/example.lp.cbc")


def test_a_verified_claim_holds_whatever_it_says() -> None:
    claim = em.verify(EXAMPLE, str(em.prove(EXAMPLE, 31, certificate=True).certificate))
    assert (claim.kind, bool(claim)) == ("unreachable", True)


def test_every_other_class_is_plain_data() -> None:
    """A new class must either define its truth, or be named here as one that gives no verdict."""
    data = """Answer Board Claim ExportSize Mission Options Ranked Reason Region Stats Step
        WirePath"""
    always_true = {
        name
        for name, kind in vars(em).items()
        if isinstance(kind, type) and not issubclass(kind, em.Error)
        if not hasattr(kind, "__bool__")
    }
    assert always_true == set(data.split())
