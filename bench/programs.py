"""The example programs against coreutils and Redis, and what `use std.map` adds to `verify`."""

import csv
import filecmp
import random
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

from harness import B17C, ROOT, Bench, BenchError, Command, program
from verify import cold

MEGABYTES = 50
RUNS = 7
REQUESTS = 200_000


def build(bench: Bench, example: str) -> str:
    source = ROOT / "examples" / example
    bench.once([B17C, "build", "--proved", "--level", "L3", "-o", example, source])
    return f"./{example}"


def seconds_of(bench: Bench, command: Command, out: str) -> float:
    with (bench.folder / out).open("wb") as stream:
        start = time.perf_counter()
        subprocess.run(command, cwd=bench.folder, stdout=stream, check=True)
        return time.perf_counter() - start


def against_coreutils(bench: Bench, ours: str, *arguments: str) -> None:
    name = ours.removeprefix("./")
    commands = [[ours, *arguments], [program(name), *arguments]]
    for command, out in zip(commands, ("ours", "theirs")):
        seconds_of(bench, command, out)
    if not filecmp.cmp(bench.folder / "ours", bench.folder / "theirs", shallow=False):
        raise BenchError(f"{name} writes something other than coreutils does")
    rounds = [[seconds_of(bench, each, "/dev/null") for each in commands] for _ in range(RUNS)]
    mine, theirs = (min(seconds[side] for seconds in rounds) for side in (0, 1))
    bench.figure(
        f"{' '.join([name, *arguments[:-1]])} / coreutils, {MEGABYTES} MB", mine / theirs, "x",
        at_most=1.5, detail=f"{mine * 1000:.0f} ms / {theirs * 1000:.0f} ms",
    )
    bench.figure("the same, peak memory", bench.peak_megabytes(commands[0]), "MB")


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return str(listener.getsockname()[1])


@contextmanager
def serving(bench: Bench, executable: str, arguments: list[str], greeting: str) -> Iterator[None]:
    with subprocess.Popen(
        arguments, executable=executable, cwd=bench.folder, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            if not any(greeting in line for line in server.stdout or []):
                raise BenchError(f"{arguments[0]} did not start")
            yield
        finally:
            server.kill()


def request_rates(bench: Bench, port: str) -> dict[str, float]:
    rates = {}
    for depth in ("1", "16"):
        load = ["-h", "127.0.0.1", "-p", port, "-n", str(REQUESTS), "-r", "100000", "-P", depth]
        out = bench.once([program("redis-benchmark"), *load, "-t", "set,get,incr", "--csv"]).out
        for row in csv.DictReader(out.splitlines()):
            rates[f"{row['test']}, {depth} at a time"] = float(row["rps"])
    return rates


def against_redis(bench: Bench) -> None:
    port = free_port()
    with serving(bench, build(bench, "kv"), ["kv", port], "listening"):
        ours = request_rates(bench, port)
    # Debian's redis-server is a link to this program, in a package that also starts a service.
    port = free_port()
    redis = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with serving(bench, program("redis-check-rdb"), redis, "Ready to accept"):
        theirs = request_rates(bench, port)
    for test, rate in ours.items():
        bench.ratio(f"kv / Redis, requests a second: {test}", rate, theirs[test])


def run(bench: Bench) -> None:
    with_map = cold(bench, ROOT / "suite/std/map_round_trip.babel", runs=15)
    plain = cold(bench, ROOT / "suite/b17-2/accept/abs.babel", runs=15)
    bench.ratio("cold verify, ten lines on std.map / abs", with_map, plain, at_most=3)

    (bench.folder / "bytes").write_bytes(random.Random(0).randbytes(MEGABYTES * 1_000_000))
    seconds_of(bench, [program("base64"), "bytes"], "text")
    base64 = build(bench, "base64")
    against_coreutils(bench, base64, "bytes")
    against_coreutils(bench, base64, "-d", "text")
    against_coreutils(bench, build(bench, "sha256sum"), "bytes")
    against_redis(bench)
