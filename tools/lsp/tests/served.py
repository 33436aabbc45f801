"""A running server in a folder of its own, and the programs that the tests share."""

import os
import tempfile
import unittest
from pathlib import Path

from lsp_client import Client

B17C = Path(os.environ["B17C"])

UTIL = """module util purpose "Helpers.";

pub data Point(x: i64, y: i64);

// The larger of two numbers.
pub fn larger(a: i64, b: i64) -> (r: i64)
  ensures r >= a, r >= b
  cost 5
{
  if a > b { return a; }
  return b;
}
"""

APP = """module app purpose "Uses the helpers.";

use util;

fn widest(p: util.Point, floor: i64) -> (r: i64)
  ensures r >= floor
{
  let side = util.larger(p.x, p.y);
  return util.larger(side, floor);
}

fn zero() -> (r: i64)
  ensures r == 0
{
  return 0;
}
"""

OLD = """(module old (header (purpose "A test.") (invariants "None.") (failures "None."))
  (spec same (params (n i64)) (returns (r i64)) (ensures (== r n)) (effects))
  (def same (body (let copy i64 n) (return copy)))
  (spec again (params (n i64)) (returns (r i64)) (ensures (<= r n)) (effects))
  (def again (body (let ((m i64)) (call same n)) (return m))))
"""


def module(items: str) -> str:
    return f'module test purpose "A test.";\n{items}\n'


def write_project(folder: Path) -> None:
    (folder / "b17.yaml").write_text("version: 2\nmodules: [{name: util}, {name: app}]\n")
    (folder / "util.babel").write_text(UTIL)
    (folder / "app.babel").write_text(APP)


class InFolder(unittest.TestCase):
    def setUp(self) -> None:
        # Its name needs percent-encoding.
        temporary = tempfile.TemporaryDirectory(prefix="b17 é%41 ")
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        write_project(self.folder)


class Served(InFolder):
    def setUp(self) -> None:
        super().setUp()
        self.client = Client(B17C, self.folder, "--stdio", "-j", "1")
        self.client.start()

    def tearDown(self) -> None:
        self.assertEqual(self.client.finish(), 0)

    def codes(self, name: str) -> list[str]:
        return [each.get("code", "") for each in self.client.diagnostics(name)]

    def hover(self, name: str, at: str) -> str:
        return str(self.client.ask("hover", name, at)["contents"]["value"])

    def labels(self, name: str, at: str) -> list[str]:
        return [each["label"] for each in self.client.ask("completion", name, at)]
