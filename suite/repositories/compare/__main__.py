"""Compares each repository's solution with an implementation that others wrote."""

import argparse
import importlib
import math
import sys
import tempfile
from pathlib import Path
from random import Random
from types import ModuleType

from harness import REPOSITORIES, CompareError, Comparison, Outcome, api, build, compare

DIFFERENCES_SHOWN = 3


def summary(outcome: Outcome) -> str:
    counts = {"refused by both": outcome.refused, **outcome.excused}
    counts["DIFFERENT"] = len(outcome.differences)
    parts = [f"{label}: {count:,}" for label, count in counts.items() if count]
    return "; ".join([f"{outcome.inputs:,} inputs", *parts])


def compare_all(name: str, library: ModuleType, inputs: int, seed: int) -> list[str]:
    """Prints a line for each comparison of a repository, and gives what is wrong."""
    other_side = importlib.import_module(f"with_{name}")
    comparisons: list[Comparison] = other_side.comparisons(library)
    print(f"{name}: {(other_side.__doc__ or '').strip().splitlines()[0]}", flush=True)
    readme = (REPOSITORIES / name / "README.md").read_text()
    compared = {comparison.function for comparison in comparisons}
    problems = [f"{function} is not compared" for function in sorted(api(name) - compared)]
    total = 0
    for number, comparison in enumerate(comparisons):
        share = math.ceil(inputs / len(comparisons))
        outcome = compare(library, comparison, share, Random(f"{seed} {number}"))
        total += outcome.inputs
        print(f"  {comparison.function:<36} {summary(outcome)}", flush=True)
        shortest = sorted(outcome.differences, key=len)[:DIFFERENCES_SHOWN]
        problems += [comparison.function + difference for difference in shortest]
        unexplained = [excuse for excuse in outcome.excused if excuse not in readme]
        problems += [f"the README does not explain {excuse!r}" for excuse in unexplained]
    print(f"  {total:,} inputs in all")
    return list(dict.fromkeys(problems))


def main() -> int:
    names = sorted(task.parent.name for task in REPOSITORIES.glob("*/task"))
    parser = argparse.ArgumentParser(
        prog="python3 suite/repositories/compare",
        description=__doc__,
        epilog="It exits 1 if a difference is not explained, and 2 if it can't compare.",
    )
    parser.add_argument("name", nargs="*", help=f"of {', '.join(names)}; by default, all")
    built = REPOSITORIES.parent.parent / "build/bin/b17c"
    parser.add_argument("--b17c", type=Path, default=built, metavar="PATH", help="build/bin/b17c")
    parser.add_argument(
        "--inputs", type=int, default=100_000, metavar="N", help="for each repository (100,000)"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="of the inputs (0)")
    arguments = parser.parse_args()
    if arguments.inputs < 1:
        parser.error("--inputs must be at least 1")
    for name in set(arguments.name) - set(names):
        parser.error(f"no repository is called {name}; use one of {', '.join(names)}")

    problems = []
    for name in arguments.name or names:
        with tempfile.TemporaryDirectory(prefix="b17c-compare-") as folder:
            try:
                library = build(arguments.b17c.absolute(), name, Path(folder))
                found = compare_all(name, library, arguments.inputs, arguments.seed)
            except CompareError as error:
                print(f"compare: {error}", file=sys.stderr)
                return 2
        problems += [f"{name}: {problem}" for problem in found]
    if problems:
        print("\nNot explained:", *problems, sep="\n  ")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
