"""The 20 tasks in B17-2 against their Dafny twins: tokens, and the time to prove them."""

import json
import os
import re
from pathlib import Path

from harness import B17C, BASELINES, ROOT, Bench, geometric_mean, program
from verify import TASKS as FROZEN_TASKS
from verify import cold, dafny

TASKS = sorted((ROOT / "suite/b17-2/accept").glob("*.babel"))
# Where `scripts/setup bench` puts npm's gpt-tokenizer.
TOKENIZER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "b17c/tokenizer"
COUNT_TOKENS = """
const {encode} = require(process.argv[1] + "/node_modules/gpt-tokenizer/cjs/encoding/o200k_base");
const texts = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(texts.reduce((total, text) => total + encode(text).length, 0));
"""
STRING = r'"(?:[^"\\]|\\.)*"'
HEADERS = {
    ".babel": rf"\Amodule \w+(?:\s+\w+ {STRING})+;",
    ".b17": rf"\A\(module \w+\s+\(header(?:\s+\(\w+ {STRING}\))+\)",
    ".dfy": r"\A",
}


def code_of(path: Path) -> str:
    """As it is laid out, without its header and comments."""
    text = re.sub(r"(?m)^[ \t]*//.*\n|[ \t]*//.*", "", path.read_text())
    return re.sub(HEADERS[path.suffix], "", text).strip()


def tokens_in(bench: Bench, texts: list[str]) -> int:
    sent = json.dumps(texts)
    return int(bench.once([program("node"), "-e", COUNT_TOKENS, TOKENIZER], stdin=sent).out)


def tokens(bench: Bench, paths: list[Path]) -> int:
    return tokens_in(bench, [code_of(path) for path in paths])


def run(bench: Bench) -> None:
    rival = tokens(bench, [BASELINES / f"{task.stem}.dfy" for task in TASKS])
    bench.ratio("o200k tokens, B17-2 / Dafny", tokens(bench, TASKS), rival, at_most=0.9)
    bench.ratio("o200k tokens, S-expressions / Dafny", tokens(bench, FROZEN_TASKS), rival)
    manual = bench.once([B17C, "manual", "--subset", "2"]).out
    bench.figure("o200k tokens of B17-2's manual", tokens_in(bench, [manual]), at_most=6000)

    ratios = {task: dafny(bench, task).seconds / cold(bench, task).seconds for task in TASKS}
    mean = geometric_mean(ratios.values())
    bench.figure(f"Dafny / cold verify, geometric mean of {len(TASKS)}", mean, "x", at_least=40)
    worst = min(TASKS, key=ratios.__getitem__)
    bench.figure(f"Dafny / cold verify, the least: {worst.stem}", ratios[worst], "x")
