"""Against npm's semver."""

import json
import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from harness import REFUSED, Arguments, CompareError, Comparison, Oracle

# Where scripts/setup puts it.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PACKAGE = CACHE / "b17c/semver/node_modules/semver"

# Calls one function on each row of arguments. A row is refused if one of its versions is: asked
# about a range, the package would only answer that nothing matches.
SCRIPT = """
const semver = require(process.argv[1]);
const rows = JSON.parse(require("fs").readFileSync(0, "utf8"));
const takes = (text) => text.split(" ").every((v) => !v || semver.valid(v.replace(/^[<=>]+/, "")));
const answer = (row) =>
  row.flat().every(takes) ? [semver[process.argv[2]](...row, { includePrerelease: true })] : [];
console.log(JSON.stringify(rows.map(answer)));
"""

MAX_SAFE_INTEGER = 2**53 - 1
WORDS = ["alpha", "alpha1", "beta", "rc", "RC", "a", "-", "-1", "0a", "1e3", "x-y", "Z"]
OPERATORS = {"<": "Below", "<=": "AtMost", ">": "Above", ">=": "AtLeast", "=": "Exactly"}
# The example in section 11 of the standard.
CHAIN = [f"1.0.0{pre}" for pre in ["-alpha", "-alpha.1", "-alpha.beta", "-beta.2", "-beta.11", ""]]
PAIRS = [(a, b) for a in CHAIN for b in CHAIN] + [(f"1.0.0-{2**53}", f"1.0.0-{2**53 + 1}")]


def draw_number(random: Random) -> str:
    kinds = [random.randrange(3), random.choice([9, 10, 11, 100]), random.getrandbits(53)]
    return str(random.choices([*kinds, random.getrandbits(64)], weights=[900, 80, 19, 1])[0])


def draw_core(random: Random) -> str:
    return ".".join(draw_number(random) for _ in range(3))


def draw_parts(random: Random, mark: str, most: int) -> str:
    count = random.randint(0, most)
    parts = [random.choice([draw_number(random), random.choice(WORDS)]) for _ in range(count)]
    return mark + ".".join(parts) if parts else ""


def draw_versions(random: Random, count: int) -> list[str]:
    """Most share their numbers or more with an earlier one, so that the later fields decide."""
    versions: list[str] = []
    for _ in range(count):
        start = draw_core(random)
        if versions and random.random() < 0.7:
            start = re.split(random.choice(["[-+]", "[+]"]), random.choice(versions))[0]
        start += draw_parts(random, "." if "-" in start else "-", 2)
        versions.append(start + draw_parts(random, "+", 2))
    return versions


def draw_pair(random: Random) -> Arguments:
    return tuple(draw_versions(random, 2))


def draw_choice(random: Random, candidates: int) -> tuple[list[str], str]:
    """Candidates, and a range whose bounds lie among them."""
    versions = draw_versions(random, candidates + random.randrange(4))
    random.shuffle(versions)
    clauses = [random.choice(list(OPERATORS)) + bound for bound in versions[candidates:]]
    return versions[:candidates], " ".join(clauses)


def draw_candidate(random: Random) -> Arguments:
    (version,), clauses = draw_choice(random, 1)
    return version, clauses


def npm(function: str) -> Oracle:
    def ask(inputs: Sequence[Arguments]) -> list[object]:
        if not PACKAGE.is_dir():
            raise CompareError(f"{PACKAGE} is missing; run `scripts/setup test`")
        command = ["node", "-e", SCRIPT, str(PACKAGE), function]
        try:
            done = subprocess.run(command, input=json.dumps(inputs), capture_output=True, text=True)
        except OSError as error:
            raise CompareError(f"can't run node: {error.strerror}") from error
        if done.returncode != 0:
            raise CompareError(f"node failed:\n{done.stderr}")
        return [answer[0] if answer else REFUSED for answer in json.loads(done.stdout)]

    return ask


def too_large(arguments: Arguments, ours: object, theirs: object) -> str | None:
    """Whether npm refused a large number, or had two that are the same once they are rounded."""
    numbers = {int(digits) for digits in re.findall(r"\d+", repr(arguments))}
    refused = theirs is REFUSED and max(numbers) > MAX_SAFE_INTEGER
    rounded = len({float(number) for number in numbers}) < len(numbers)
    return "Number past 2^53" if refused or rounded else None


def comparisons(library: ModuleType) -> list[Comparison]:
    def version(text: str) -> Any:
        rest, _, build = text.partition("+")
        core, _, pre = rest.partition("-")
        identifiers = [
            library.Numeric(int(part)) if part.isdigit() else library.Alphanumeric(part.encode())
            for part in pre.split(".")
            if part
        ]
        metadata = [part.encode() for part in build.split(".") if part]
        return library.Version(*map(int, core.split(".")), identifiers, metadata)

    def constraint(text: str) -> list[Any]:
        return [
            library.Clause(getattr(library, OPERATORS[operator])(), version(bound))
            for operator, bound in re.findall(r"([<=>]+)(\S+)", text)
        ]

    def compare(a: str, b: str) -> int:
        orderings = [library.Less(), library.Equal(), library.Greater()]
        return orderings.index(library.version_compare(version(a), version(b))) - 1

    def select(texts: list[str], clauses: str) -> str | None:
        candidates = [version(text) for text in texts]
        chosen = library.constraint_select(constraint(clauses), candidates)
        return None if chosen is None else texts[candidates.index(chosen)]

    return [
        Comparison("version.compare", draw_pair, compare, npm("compare"), PAIRS, too_large),
        Comparison(
            "version.lt",
            draw_pair,
            lambda a, b: library.version_lt(version(a), version(b)),
            npm("lt"),
            PAIRS,
            too_large,
        ),
        Comparison(
            "version.eq",
            draw_pair,
            lambda a, b: library.version_eq(version(a), version(b)),
            npm("eq"),
            PAIRS,
            too_large,
        ),
        Comparison(
            "constraint.satisfies",
            draw_candidate,
            lambda text, clauses: library.constraint_satisfies(constraint(clauses), version(text)),
            npm("satisfies"),
            excuse=too_large,
        ),
        Comparison(
            "constraint.select",
            lambda random: draw_choice(random, random.randrange(8)),
            select,
            npm("maxSatisfying"),
            excuse=too_large,
        ),
    ]
