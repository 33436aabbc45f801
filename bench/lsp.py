"""How soon `b17c lsp` answers a keystroke in a project of 2,000 lines, and its memory."""

import statistics
import time

from harness import B17C, Bench, BenchError
from lsp_client import Client

MODULES = 10
FUNCTIONS = 12  # in each module
KEYSTROKES = 15
EDITS = 1000


def function(module: int, number: int) -> str:
    """Each has its own threshold, since equal queries would be solved only once."""
    limit = module * FUNCTIONS + number
    first = f"m{module - 1}.above{number}(a)" if module > 0 else "0"
    return f"""
// Counts the entries above {limit}.
pub fn above{number}(a: &[i64]) -> (r: i64)
  ensures 0 <= r <= len(a)
  ensures r == 0 ==> forall k in 0..len(a) :: a[k] <= {limit}
{{
  let earlier = {first};
  assert earlier <= len(a) + {limit};
  var n = 0;
  for i in 0..len(a)
    invariant 0 <= n <= i
    invariant n == 0 ==> forall k in 0..i :: a[k] <= {limit}
  {{
    if a[i] > {limit} {{ n += 1; }}
  }}
  return n;
}}
"""


def write_project(bench: Bench) -> int:
    """Each module uses the one before. Gives the number of lines."""
    lines = 0
    for module in range(MODULES):
        text = f'module m{module} purpose "A benchmark.";\n'
        text += f"use m{module - 1};\n" if module > 0 else ""
        text += "".join(function(module, number) for number in range(FUNCTIONS))
        bench.write(f"m{module}.babel", text)
        lines += text.count("\n")
    entries = "".join(f"  - name: m{module}\n" for module in range(MODULES))
    bench.write("b17.yaml", "version: 2\nmodules:\n" + entries)
    return lines


class Typist:
    """Edits one function of the last module, each time to a text that no cache has seen."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self.file = f"m{MODULES - 1}.babel"
        self.item = f"above{FUNCTIONS - 1}"
        self.slack = MODULES * FUNCTIONS - 1
        client.open(self.file)
        if set(client.verdicts(self.file).values()) != {"proved"}:
            raise BenchError("the server did not prove the project")

    def edit(self) -> None:
        self.client.replace(self.file, f"+ {self.slack};", f"+ {self.slack + 1};")
        self.slack += 1

    def milliseconds_to_error(self) -> float:
        start = time.perf_counter()
        self.client.replace(self.file, f"+ {self.slack};", f"+ x{self.slack};")
        errors = self.client.diagnostics(self.file)
        taken = time.perf_counter() - start
        if not errors:
            raise BenchError("the server missed an error")
        self.client.replace(self.file, f"+ x{self.slack};", f"+ {self.slack};")
        self.client.diagnostics(self.file)
        return taken * 1000

    def milliseconds_to_verdict(self) -> float:
        start = time.perf_counter()
        self.edit()
        self.client.until(lambda: "proving" not in self.client.lenses(self.file)[self.item])
        taken = time.perf_counter() - start
        if self.client.verdicts(self.file)[self.item] != "proved":
            raise BenchError("the server did not prove the edited item")
        return taken * 1000

    def megabytes_after(self, edits: int) -> float:
        for number in range(edits):
            self.edit()
            self.client.diagnostics(self.file)
            self.client.ask("hover", self.file, self.item)
            if number % 50 == 0:
                self.client.verdicts(self.file)
        return self.client.resident_megabytes()


def run(bench: Bench) -> None:
    bench.note(f"{write_project(bench):,} lines in {MODULES} modules")
    cold = bench.time([B17C, "verify", "--no-cache", "."], runs=3).seconds * 1000
    check = bench.time([B17C, "check", f"m{MODULES - 1}.babel"]).seconds * 1000

    client = Client(B17C, bench.folder)
    client.start()
    typist = Typist(client)
    error = statistics.median(typist.milliseconds_to_error() for _ in range(KEYSTROKES))
    bench.ratio("keystroke to tier 0 errors / `check` (ms)", error, check, at_most=2)
    verdict = statistics.median(typist.milliseconds_to_verdict() for _ in range(KEYSTROKES))
    bench.ratio("keystroke to the item's verdict / cold proof (ms)", verdict, cold, at_most=0.1)
    before = typist.megabytes_after(EDITS // 20)
    after = typist.megabytes_after(EDITS)
    bench.ratio(f"memory after {EDITS:,} edits / before (MB)", after, before, at_most=1.1)

    client.send_bytes(b'{"jsonrpc": "2.0", "id": 1, "method"')
    is_refused = client.response()["error"]["code"] == -32700
    goes_on = "contents" in client.ask("hover", typist.file, typist.item)
    if not (is_refused and goes_on and client.finish() == 0):
        raise BenchError("the server did not refuse a malformed message and go on")
    bench.note("a malformed message got an error, and the server went on")
