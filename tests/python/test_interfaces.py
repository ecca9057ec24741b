"""The cases of tests/interfaces: the same results and the same refusals as the program's."""

import dataclasses
import json
import subprocess
import sys
from typing import Any

import pytest
from samples import ROOT

import exactmirrors as em
from exactmirrors._library import _location

COMMAND = [sys.executable, str(ROOT / "tests/interfaces/cases.py"), _location("exactmirrors")]
CASES = json.loads(subprocess.check_output(COMMAND))


def ask(call: str, board: str, **options: Any) -> Any:
    if "table" in options:
        options["mission"] = em.table(options.pop("table"))[options["mission"]]
    if isinstance(options.get("mission"), dict):
        options["mission"] = em.Mission(**options["mission"])
    if call in ("picture", "svg"):
        answer = options.pop("answer", None)
        return getattr(em.Answer(board, answer) if answer else em.Board(board), call)(**options)
    if call == "export":
        options["name"] = "board"
    return getattr(em, call)(*[board][: bool(board)], **options)


def plain(value: Any) -> Any:
    """The value as the program's JSON has it, as far as Python has its keys."""
    if isinstance(value, em.Board):
        return {"rows": plain(value.rows), "holes": plain(value.holes)}
    if isinstance(value, em.Answer):
        return {"entry": plain(value.entry), "rows": plain(value.rows)}
    if isinstance(value, em.Ranked):
        return {"strength": value.strength} | plain(value.answer)
    if isinstance(value, em.Region):
        return {"cost": value.cost, "cells": plain(value.cells)}
    if isinstance(value, em.WirePath):
        return {"points": plain(value.points), "length": value.length}
    if isinstance(value, em.Count):
        counts = [{"strength": key, "beams": str(n)} for key, n in value.by_strength.items()]
        own = {"beams": str(value.beams), "unique": value.unique, "by_strength": counts}
        return plain(value.result) | own
    if dataclasses.is_dataclass(value):
        fields = {name: plain(field) for name, field in vars(value).items() if name != "board"}
        return fields | fields.get("result", {}) | (fields.get("answer") or {})
    return list(map(plain, value)) if isinstance(value, list | tuple) else value


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['call']} {case['options']}")
def test_a_case(case: dict[str, Any]) -> None:
    if "refusal" in case:
        with pytest.raises((em.ArgumentError, em.InputError)) as refused:
            ask(case["call"], case["board"], **case["options"])
        assert case["refusal"] in str(refused.value)
        return
    given = ask(case["call"], case["board"], **case["options"])
    if "text" in case:
        assert given == case["text"]
        return
    ours, theirs = plain(given), case["reply"]
    keys = (ours.keys() & theirs.keys()) - {"seconds"}
    assert len(keys) >= 2
    assert {key: ours[key] for key in keys} == {key: theirs[key] for key in keys}
