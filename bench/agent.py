"""An agent's loop through `b17c serve`: checking again, wrong programs, short diagnostics."""

import json
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from harness import B17C, ROOT, Bench, BenchError, Timing

TASKS = (
    "abs all_positive binary_search count dedup_sorted fib find gcd insertion_sort is_sorted "
    "isqrt max_element merge_sorted min_index partition power prefix_sums reverse "
    "reverse_in_place sum"
).split()
ITEMS = 50
RUNS = 5
MUTANTS_PER_TASK = 6
SLIPS = {
    "(< ": "(<= ", "(<= ": "(< ", "(> ": "(>= ", "(>= ": "(> ", "(== ": "(!= ", "(!= ": "(== ",
    "(+ ": "(- ", "(- ": "(+ ", " 0)": " 1)", " 1)": " 2)",
}
WARM_UP = """(module warm_up (header (purpose "") (invariants "") (failures ""))
  (lemma square (params (x int)) (ensures (>= (* x x) 0)) (body)))"""


class Server:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.process = process

    def call(self, tool: str, **arguments: object) -> Timing:
        assert self.process.stdin and self.process.stdout
        params = {"name": tool, "arguments": arguments}
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
        start = time.perf_counter()
        print(request, file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        seconds = time.perf_counter() - start
        result = json.loads(line or "{}").get("result")
        if result is None or result["isError"]:
            raise BenchError(f"`{tool}` failed: {line[:2000]}")
        return Timing(seconds, 0, result["content"][0]["text"])

    def prove(self, tool: str, **arguments: object) -> Timing:
        answer = self.call(tool, **arguments)
        if not is_proved(answer):
            raise BenchError(f"a right program was rejected: {answer.out[:2000]}")
        return answer


def is_proved(answer: Timing) -> bool:
    return re.search("^ok: ", answer.out, re.MULTILINE) is not None


@contextmanager
def serving(bench: Bench, *options: str) -> Iterator[Server]:
    """A server whose start is off the clock: it has proved one unrelated goal."""
    pipe = subprocess.PIPE
    command = [str(B17C), "serve", *options]
    with subprocess.Popen(command, cwd=bench.folder, stdin=pipe, stdout=pipe, text=True) as process:
        server = Server(process)
        server.prove("check", source=WARM_UP)
        yield server


def median_time(timings: list[Timing]) -> Timing:
    return Timing(statistics.median(timing.seconds for timing in timings), 0, "")


def form_end(text: str, start: int) -> int:
    depth = 0
    for at in range(start, len(text)):
        depth += {"(": 1, ")": -1}.get(text[at], 0)
        if depth == 0:
            return at + 1
    raise BenchError("a task's parentheses don't match")


def forms(text: str, heads: str) -> list[tuple[int, int]]:
    starts = [found.start() for found in re.finditer(rf"\((?:{heads})\s", text)]
    return [(start, form_end(text, start)) for start in starts]


def task_text(task: str) -> str:
    return Path(ROOT, "suite/accept", f"{task}.b17").read_text()


def large_module() -> str:
    """The tasks' own items, then copies of the first tasks under other names, up to 50."""
    items: list[str] = []
    for number, task in enumerate(TASKS * 2):
        text = task_text(task)
        own = [text[start:end] for start, end in forms(text, "spec|def|ghost-fn|lemma")]
        if len(items) + len(own) > ITEMS:
            continue
        names = "|".join({item.split()[1] for item in own})
        for item in own:
            item = re.sub(rf"(?<![\w-])({names})(?![\w-])", rf"\1_{number}", item)
            # Two specs may not be alike.
            is_copy = number >= len(TASKS)
            items.append(item.replace("(ensures", "(ensures true") if is_copy else item)
    if len(items) != ITEMS:
        raise BenchError(f"the tasks make a module of {len(items)} items, not {ITEMS}")
    return WARM_UP[: WARM_UP.index("(lemma")] + "\n".join(items) + ")"


def recheck(bench: Bench) -> None:
    source = large_module()
    cold = []
    for attempt in range(RUNS):
        with serving(bench, "--cache", f"cache-{attempt}") as server:
            cold.append(server.prove("check", source=source, draft="large"))
            if attempt == RUNS - 1:
                again = [edit_def(server, source, *span) for span in forms(source, "def")]
    bench.ratio(
        f"cold check of {ITEMS} items / edit of one def and check",
        median_time(cold), median_time(again), at_least=10,
    )


def edit_def(server: Server, source: str, start: int, end: int) -> Timing:
    """A new first fact is assumed by every goal of the def, so none of its proofs is cached."""
    old = source[start:end]
    text = old.replace("(body", f"(body (assert (exists ((fresh int)) (> fresh {start})))", 1)
    edit = {"op": "replace", "target": " ".join(old[1:].split()[:2]), "hash": "any", "text": text}
    return server.prove("edit", draft="large", edits=[edit])


def mutants(text: str) -> list[str]:
    """Evenly spaced among the one-token slips in a task's defs, invariants included."""
    slips = sorted(
        (start + found.start(), old, new)
        for start, end in forms(text, "def")
        for old, new in SLIPS.items()
        for found in re.finditer(re.escape(old), text[start:end])
    )
    chosen = {slips[len(slips) * n // MUTANTS_PER_TASK] for n in range(MUTANTS_PER_TASK)}
    return [text[:at] + new + text[at + len(old):] for at, old, new in sorted(chosen)]


def wrong_programs(bench: Bench) -> None:
    ratios: list[float] = []
    lengths: list[int] = []
    with serving(bench, "--no-cache") as server:
        for task in TASKS:
            text = task_text(task)
            right = median_time([server.prove("check", source=text) for _ in range(RUNS)])
            for mutant in mutants(text):
                answer = server.call("check", source=mutant)
                if not is_proved(answer):
                    ratios.append(answer.seconds / right.seconds)
                    lengths += map(len, re.split(r"\n(?=\S)", answer.out))
    slowest = statistics.quantiles(ratios, n=10)[-1]
    bench.figure(
        "a wrong program / the right one, median", statistics.median(ratios), "x", at_most=3,
        detail=f"{len(ratios)} mutants; nine in ten within {slowest:.1f} x",
    )
    bench.figure(
        "characters of a compact diagnostic, median", statistics.median(lengths), at_most=299,
        detail=f"{len(lengths)} diagnostics",
    )


def run(bench: Bench) -> None:
    recheck(bench)
    wrong_programs(bench)
