"""How time and memory grow with the number of items, the length of a def and its branches."""

from collections.abc import Callable
from pathlib import Path

from cache import repeated_tasks
from harness import B17C, Bench, Command, Timing

HEADER = '(module grown (header (purpose "A benchmark.") (invariants "None.") (failures "None."))\n'


def one_def(statements: list[str], ensures: str) -> str:
    return f"""{HEADER}
      (spec f (params (a (vec i64)) (x i64)) (returns (r i64))
        (requires (> (len a) 100) (< (len a) 1000) (<= 0 x) (< x 100))
        (ensures {ensures}) (effects alloc))
      (def f (body (let-mut v (vec i64) a) (let-mut s i64 x)
        {" ".join(statements)}
        (return s))))"""


def arithmetic(length: int) -> str:
    """The settler takes all of its goals."""
    return one_def(["(set s (+ s 1))"] * length, f"(== r (+ x {length}))")


def mixed(length: int) -> str:
    """Sums, writes, branches and reads. Each assert needs the solver."""
    statements = []
    for n in range(length // 5):
        statements += [
            "(set s (+ s 1))",
            f"(set-idx v {n % 100} s)",
            f"(let t{n} i64 (idx v {n % 100}))",
            f"(assert (== t{n} s))",
            f"(if (> t{n} {2 * n}) (set s (- s 1)) (block))",
        ]
    return one_def(statements, "(>= r -1)")


def branches(count: int) -> str:
    steps = [f"(if (> (idx v {n}) s) (set s (+ s 2)) (set s (+ s 1)))" for n in range(count)]
    return one_def(steps, f"(>= r (+ x {count}))")


def verify(source: Path) -> Command:
    return [B17C, "verify", "--no-cache", source]


def time_of(bench: Bench, make: Callable[[int], str], size: int) -> Timing:
    return bench.time(verify(bench.write(f"{make.__name__}-{size}.b17", make(size))), runs=3)


def items(bench: Bench) -> None:
    few, many = (bench.write(f"items-{n}.b17", repeated_tasks(n)) for n in (2, 20))
    times = [bench.time(verify(source), runs=3) for source in (many, few)]
    bench.ratio("400 tasks in a module / 40, time", times[0], times[1], at_most=12)
    peaks = [bench.peak_megabytes(verify(source)) for source in (many, few)]
    bench.ratio("400 tasks in a module / 40, memory (MB)", peaks[0], peaks[1], at_most=12)


def large_check(bench: Bench) -> None:
    copies = 10_000_000 // len(repeated_tasks(1)) + 1
    source = bench.write("ten-megabytes.b17", repeated_tasks(copies))
    check: Command = [B17C, "check", source]
    label = f"`check` of {source.stat().st_size / 1e6:.1f} MB"
    bench.figure(f"{label}, memory", bench.peak_megabytes(check), "MB", at_most=1000)
    bench.figure(f"{label}, time", bench.time(check, runs=3).seconds, "s")


def run(bench: Bench) -> None:
    items(bench)
    for make in (arithmetic, mixed):
        long, short = (time_of(bench, make, length) for length in (2000, 200))
        bench.ratio(f"a def of 2,000 statements / 200, {make.__name__}", long, short, at_most=25)
    many, few = (time_of(bench, branches, count) for count in (30, 10))
    bench.ratio("30 `if`s in a row / 10, where paths would give 2^20", many, few, at_most=9)
    large_check(bench)
