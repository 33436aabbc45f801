"""Compiled time for each counted step of the references in suite/cost, at three sizes."""

import re
from dataclasses import dataclass
from pathlib import Path

from harness import B17C, ROOT, Bench, BenchError

SIZES = (1_000, 10_000, 100_000)
# Calls take turns on this many inputs, so that the processor can't learn the branches of one.
INPUTS = 4
SECONDS = 0.2
RUNS = 5


@dataclass(frozen=True)
class Workload:
    """Two B17-2 expressions. Both may use `size`, and `pick(seed, i, n)` for a number below n."""

    make: str  # an input, from `seed`
    call: str  # a number that needs the whole call on INPUT; `turn` counts the calls


NUMBERS = "[pick(seed, i, 1_000_000) for i in 0..size]"
TEXT = "[pick(seed, i, 4) as u8 for i in 0..size]"
WORKLOADS = {
    "binary_search": Workload(
        "[8 * i + pick(seed, i, 8) for i in 0..size]", "lower_bound(INPUT, pick(0, turn, 8 * size))"
    ),
    "fast_power": Workload("size + seed", "power_mod(turn as% u32, INPUT as u64, 1_000_003)"),
    "merge_sort": Workload(NUMBERS, "sorted_copy(INPUT)[turn % size]"),
    "maximum_subarray": Workload(
        "[(pick(seed, i, 201) - 100) as i32 for i in 0..size]", "greatest_sum(INPUT)"
    ),
    "sieve": Workload("size + seed", "if primes_below(INPUT as u32)[turn % size] { 1 } else { 0 }"),
    "string_search": Workload(TEXT, "len(find_all(INPUT, INPUT[..size / 100]))"),
    "longest_increasing_subsequence": Workload(NUMBERS, "longest_increasing(INPUT)"),
    "topological_sort": Workload(
        "[[v + 1 + pick(seed, 4 * v + k, size - v - 1)"
        " for k in 0..if v + 1 < size { 4 } else { 0 }] for v in 0..size]",
        "order_or_cycle(INPUT).value[turn % size]",
    ),
    "dijkstra": Workload(
        "[[Edge(pick(seed, 4 * v + k, size), pick(-1 - seed, 4 * v + k, 1000) as u32)"
        " for k in 0..4] for v in 0..size]",
        "if distances_from(INPUT, 0)[turn % size] is some { 1 } else { 0 }",
    ),
    "aho_corasick": Workload(
        f"({TEXT}, [[pick(-1 - seed, 10 * p + k, 4) as u8 for k in 0..10] for p in 0..size / 100])",
        "len(find_all(INPUT.0, INPUT.1))",
    ),
}


def with_driver(bench: Bench, name: str, workload: Workload) -> Path:
    """The reference, and a function that makes its inputs and then calls it so many times."""
    call = workload.call.replace("INPUT", f"inputs[turn % {INPUTS}]")
    driver = f"""
        fn pick(seed: i64, i: i64, n: i64) -> i64 requires n > 0 ensures 0 <= result < n {{
          return (hash((seed, i)) % n as u64) as i64;
        }}
        pub fn driver(size: i64, calls: i64) -> i64 effects alloc {{
          let inputs = [{workload.make} for seed in 0..{INPUTS}];
          var total = 0;
          for turn in 0..calls {{ total = total +% ({call}) as% i64; }}
          return total;
        }}"""
    reference = (ROOT / f"suite/cost/{name}.babel").read_text()
    return bench.write(f"{name}.babel", reference + driver)


def counted(bench: Bench, source: Path, size: int, calls: int) -> int:
    flags = ["--steps", "--fuel", str(10**11)]
    out = bench.once([B17C, "run", *flags, source, "driver", str(size), str(calls)]).out
    found = re.search(r"^steps (\d+)", out, re.MULTILINE)
    if found is None:
        raise BenchError(f"`run --steps` printed no count for {source.name}:\n{out}")
    return int(found[1])


def timed(bench: Bench, binary: str, size: int, calls: int, runs: int = 1) -> float:
    command = [f"./{binary}", "driver", str(size), str(calls)]
    return min(bench.once(command).cpu_seconds for _ in range(runs))


def nanoseconds_per_step(bench: Bench, source: Path, size: int) -> float:
    """A run with no calls is subtracted, which leaves out start-up and making the inputs."""
    steps = (counted(bench, source, size, INPUTS) - counted(bench, source, size, 0)) / INPUTS
    idle = timed(bench, source.stem, size, 0, RUNS)
    calls = INPUTS
    while timed(bench, source.stem, size, calls) < SECONDS + 2 * idle:
        calls *= 2
    return (timed(bench, source.stem, size, calls, RUNS) - idle) / (calls * steps) * 1e9


def run(bench: Bench) -> None:
    for name, workload in WORKLOADS.items():
        source = with_driver(bench, name, workload)
        bench.once([B17C, "build", "-o", name, source])
        times = [nanoseconds_per_step(bench, source, size) for size in SIZES]
        bench.figure(
            f"{name}: greatest / least", max(times) / min(times), "x", at_most=5,
            detail=", ".join(f"{time:.2f}" for time in times) + " ns a step",
        )
