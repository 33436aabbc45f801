"""Programs that once kept `verify` busy for long, against Dafny's time for `abs`."""

import json
import re
from pathlib import Path

from harness import B17C, ROOT, Bench, Command, Timing
from verify import dafny

FOLDER = ROOT / "suite/hard"
TASK = ROOT / "suite/accept/abs.b17"
ANY_ANSWER = (0, 1, 3)


def has_its_label(case: Path, timing: Timing) -> bool:
    if case.name.startswith("open-"):
        return timing.exit_code in (0, 1)
    label = re.match(r"E(-[A-Z0-9]+)+(?=-)", case.name)
    codes = set(re.findall(r"^.*?:\d+:\d+: (E-[A-Z0-9-]+):", timing.out, re.MULTILINE))
    return (timing.exit_code, codes) == ((1, {label[0]}) if label else (0, set()))


def measure(bench: Bench, name: str, command: Command, rival: Timing) -> Timing:
    timing = bench.time(command, runs=3, exits=ANY_ANSWER)
    bench.ratio(f"{name} / Dafny", timing, rival, at_most=2)
    peak = bench.peak_megabytes(command, exits=ANY_ANSWER)
    bench.figure(f"{name}, memory", peak, "MB", at_most=500)
    return timing


def verify(bench: Bench, case: Path, flags: list[str], rival: Timing) -> None:
    name = " ".join([case.stem, *flags])
    timing = measure(bench, name, [B17C, "verify", "--no-cache", *flags, case], rival)
    if not has_its_label(case, timing):
        bench.missed.append(f"{name} did not get its label")


def run(bench: Bench) -> None:
    rival = dafny(bench, TASK)
    for case in sorted(FOLDER.glob("*.b17")):
        verify(bench, case, ["--effort", "quick"] if case.name.startswith("open-") else [], rival)
    verify(bench, FOLDER / "nibbles.b17", ["--seeds", "10"], rival)
    for submission in sorted(FOLDER.glob("*.txt")):
        timing = measure(bench, submission.stem, [B17C, "grade", TASK, submission], rival)
        if json.loads(timing.out)["verdict"] != "unproved":
            bench.missed.append(f"{submission.stem} was not graded as unproved")
