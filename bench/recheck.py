"""Checking proofs again: how many, how fast, how large, under seeds, and by Lean's kernel."""

import json
import statistics
from dataclasses import dataclass
from pathlib import Path

from harness import B17C, Bench, BenchError, Timing
from subset2 import TASKS as INFIX_TASKS
from verify import PORTS, TASKS, cold

FROZEN = [*TASKS, *PORTS]
PROGRAMS = [*FROZEN, *INFIX_TASKS]
SEEDS = (1, 2, 3, 4)


@dataclass(frozen=True)
class Result:
    level: str
    tiers: list[str | None]  # a goal that is not confirmed has none


def results_of(timing: Timing) -> dict[Path, Result]:
    return {
        Path(file["file"]): Result(file["level"], [goal.get("tier") for goal in file["goals"]])
        for file in json.loads(timing.out)["files"]
    }


def recheck(bench: Bench, programs: list[Path], *flags: str, runs: int = 1) -> Timing:
    command: list[str | Path] = [B17C, "recheck", "--format", "json", *flags, *programs, "all.json"]
    return bench.time(command, runs=runs, exits=(0, 1))


def share(
    bench: Bench, label: str, results: dict[Path, Result], tier: str, *, at_least: float
) -> None:
    tiers = [each for result in results.values() for each in result.tiers]
    count, total = tiers.count(tier), len(tiers)
    bench.figure(label, 100 * count / total, "%", at_least=at_least, detail=f"{count} / {total}")


def whole(
    bench: Bench,
    label: str,
    results: dict[Path, Result],
    programs: list[Path],
    level: str,
    *,
    at_least: int | None = None,
) -> None:
    short = [program.stem for program in programs if results[program].level != level]
    detail = f"all but {', '.join(short)}" if short else ""
    bench.figure(label, len(programs) - len(short), at_least=at_least, detail=detail)


def sizes(bench: Bench) -> None:
    path = bench.folder / "all.json"
    proofs = json.loads(path.read_text())["goals"].values()
    lengths = [len(json.dumps(proof, separators=(",", ":"))) for proof in proofs]
    instances = [len(proof.get("instances", [])) for proof in proofs]
    bench.figure("the proof file", path.stat().st_size / 1000, "kB", detail=f"{len(proofs)} proofs")
    sources = sum(program.stat().st_size for program in PROGRAMS)
    bench.ratio("its bytes / the programs'", path.stat().st_size, sources)
    bench.figure("bytes of a proof, median", statistics.median(lengths))
    bench.figure("bytes of a proof, most", max(lengths))
    bench.figure("proofs with no instance", 100 * instances.count(0) / len(proofs), "%")
    bench.figure("instances in a proof, most", max(instances))


def by_lean(bench: Bench, plain: Timing) -> None:
    try:
        recheck(bench, TASKS[:1], "--lean")
    except BenchError as error:
        if "scripts/setup lean" not in str(error):
            raise
        bench.note("Lean's share is not measured: `scripts/setup lean` installs it")
        return
    timing = recheck(bench, PROGRAMS, "--lean")
    results = results_of(timing)
    share(bench, "goals that Lean's kernel checks", results, "kernel-checked", at_least=95)
    whole(bench, f"of the {len(TASKS)} small tasks, at L3-K", results, TASKS, "L3-K", at_least=15)
    whole(bench, "the same in B17-2", results, INFIX_TASKS, "L3-K", at_least=15)
    whole(bench, f"of the {len(PORTS)} ports, at L3-K", results, PORTS, "L3-K")
    bench.ratio("recheck --lean / recheck", timing, plain)
    goals = sum(len(result.tiers) for result in results.values())
    bench.figure("CPU time of recheck --lean, a goal", 1000 * timing.cpu_seconds / goals, "ms")


def run(bench: Bench) -> None:
    finding = cold(bench, "--proofs", "all.json", *PROGRAMS, runs=1)
    verifying = cold(bench, *PROGRAMS, runs=3)
    checking = recheck(bench, PROGRAMS, runs=3)
    results = results_of(checking)
    share(bench, "goals that check again", results, "checked again", at_least=99.5)
    whole(bench, f"of the {len(FROZEN)} tasks, whole", results, FROZEN, "L3-S", at_least=32)
    whole(bench, f"of the {len(INFIX_TASKS)} in B17-2, whole", results, INFIX_TASKS, "L3-S")
    bench.ratio(f"recheck / cold verify, all {len(PROGRAMS)}", checking, verifying, at_most=5)
    for name, programs in (("small tasks", TASKS), ("ports", PORTS), ("B17-2", INFIX_TASKS)):
        part = recheck(bench, programs, runs=3)
        bench.ratio(f"the same, {name}", part, cold(bench, *programs, runs=3), at_most=5)
    bench.ratio("cold verify --proofs / cold verify", finding, verifying)
    sizes(bench)
    seeded = [results_of(recheck(bench, PROGRAMS, "--seed", str(seed))) for seed in SEEDS]
    differing = sum(other != results for other in seeded)
    bench.figure(f"of {len(SEEDS)} seeds, those that change a verdict", differing, at_most=0)
    by_lean(bench, checking)
