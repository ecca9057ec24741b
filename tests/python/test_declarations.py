"""The package's declarations against the C headers, and the order of its modules."""

import ctypes
import re
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, get_args

from samples import ROOT

import exactmirrors as em
from exactmirrors import _library, _results

HEADERS = [ROOT / "src/exactmirrors.h", ROOT / "src/python/binding.h"]
SCALARS = {
    "void": None,
    "bool": ctypes.c_bool,
    "double": ctypes.c_double,
    "size_t": ctypes.c_size_t,
    "int64_t": ctypes.c_int64,
    "uint64_t": ctypes.c_uint64,
}


def suits(declared: Any, text: str) -> bool:
    """Whether a type of ctypes passes what C declares. Any other name is an int or an enum."""
    if "*" in text or "_fn" in text:
        is_function = hasattr(declared, "_restype_")
        return is_function or declared in (ctypes.c_void_p, ctypes.c_char_p)
    return declared is SCALARS.get(text.split()[0], ctypes.c_int)


def test_the_prototypes() -> None:
    text = "".join(header.read_text() for header in HEADERS)
    for name, declared in (_library._QUICK | _library._SLOW).items():
        found = re.search(rf"^(\w[\w *]*)\bem_{name}\(([^)]*)\);", text, re.MULTILINE)
        assert found, name
        types = [found[1], *([] if found[2] == "void" else found[2].split(","))]
        assert len(types) == len(declared) and all(map(suits, declared, types)), name


def test_the_structures_and_the_limits() -> None:
    facts = [
        f"EM_{name} == {getattr(_library, name)}"
        for name in dir(_library)
        if re.search("MAX_.*(BYTES|SHARE)", name)
    ]
    structures = [
        each for each in ctypes.Structure.__subclasses__() if each.__module__ == _library.__name__
    ]
    for structure in structures:
        name = "em" + re.sub("([A-Z])", r"_\1", structure.__name__[1:]).lower()
        facts.append(f"sizeof({name}) == {ctypes.sizeof(structure)}")
        for field, *_ in structure._fields_:
            place = getattr(structure, field)
            facts.append(f"offsetof({name}, {field}) == {place.offset}")
            facts.append(f"sizeof((({name} *)0)->{field}) == {place.size}")
    assert len(structures) > 10
    source = "".join(f'_Static_assert({fact}, "{fact}");\n' for fact in facts)
    command = ["cc", "-fsyntax-only", "-include", str(HEADERS[0]), "-x", "c", "-"]
    subprocess.run(command, input=source, text=True, check=True)


def test_the_statuses() -> None:
    assert get_args(_results.Status) == _results._STATUSES


def test_no_modules_import_each_other() -> None:
    imports = {
        path.stem: re.findall(r"from (?:exactmirrors)?\.(\w+) import", path.read_text())
        for path in Path(em.__file__).parent.glob("*.py")
    }
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("_library") < order.index("_solving")
