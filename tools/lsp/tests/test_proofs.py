"""Verdicts, lenses and repairs."""

import subprocess

from lsp_client import with_edits
from served import B17C, OLD, UTIL, Served, module

# True, and beyond the solver at any effort.
HARD = """lemma cubes(x: int, y: int, z: int)
  requires x > 0, y > 0, z > 0
  ensures x * x * x + y * y * y != z * z * z
{}
"""


class Proofs(Served):
    def test_a_wrong_edit_is_refuted_and_its_verdict_goes_with_it(self) -> None:
        client = self.client
        client.open("util.babel")
        self.assertEqual(client.verdicts("util.babel")["larger"], "proved")
        client.replace("util.babel", "a > b", "a < b")
        self.assertNotRegex(client.lenses("util.babel")["larger"], "^proved")
        self.assertEqual(client.verdicts("util.babel")["larger"], "refuted")
        self.assertEqual(set(self.codes("util.babel")), {"E-PROOF-POST"})
        self.assertRegex(self.hover("util.babel", "larger("), "^```text\ncounterexample: a = ")
        self.assertIn("claims cost 5", client.lenses("util.babel")["larger"])
        client.replace("util.babel", "a < b", "a >= b")
        self.assertEqual(self.codes("util.babel"), [])

    def test_an_unsaved_module_counts_against_its_users(self) -> None:
        client = self.client
        client.open("app.babel")
        self.assertEqual(client.verdicts("app.babel"), {"widest": "proved", "zero": "proved"})
        client.open("util.babel")
        client.replace("util.babel", "return b", "return 0")
        resting = {"widest": "unproved: it rests on util.larger", "zero": "proved"}
        self.assertEqual(client.verdicts("app.babel"), resting)
        client.replace("app.babel", "return 0", "return 1 - 1")
        self.assertEqual(client.verdicts("app.babel"), resting)
        client.replace("util.babel", "fn larger", "fn bigger")
        self.assertIn("unchecked", client.lenses("app.babel")["zero"])
        self.assertIn("E-USES", self.codes("app.babel"))
        client.notify("textDocument/didClose", {"textDocument": {"uri": client.uri("util.babel")}})
        self.assertEqual(client.verdicts("app.babel")["widest"], "proved")

    def test_what_rests_on_a_promise_is_not_plainly_proved(self) -> None:
        items = """spec promised() -> (r: i64) ensures r > 0;
extern spec given() -> (r: i64) ensures r > 0;
fn first() -> (r: i64) ensures r > 0 { return promised(); }
fn second() -> (r: i64) ensures r > 0 { return given(); }"""
        self.client.open("test.babel", module(items))
        verdicts = self.client.verdicts("test.babel")
        self.assertEqual(verdicts["promised"], "unproved: it has no def")
        self.assertEqual(verdicts["first"], "unproved: it rests on promised")
        self.assertEqual(verdicts["second"], "proved, assuming given")
        self.assertEqual(verdicts["given"], "assumed")

    def test_the_edited_item_is_first_and_saving_tries_harder(self) -> None:
        client = self.client
        items = "fn a() -> i64 ensures result == 1 { return 2; }\n"
        items += "fn b() -> i64 ensures result == 3 { return 3; }\n"
        items += "opaque ghost fn one() -> int { 1 }\nlemma c() ensures one() == 1 {}"
        client.open("test.babel", module(items))
        client.replace("test.babel", "return 3", "return 4")
        while not client.diagnostics("test.babel"):
            client.receive()
        (first,) = client.diagnostics("test.babel")
        self.assertEqual(first["range"]["start"]["line"], 2)
        self.assertEqual(client.verdicts("test.babel")["c"], "unproved at quick effort")
        client.save("test.babel")
        client.until(lambda: client.verdicts("test.babel")["c"] == "unproved")

    def test_an_error_arrives_while_a_proof_runs(self) -> None:
        client = self.client
        client.open("test.babel", module(HARD))
        client.save("test.babel")
        self.assertRegex(client.lenses("test.babel")["cubes"], "^(proving|unproved at quick)")
        client.replace("test.babel", "x > 0", "w > 0")
        self.assertEqual(self.codes("test.babel"), ["E-TYPE-002"])

    def test_a_lens_follows_the_signature(self) -> None:
        sign = [str(B17C), "spec", "sign", ".", "larger", "reviewer"]
        subprocess.run(sign, cwd=self.folder, check=True, capture_output=True)
        self.client.open("util.babel")
        self.client.verdicts("util.babel")
        titles = {"Point": "nothing to prove", "larger": "proved · signed · cost 5"}
        self.assertEqual(self.client.lenses("util.babel"), titles)
        self.client.replace("util.babel", ", r >= b", "")
        self.assertIn("signature void", self.client.lenses("util.babel")["larger"])

    def test_a_data_type_is_signed_with_the_contracts_that_reach_it(self) -> None:
        text = module("pub data Id(n: u8);\npub fn same(id: Id) -> Id { return id; }")
        (self.folder / "test.babel").write_text(text)
        sign = [str(B17C), "spec", "sign", "test.babel", "same", "reviewer"]
        subprocess.run(sign, cwd=self.folder, check=True, capture_output=True)
        self.client.open("test.babel")
        title = self.client.lenses("test.babel")["Id"]
        self.assertEqual(title, "nothing to prove · signed with same")
        self.client.replace("test.babel", "u8", "u16")
        self.assertEqual(self.client.lenses("test.babel")["Id"], "nothing to prove")

    def test_a_failing_call_shows_its_counterexample(self) -> None:
        items = "fn f(n: i64) requires n > 0 {}\nfn g(m: i64) { f(m); }"
        self.client.open("test.babel", module(items))
        self.assertEqual(self.client.verdicts("test.babel")["g"], "refuted")
        self.assertIn("counterexample: m = ", self.hover("test.babel", "f(m)"))

    def test_what_only_the_project_knows_follows_an_edit(self) -> None:
        client = self.client
        for words in (["spec", "sign", ".", "larger", "reviewer"], ["lock"]):
            subprocess.run([B17C, *words], cwd=self.folder, check=True, capture_output=True)
        client.open("util.babel")
        client.open("app.babel")
        self.assertEqual(client.verdicts("app.babel")["widest"], "proved")
        client.replace("util.babel", ", r >= b", "")
        client.until(lambda: self.codes("util.babel") == self.codes("app.babel") == ["E-LOCK"])

    def test_a_lens_sees_a_module_that_changed_on_disk(self) -> None:
        self.client.open("app.babel")
        self.assertEqual(self.client.verdicts("app.babel")["widest"], "proved")
        (self.folder / "util.babel").write_text(UTIL.replace("return b", "return -1"))
        self.assertIn("rests on", self.client.verdicts("app.babel")["widest"])

    def repaired(self, name: str, at: str) -> str:
        (action,) = self.client.ask("codeAction", name, at)
        return with_edits(self.client.texts[name], action["edit"]["changes"][self.client.uri(name)])

    def test_a_slip_is_repaired(self) -> None:
        self.client.open("app.babel")
        right = self.client.texts["app.babel"]
        self.client.replace("app.babel", "(side,", "(sidee,")
        self.assertEqual(self.repaired("app.babel", "sidee"), right)
        self.client.replace("app.babel", "(sidee,", "(side,")
        self.client.replace("app.babel", "let side", "let mut side")
        self.assertEqual(self.repaired("app.babel", "mut"), right.replace("let", "var"))

    def test_a_proof_is_repaired(self) -> None:
        client = self.client
        loop = """(let-mut i i64 0)
    (while (< i n) (decreases (- n i)) (set i (+ i 1)))
    (return i)"""
        text = OLD.replace("(let copy i64 n) (return copy)", loop)
        text = text.replace("(ensures", "(requires (>= n 0)) (ensures")
        client.open("old.b17", text)
        client.until(lambda: client.ask("codeAction", "old.b17", "(return i)"))
        client.replace("old.b17", text, self.repaired("old.b17", "(return i)"))
        self.assertEqual(client.verdicts("old.b17"), {"same": "proved", "again": "proved"})
