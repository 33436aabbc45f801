"""`build --proved` against the same algorithms written directly in safe Rust."""

import json

from harness import B17C, ROOT, Bench, BenchError, program

KERNELS = ROOT / "bench/kernels"
# Each takes about a second.
SIZES = {
    "sieve.b17": 100_000_000,
    "insertion_sort.b17": 90_000,
    "matrix_product.b17": 800,
    "common_subsequence.b17": 30_000,
    "gcd_sum.b17": 5_000,
    "crc32.babel": 400,
    "base64.babel": 1_500,
    "std_sort.babel": 15_000_000,
    "std_map.babel": 10_000_000,
}
RUNS = 5


def build(bench: Bench, kernel: str) -> list[str]:
    """The names of its builds, all made with the backend's own flags."""
    source, report = KERNELS / kernel, bench.folder / f"{kernel}.json"
    bench.once([B17C, "build", "-o", "checked", source])
    bench.once([B17C, "build", "--proved", "-o", "proved", "--report", report, source])
    flags = json.loads(report.read_text())["backend"]["flags"]
    rustc = [program("rustc"), *flags, str(KERNELS / f"rust/{source.stem}.rs")]
    bench.once([*rustc, "-o", "direct"])
    if not kernel.startswith("std_"):
        return ["proved", "checked", "direct"]
    bench.once([*rustc, "--cfg", "library", "-o", "library"])
    return ["proved", "checked", "direct", "library"]


def run(bench: Bench) -> None:
    for kernel, size in SIZES.items():
        name, suffix = kernel.split(".")
        entry = "main" if suffix == "b17" else "kernel"
        # In turns, and the best of each, so that a busy moment favours none.
        commands = [[f"./{binary}", entry, str(size)] for binary in build(bench, kernel)]
        rounds = [[bench.once(command) for command in commands] for _ in range(RUNS)]
        if len({timing.out for timings in rounds for timing in timings}) != 1:
            raise BenchError(f"the builds of {name} print different results")
        proved, checked, direct, *library = (
            min(timing.cpu_seconds for timing in timings) for timings in zip(*rounds)
        )
        bench.figure(
            f"{name}: --proved / direct Rust, CPU time", proved / direct, "x", at_most=1.1,
            detail=f"{proved:.2f} s / {direct:.2f} s; {checked / direct:.2f} x with every check",
        )
        for seconds in library:
            bench.figure(f"{name}: --proved / Rust's own", proved / seconds, "x")
