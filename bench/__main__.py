"""Finds the topics in this folder and runs them. `scripts/bench` starts it."""

import argparse
import importlib
import os
import platform
import sys
import tempfile
from pathlib import Path
from types import ModuleType

from harness import Bench, BenchError, Missing


def find_topics() -> dict[str, ModuleType]:
    names = sorted(path.stem for path in Path(__file__).parent.glob("[a-z]*.py"))
    modules = {name: importlib.import_module(name) for name in names}
    return {name: module for name, module in modules.items() if hasattr(module, "run")}


def title(topic: ModuleType) -> str:
    return (topic.__doc__ or "").strip().partition("\n")[0]


def machine() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    models = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    processor = models[0] if models else platform.machine()
    return f"{processor}, {len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.1f}"


def run_topic(topic: ModuleType, sample: int) -> list[str]:
    """Gives what went wrong."""
    with tempfile.TemporaryDirectory(prefix="b17c-bench-") as folder:
        bench = Bench(Path(folder), sample)
        try:
            topic.run(bench)
        except Missing as missing:
            return [*bench.missed, f"not measured, as `{missing}` is not installed"]
        except BenchError as error:
            return [*bench.missed, str(error)]
        return bench.missed


def main() -> int:
    topics = find_topics()
    parser = argparse.ArgumentParser(
        prog="scripts/bench",
        description="Measures b17c, and exits 1 if a target is missed.",
        epilog="topics:\n" + "\n".join(f"  {name:<12} {title(topics[name])}" for name in topics),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("topic", nargs="*", help="by default, all")
    parser.add_argument(
        "--sample", type=int, default=100, metavar="N", help="how many `deletions` to try (100)"
    )
    arguments = parser.parse_args()
    if arguments.sample < 1:
        parser.error("--sample must be at least 1")
    chosen = arguments.topic or list(topics)
    for name in set(chosen) - set(topics):
        parser.error(f"no topic is called {name}; use one of {', '.join(topics)}")

    print(machine())
    problems = []
    for name in chosen:
        print(f"\n{name}: {title(topics[name])}", flush=True)
        missed = run_topic(topics[name], arguments.sample)
        problems += [f"{name}: {problem}" for problem in missed]
    if problems:
        print("\nMissed:", *problems, sep="\n  ")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
