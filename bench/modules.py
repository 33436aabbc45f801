"""How `check` and `verify` of a project grow with a chain of modules."""

from pathlib import Path

from harness import B17C, Bench, Command

SIZES = (20, 200)


def link(number: int) -> str:
    """Its def calls the one before, and has a loop that needs the solver."""
    call = f"(let ((before i64)) (call count{number - 1} a))" if number > 0 else ""
    return f"""(module m{number}
      (header (purpose "A benchmark.") (invariants "None.") (failures "None."))
      (spec count{number} (params (a (ref (slice i64)))) (returns (r i64))
        (ensures (<= 0 r) (<= r (len a))
          (=> (== r 0) (forall ((k int))
            (=> (and (<= 0 k) (< k (len a))) (<= (idx a k) {number})))))
        (effects))
      (def count{number} (body
        {call}
        (let-mut n i64 0)
        (let-mut i i64 0)
        (while (< i (len a))
          (invariant (and (<= 0 n) (and (<= n i) (<= i (len a)))))
          (invariant (=> (== n 0) (forall ((k int))
            (=> (and (<= 0 k) (< k i)) (<= (idx a k) {number})))))
          (decreases (- (len a) i))
          (if (> (idx a i) {number}) (set n (+ n 1)) (block))
          (set i (+ i 1)))
        (return n))))"""


def chain(bench: Bench, length: int) -> Path:
    entries = []
    for number in range(length):
        bench.write(f"chain-{length}/m{number}.b17", link(number))
        uses = f"m{number - 1}" if number > 0 else ""
        entries.append(f"  - {{name: m{number}, uses: [{uses}]}}\n")
    return bench.write(f"chain-{length}/b17.yaml", "modules:\n" + "".join(entries)).parent


def run(bench: Bench) -> None:
    few, many = (chain(bench, length) for length in SIZES)
    for words in (["check"], ["verify", "--no-cache"]):
        commands: list[Command] = [[B17C, *words, project] for project in (many, few)]
        label = f"`{' '.join(words)}` of {SIZES[1]} modules / {SIZES[0]}"
        times = [bench.time(command, runs=3) for command in commands]
        bench.ratio(f"{label}, time", times[0], times[1], at_most=12)
        peaks = [bench.peak_megabytes(command) for command in commands]
        bench.ratio(f"{label}, memory (MB)", peaks[0], peaks[1], at_most=12)
