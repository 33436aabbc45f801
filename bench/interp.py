"""The interpreter against CPython running the same algorithms."""

import platform
import sys

from harness import B17C, ROOT, Bench, BenchError, Command

KERNELS = ROOT / "bench/kernels"
# Each takes CPython about a second.
SIZES = {
    "sieve": 8_000_000,
    "insertion_sort": 8_000,
    "matrix_product": 280,
    "common_subsequence": 4_000,
    "gcd_sum": 1_500,
}
RUNS = 5
FUEL = 10**12


def run(bench: Bench) -> None:
    bench.note(f"{platform.python_implementation()} {platform.python_version()}")
    for kernel, size in SIZES.items():
        commands: list[Command] = [
            [B17C, "run", f"--fuel={FUEL}", KERNELS / f"{kernel}.b17", "main", str(size)],
            [sys.executable, KERNELS / f"python/{kernel}.py", str(size)],
        ]
        # In turns, and the best of each, so that a busy moment favours neither.
        rounds = [[bench.once(command) for command in commands] for _ in range(RUNS)]
        if len({timing.out for timings in rounds for timing in timings}) != 1:
            raise BenchError(f"b17c and Python print different results for {kernel}")
        ours, python = (min(timing.cpu_seconds for timing in timings) for timings in zip(*rounds))
        bench.figure(
            f"{kernel}: interpreter / CPython, CPU time", ours / python, "x", at_most=1,
            detail=f"{ours:.2f} s / {python:.2f} s",
        )
