"""Each of suite/repositories: a cold proof, against the re-check after an edit to one def."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from harness import B17C, ROOT, Bench, BenchError, Timing

RUNS = 3


def api(repository: Path) -> list[tuple[str, str]]:
    """The file and the name of each spec that the task poses."""
    return [
        (file.name, name)
        for file in sorted((repository / "task").glob("*.babel"))
        for name in re.findall(r"^pub spec (\w+)", file.read_text(), re.MULTILINE)
    ]


def body_start(text: str, name: str) -> int:
    """Where a def's statements begin. Its `ensures` may hold braces, so count from its end."""
    item = re.search(rf"^def {name}\b.*?\}}$(?!\n+[ {{])", text, re.MULTILINE | re.DOTALL)
    if item is None:
        raise BenchError(f"there is no `def {name}` to edit")
    depth = 0
    for at in reversed(range(item.start(), item.end())):
        depth += {"}": 1, "{": -1}.get(text[at], 0)
        if depth == 0:
            return at + 1
    raise BenchError(f"the braces of `def {name}` don't match")


def edits(text: str, name: str) -> Iterator[str]:
    """The module with a new first statement in the def, so that it is proved again."""
    at = body_start(text, name)
    for number in range(RUNS):
        yield f"{text[:at]} let edit = {number};{text[at:]}"


def total(verified: Timing, what: str) -> int:
    """Adds up one of the counts in `verify`'s line for each module."""
    return sum(map(int, re.findall(rf"(\d+) {what},", verified.out)))


def recheck(bench: Bench, project: Path, file: Path, name: str) -> Timing:
    original = file.read_text()
    versions = edits(original, name)
    timing = bench.time(
        [B17C, "verify", project], runs=RUNS, before=lambda: file.write_text(next(versions))
    )
    file.write_text(original)
    if total(timing, "from the cache") == total(timing, "goals"):
        raise BenchError(f"nothing was proved again after the edit to `def {name}`")
    return timing


def measure(bench: Bench, repository: Path) -> None:
    project = bench.folder / repository.name
    shutil.copytree(repository / "solution", project, ignore=shutil.ignore_patterns(".b17c"))

    def empty_cache() -> None:
        for cache in list(bench.folder.rglob(".b17c")):
            shutil.rmtree(cache)

    cold = bench.time([B17C, "verify", project], runs=RUNS, before=empty_cache)
    detail = f"{total(cold, 'goals'):,} goals, {cold.cpu_seconds:.2f} s of CPU"
    bench.figure(f"{repository.name}: cold proof", cold.seconds, "s", detail=detail)

    timings = {
        f"{Path(file).stem}.{name}": recheck(bench, project, project / file, name)
        for file, name in api(repository)
    }
    ranked = sorted(timings, key=lambda name: timings[name].seconds)
    median, worst = ranked[len(ranked) // 2], ranked[-1]
    bench.ratio(f"  cold / re-check, median of {len(ranked)}", cold, timings[median], at_least=10)
    bench.ratio(f"  cold / re-check, worst: {worst}", cold, timings[worst], at_least=10)


def run(bench: Bench) -> None:
    for task in sorted((ROOT / "suite/repositories").glob("*/task")):
        measure(bench, task.parent)
