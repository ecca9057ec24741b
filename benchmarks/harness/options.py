"""The command line. Run by itself, this only gives help or refuses, and needs no peer."""

import argparse
import random
from pathlib import Path

from harness import plan

PURPOSE = (
    "Runs exactmirrors beside general solvers, checks every answer, and writes tables and a plot."
)
SEEDS = 10**6


def seconds(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def moments(text: str) -> list[float]:
    return [seconds(word) for word in text.split(",")]


def solvers(text: str) -> list[str]:
    if unknown := set(text.split(",")) - plan.TITLES.keys():
        raise argparse.ArgumentTypeError(f"{min(unknown)!r} is not in {', '.join(plan.TITLES)}")
    return text.split(",")


def full_path(text: str) -> Path:
    return Path(text).resolve()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="benchmarks/run", description=PURPOSE, allow_abbrev=False)
    add = parser.add_argument
    default = " ".join(plan.DEFAULT_PARTS)
    add("sets", nargs="*", metavar="PART|SET|BOARD|FOLDER", help=f"default: {default}")
    add("--also", action="append", default=[], metavar="SET|BOARD", help="add to the default plan")
    add("--solvers", type=solvers, metavar="LIST", help=f"some of {','.join(plan.TITLES)}")
    add("--time-limit", type=seconds, metavar="SECONDS", help="for every set")
    add("--stop-after", type=moments, default="1", metavar="LIST", help="default: 1")
    add("--boards", type=count, metavar="N", help="for library, survey and batch")
    add("--seed", type=count, metavar="N", help="of the large boards; default: a new one")
    add("--program", type=Path, metavar="FILE", help="measure this build of exactmirrors")
    add("--baseline", type=full_path, metavar="FILE", help="an earlier release, to compare with")
    add("--output", type=Path, default=plan.BUILD / "benchmark", metavar="DIR", help="for results")
    add("--append", action="store_true", help="keep the results in DIR that are not measured again")
    add("--report", action="store_true", help="measure nothing: report the results in DIR")
    add("--docs", action="store_true", help="put the report in docs/ and benchmarks/")
    options = parser.parse_intermixed_args()
    options.sets = [*(options.sets or plan.DEFAULT_PARTS), *options.also]
    options.seed = options.seed or random.randrange(1, SEEDS)
    baselines = plan.BASELINE_SOLVERS & {*(options.solvers or [])}
    if not options.baseline and baselines:
        parser.error("the baseline needs its program: give --baseline FILE")
    try:
        for word in [] if options.report else options.sets:
            plan.schedule(word, options.seed)
    except (OSError, ValueError) as error:
        parser.exit(2, f"benchmarks/run: {error}\n")
    return options


if __name__ == "__main__":
    parse_options()
