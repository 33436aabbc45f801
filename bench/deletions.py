"""How soon a port is answered once one of its asserts, lemma calls or invariants is deleted."""

import math
import random
import re
import statistics
from dataclasses import dataclass
from pathlib import Path

from agent import forms
from harness import B17C, ROOT, Bench, BenchError, Timing
from verify import PORTS

SEED = 17
SOON = 5  # times the port's own proof


@dataclass(frozen=True)
class Deletion:
    port: Path
    start: int
    end: int

    def place(self) -> str:
        line = self.port.read_text().count("\n", 0, self.start) + 1
        return f"{self.port.name}:{line}"

    def text(self) -> str:
        """An empty block stands in for a statement, which may be all of a branch."""
        whole = self.port.read_text()
        rest = "" if whole.startswith("(invariant", self.start) else "(block)"
        return whole[:self.start] + rest + whole[self.end:]


def deletions_of(port: Path) -> list[Deletion]:
    text = port.read_text()
    lemmas = re.findall(r"\(lemma\s+([^\s()]+)", text + (ROOT / "library/core.b17").read_text())
    heads = ["assert", "invariant", *(rf"call\s+{re.escape(name)}" for name in lemmas)]
    foralls = forms(text, "forall")
    deletions = []
    for start, end in forms(text, "|".join(heads)):
        # A `forall` statement is nothing but its lemma call, so it goes with it.
        around = [form for form in foralls if form[0] < start < form[1]]
        deletions.append(Deletion(port, *(around[0] if around else (start, end))))
    return deletions


def answer(bench: Bench, deletion: Deletion, effort: str) -> Timing:
    source = bench.write(deletion.port.name, deletion.text())
    # One that fails `check` would be answered at once, and flatter the figures.
    bench.once([B17C, "check", source])
    return bench.once([B17C, "verify", "--no-cache", "--effort", effort, source], exits=(0, 1))


def measure(bench: Bench, sample: list[Deletion], own: dict[Path, Timing], effort: str) -> None:
    answers = {deletion: answer(bench, deletion, effort) for deletion in sample}
    ratios = {one: answers[one].seconds / own[one.port].seconds for one in sample}
    ranked = sorted(sample, key=lambda one: ratios[one])
    label = f"{effort} / the port's own proof"
    bench.figure(f"{label}, median", statistics.median(ratios.values()), "x")
    nearly_worst = ranked[math.ceil(0.99 * len(sample)) - 1]
    bench.figure(f"{label}, 99th percentile", ratios[nearly_worst], "x")
    bench.figure(f"{label}, worst", ratios[ranked[-1]], "x", detail=ranked[-1].place())
    if effort == "quick":
        late = [one.place() for one in reversed(ranked) if ratios[one] > SOON]
        share = 100 * (len(sample) - len(late)) / len(sample)
        label = f"quick, answered within {SOON} times"
        bench.figure(label, share, "%", at_least=99, detail=" ".join(late[:10]))
    proved = sum(timing.exit_code == 0 for timing in answers.values())
    bench.figure(f"{effort}, still proved", 100 * proved / len(sample), "%")


def run(bench: Bench) -> None:
    every = [deletion for port in PORTS for deletion in deletions_of(port)]
    if not every:
        raise BenchError("suite/b17-1/accept holds nothing to delete")
    sample = random.Random(SEED).sample(every, min(bench.sample, len(every)))
    bench.note(f"{len(sample)} of {len(every):,} deletions from {len(PORTS)} ports")
    ports = sorted({deletion.port for deletion in sample})
    own = {port: bench.time([B17C, "verify", "--no-cache", port], runs=3) for port in ports}
    for effort in ("quick", "full"):
        measure(bench, sample, own, effort)
