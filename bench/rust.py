"""`build --proved` against the same algorithms written directly in safe Rust."""

import json

from harness import B17C, ROOT, Bench, BenchError, program

KERNELS = ROOT / "bench/kernels"
# Each takes about a second.
SIZES = {
    "sieve": 100_000_000,
    "insertion_sort": 90_000,
    "matrix_product": 800,
    "common_subsequence": 30_000,
    "gcd_sum": 5_000,
}
RUNS = 5


def build(bench: Bench, kernel: str) -> None:
    """Leaves `proved`, `checked` and `direct`, all built with the backend's own flags."""
    source, report = KERNELS / f"{kernel}.b17", bench.folder / f"{kernel}.json"
    bench.once([B17C, "build", "-o", "checked", source])
    bench.once([B17C, "build", "--proved", "-o", "proved", "--report", report, source])
    flags = json.loads(report.read_text())["backend"]["flags"]
    bench.once([program("rustc"), *flags, "-o", "direct", KERNELS / f"rust/{kernel}.rs"])


def run(bench: Bench) -> None:
    for kernel, size in SIZES.items():
        build(bench, kernel)
        # In turns, and the best of each, so that a busy moment favours none.
        commands = [[f"./{name}", "main", str(size)] for name in ("proved", "checked", "direct")]
        rounds = [[bench.once(command) for command in commands] for _ in range(RUNS)]
        if len({timing.out for timings in rounds for timing in timings}) != 1:
            raise BenchError(f"the three builds of {kernel} print different results")
        proved, checked, direct = (
            min(timing.cpu_seconds for timing in timings) for timings in zip(*rounds)
        )
        bench.figure(
            f"{kernel}: --proved / direct Rust, CPU time", proved / direct, "x", at_most=1.1,
            detail=f"{proved:.2f} s / {direct:.2f} s; {checked / direct:.2f} x with every check",
        )
