"""What every benchmark shares: running and timing commands, and printing figures.

A topic is a module in this folder with a one-line docstring and a function
`run(bench: Bench) -> None`. A module without `run` is a helper.
"""

import os
import resource
import shlex
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
B17C = ROOT / "build/bin/b17c"
BASELINES = ROOT / "bench/baselines"

Command = Sequence[str | Path]


class BenchError(Exception):
    """A command didn't do what it was being timed on, so its time means nothing."""


class Missing(Exception):
    """A program that a topic needs is not installed."""


@dataclass(frozen=True)
class Timing:
    seconds: float
    cpu_seconds: float  # with the children that it waited for
    out: str
    exit_code: int = 0


def program(name: str) -> str:
    """The path of a program on PATH or in ~/.cargo/bin."""
    found = shutil.which(name) or shutil.which(name, path=Path.home() / ".cargo/bin")
    if found is None:
        raise Missing(name)
    return found


def z3_program() -> str:
    """The `z3` of the version that b17c was built with."""
    recorded = ROOT / "build/z3-prefix"
    prefix = recorded.read_text().strip() if recorded.exists() else ""
    return f"{prefix}/bin/z3" if prefix else program("z3")


def geometric_mean(ratios: Iterable[float]) -> float:
    return statistics.geometric_mean(ratios)


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _check_exit(command: Command, code: int, exits: Collection[int], output: str) -> None:
    if code not in exits:
        raise BenchError(f"`{shlex.join(map(str, command))}` exited {code}\n{output[-2000:]}")


def _tree_kilobytes(pid: int) -> int:
    """The memory of a process and all below it, with each shared page counted once."""
    try:
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        children = [
            int(child)
            for task in Path(f"/proc/{pid}/task").iterdir()
            for child in (task / "children").read_text().split()
        ]
    except OSError:
        return 0
    own = sum(int(line.split()[1]) for line in lines if line.startswith("Pss:"))
    return own + sum(map(_tree_kilobytes, children))


class Bench:
    """One topic's run. Commands start in `folder`, which is empty at first and removed after."""

    def __init__(self, folder: Path, sample: int) -> None:
        self.folder = folder
        self.sample = sample  # how many cases a topic that draws them should try
        self.jobs = len(os.sched_getaffinity(0))
        self.missed: list[str] = []

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def once(self, command: Command, *, stdin: str = "", exits: Collection[int] = (0,)) -> Timing:
        """Runs a command. Any other exit code than `exits` fails the topic."""
        cpu_before, start = _children_cpu_seconds(), time.perf_counter()
        done = subprocess.run(command, input=stdin, cwd=self.folder, capture_output=True, text=True)
        seconds = time.perf_counter() - start
        _check_exit(command, done.returncode, exits, done.stdout + done.stderr)
        return Timing(seconds, _children_cpu_seconds() - cpu_before, done.stdout, done.returncode)

    def time(
        self,
        command: Command,
        *,
        runs: int = 5,
        stdin: str = "",
        exits: Collection[int] = (0,),
        before: Callable[[], object] = lambda: None,
    ) -> Timing:
        """The median of some runs. `before` is called ahead of each, off the clock."""
        timings = []
        for _ in range(runs):
            before()
            timings.append(self.once(command, stdin=stdin, exits=exits))
        return Timing(
            statistics.median(timing.seconds for timing in timings),
            statistics.median(timing.cpu_seconds for timing in timings),
            timings[-1].out,
            timings[-1].exit_code,
        )

    def peak_megabytes(self, command: Command, *, exits: Collection[int] = (0,)) -> float:
        """The greater of its largest process's exact peak and the sampled sum over them all."""
        report = self.folder / ".peak"
        timed = [program("time"), "--format=%M", f"--output={report}", *command]
        silent = subprocess.DEVNULL
        peak = 0
        with subprocess.Popen(timed, cwd=self.folder, stdin=silent, stdout=silent) as child:
            while child.poll() is None:
                peak = max(peak, _tree_kilobytes(child.pid))
                time.sleep(0.002)
        _check_exit(command, child.returncode, exits, "")
        return max(peak, int(report.read_text().split()[-1])) * 1024 / 1e6

    def figure(
        self,
        label: str,
        value: float,
        unit: str = "",
        *,
        at_least: float | None = None,
        at_most: float | None = None,
        detail: str = "",
    ) -> None:
        """Prints a figure, against its target if it has one."""
        targets = [f">= {at_least:g}"] if at_least is not None else []
        targets += [f"<= {at_most:g}"] if at_most is not None else []
        met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
        if not met:
            self.missed.append(label)
        verdict = f"{'met' if met else 'MISSED'} {', '.join(targets)}" if targets else ""
        line = f"  {label:<58} {_rounded(value):>9} {unit:<3} {verdict:<15} {detail}"
        print(line.rstrip(), flush=True)

    def ratio(
        self,
        label: str,
        top: Timing | float,
        bottom: Timing | float,
        *,
        at_least: float | None = None,
        at_most: float | None = None,
    ) -> float:
        """Prints and gives top / bottom. Timings are compared by the wall clock."""
        value = _amount(top) / _amount(bottom)
        detail = f"{_shown(top)} / {_shown(bottom)}"
        self.figure(label, value, "x", at_least=at_least, at_most=at_most, detail=detail)
        return value

    def note(self, text: str) -> None:
        print(f"  {text}", flush=True)


def _rounded(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _amount(side: Timing | float) -> float:
    return side.seconds if isinstance(side, Timing) else side


def _shown(side: Timing | float) -> str:
    return f"{_rounded(side.seconds * 1000)} ms" if isinstance(side, Timing) else _rounded(side)
