"""A module of over 1,000 goals: cold against cached, and one job against two."""

import re
import shutil

from agent import TASKS, WARM_UP, forms, task_text
from harness import B17C, Bench

COPIES = 3


def repeated_tasks(copies: int) -> str:
    """The 20 tasks several times over, each copy with a `requires` that no other has."""
    items = []
    for number, task in enumerate(TASKS * copies):
        text = task_text(task)
        own = [text[start:end] for start, end in forms(text, "spec|def|ghost-fn|lemma")]
        names = "|".join({item.split()[1] for item in own})
        for item in own:
            item = re.sub(rf"(?<![\w-])({names})(?![\w-])", rf"\1_{number}", item)
            items.append(made_unique(item, number) if item.startswith("(spec") else item)
    return WARM_UP[: WARM_UP.index("(lemma")] + "\n".join(items) + ")"


def made_unique(spec: str, number: int) -> str:
    """Equal queries would be solved only once, and make the cold run look cheap."""
    clause = f"(exists ((other int)) (> other {number}))"
    if "(requires" in spec:
        return spec.replace("(requires", f"(requires {clause}", 1)
    return spec.replace("(ensures", f"(requires {clause}) (ensures", 1)


def run(bench: Bench) -> None:
    verify = [str(B17C), "verify", str(bench.write("large.b17", repeated_tasks(COPIES)))]

    def empty_cache() -> None:
        shutil.rmtree(bench.folder / ".b17c", ignore_errors=True)

    cold = bench.time(verify, runs=3, before=empty_cache)
    cached = bench.time(verify)
    bench.note(cold.out.split(": ")[-1].strip())
    bench.ratio("cold / fully cached", cold, cached, at_least=20)
    if bench.jobs > 1:
        one, two = (bench.time([*verify, "--no-cache", "-j", jobs], runs=3) for jobs in "12")
        bench.ratio("one job / two jobs", one, two, at_least=1.7)
