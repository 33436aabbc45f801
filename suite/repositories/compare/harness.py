"""Builds a solution as a library, and compares its answers with another implementation's.

A repository NAME has a module `with_NAME` in this folder, with a one-line docstring and a function
`comparisons(library: ModuleType) -> list[Comparison]`.
"""

import enum
import importlib.util
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

REPOSITORIES = Path(__file__).resolve().parent.parent

Arguments = tuple[Any, ...]
Oracle = Callable[[Sequence[Arguments]], Sequence[object]]


class Refusal(enum.Enum):
    REFUSED = "refused"

    def __repr__(self) -> str:
        return self.value


# The answer of a side that does not take the input.
REFUSED = Refusal.REFUSED


class CompareError(Exception):
    """The comparison could not be made, so it says nothing of the solution."""


@dataclass(frozen=True)
class Comparison:
    """One function of the API against the other side. A function may have several."""

    function: str  # as MODULE.SPEC
    draw: Callable[[Random], Arguments]
    ours: Callable[..., object]
    theirs: Oracle  # called once, with all the inputs, so that it may start a program
    edges: Sequence[Arguments] = ()  # always tried
    # From the arguments, our answer and theirs: the README's name for a difference that stands.
    excuse: Callable[[Arguments, Any, Any], str | None] = lambda arguments, ours, theirs: None


@dataclass
class Outcome:
    inputs: int
    refused: int = 0  # by both sides
    excused: Counter[str] = field(default_factory=Counter)
    differences: list[str] = field(default_factory=list)


def each(function: Callable[..., object]) -> Oracle:
    """The oracle that asks a plain function about each input."""
    return lambda inputs: [function(*arguments) for arguments in inputs]


def build(b17c: Path, name: str, folder: Path) -> ModuleType:
    """Builds a repository's solution in an empty folder, and loads it."""
    command = [str(b17c), "build", "--library", str(folder), str(REPOSITORIES / name / "solution")]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    except OSError as error:
        raise CompareError(f"can't run {b17c}: {error.strerror}") from error
    if done.returncode != 0:
        raise CompareError(f"the solution of {name} does not build:\n{done.stdout}{done.stderr}")
    (binding,) = folder.glob("*.py")
    spec = importlib.util.spec_from_file_location(f"{name}_solution", binding)
    assert spec is not None and spec.loader is not None
    library = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(library)
    return library


def api(name: str) -> set[str]:
    """The functions that a repository's task poses, as MODULE.SPEC."""
    return {
        f"{file.stem}.{spec}"
        for file in (REPOSITORIES / name / "task").glob("*.babel")
        for spec in re.findall(r"^pub spec (\w+)", file.read_text(), re.MULTILINE)
    }


def _our_answer(library: ModuleType, comparison: Comparison, arguments: Arguments) -> object:
    try:
        answer = comparison.ours(*arguments)
    except (library.RequiresError, library.ArgumentError):
        return REFUSED
    except library.LibraryError as error:
        return error
    return bytes(answer) if isinstance(answer, memoryview) else answer


def compare(library: ModuleType, comparison: Comparison, count: int, random: Random) -> Outcome:
    """Tries the edge cases, and then `count` inputs that it draws."""
    inputs = [*comparison.edges, *(comparison.draw(random) for _ in range(count))]
    answers = comparison.theirs(inputs)
    if len(answers) != len(inputs):
        raise CompareError(f"{comparison.function}: {len(answers)} answers to {len(inputs)} inputs")
    outcome = Outcome(len(inputs))
    for arguments, theirs in zip(inputs, answers):
        ours = _our_answer(library, comparison, arguments)
        crashed = isinstance(ours, Exception)
        if ours == theirs:
            outcome.refused += ours is REFUSED
        elif not crashed and (excuse := comparison.excuse(arguments, ours, theirs)):
            outcome.excused[excuse] += 1
        else:
            outcome.differences.append(f"{arguments!r}: ours is {ours!r}, theirs {theirs!r}")
    return outcome
