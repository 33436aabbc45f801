"""`verify` against Dafny and against one `z3` process a goal; the cache, jobs and seeds."""

import shutil
from pathlib import Path

from harness import (
    B17C,
    BASELINES,
    ROOT,
    Bench,
    BenchError,
    Command,
    Timing,
    geometric_mean,
    program,
    z3_program,
)

TASKS = sorted((ROOT / "suite/accept").glob("*.b17"))
PORT_NAMES = """
    bellman_ford bfs bst_insert bst_search coin_change dijkstra discrete_logarithm edmond_karp
    kruskal lca longest_palindrome_substring prim push_relabel segmenttree_query trie_insert
""".split()
PORTS = [path for path in sorted(ROOT.glob("suite/b17-1/accept/*.b17")) if path.stem in PORT_NAMES]
# Each of these must beat Dafny by itself; the other tasks count in the mean.
HEADLINE_TASKS = ("abs", "binary_search", "insertion_sort", "merge_sorted")


def cold(bench: Bench, *arguments: str | Path, runs: int = 5) -> Timing:
    """With an empty cache, and paying to fill it."""

    def empty_cache() -> None:
        shutil.rmtree(bench.folder / ".b17c", ignore_errors=True)

    return bench.time([B17C, "verify", *arguments], runs=runs, before=empty_cache)


def dafny(bench: Bench, task: Path) -> Timing:
    command: Command = [program("dafny"), "/compile:0", BASELINES / f"{task.stem}.dfy"]
    timing = bench.time(command, runs=3 if task.stem in HEADLINE_TASKS else 1)
    if " 0 errors" not in timing.out:
        raise BenchError(f"Dafny did not verify {task.stem}.dfy\n{timing.out}")
    return timing


def against_dafny(bench: Bench) -> None:
    rival = {task: dafny(bench, task) for task in TASKS}
    ours = {task: cold(bench, task) for task in TASKS}
    bench.note(f"Debian's Dafny is an old one: {rival[TASKS[0]].out.splitlines()[0]}")
    for task in TASKS:
        if task.stem in HEADLINE_TASKS:
            bench.ratio(f"Dafny / cold verify, {task.stem}", rival[task], ours[task], at_least=10)
    mean = geometric_mean(rival[task].seconds / ours[task].seconds for task in TASKS)
    bench.figure(f"Dafny / cold verify, geometric mean of {len(TASKS)}", mean, "x", at_least=20)
    small = TASKS[0]
    check = bench.time([B17C, "check", small], runs=21)
    bench.ratio(f"Dafny / check, {small.stem}", rival[small], check, at_least=50)


def z3_on_each_query(bench: Bench, programs: list[Path]) -> Timing:
    """With Z3's defaults, the budget of our last rung, and as many jobs as `verify` has."""
    folder = bench.folder / f"queries-{len(programs)}"
    bench.once([B17C, "verify", "--dump-smt", folder, *programs])
    queries = [str(path) for path in folder.glob("*.smt2")]
    each = [program("xargs"), "--null", "--max-args=1", f"--max-procs={bench.jobs}"]
    timing = bench.once([*each, z3_program(), "rlimit=10000000"], stdin="\0".join(queries))
    bench.note(f"`z3` proved {timing.out.split().count('unsat')} of {len(queries)} queries")
    return timing


def against_z3(bench: Bench, programs: list[Path], at_least: float) -> None:
    label = f"a `z3` process a goal / cold verify, {len(programs)} tasks"
    rival = z3_on_each_query(bench, programs)
    bench.ratio(label, rival, cold(bench, *programs, runs=3), at_least=at_least)
    peak = bench.peak_megabytes([B17C, "verify", "--no-cache", *programs])
    bench.figure(f"peak memory with all workers, {len(programs)} tasks", peak, "MB", at_most=300)


def cache_and_jobs(bench: Bench, largest: Path) -> None:
    from_nothing = cold(bench, largest, runs=3)
    cached = bench.time([B17C, "verify", largest], runs=11)
    bench.ratio(f"cold / fully cached, {largest.stem}", from_nothing, cached, at_least=20)
    one, two = (cold(bench, "-j", jobs, largest, runs=3) for jobs in ("1", "2"))
    bench.ratio(f"one job / two, {largest.stem}", one, two, at_least=1.7)


def run(bench: Bench) -> None:
    against_dafny(bench)
    against_z3(bench, TASKS, at_least=5)
    if not PORTS:
        raise BenchError("suite/b17-1/accept holds none of the B17-1 tasks")
    against_z3(bench, TASKS + PORTS, at_least=10)
    cache_and_jobs(bench, max(PORTS, key=lambda path: path.stat().st_size))
    all_seeds = cold(bench, "--seeds", "10", *TASKS, *PORTS, runs=1)
    bench.figure(f"all 11 seeds, {len(TASKS + PORTS)} tasks", all_seeds.seconds, "s")
