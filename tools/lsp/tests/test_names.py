"""Hover, navigation, completion and rename."""

from lsp_client import position_of, with_edits
from served import APP, OLD, UTIL, Served, module


class Names(Served):
    def test_hover_gives_types_contracts_and_english(self) -> None:
        self.client.open("app.babel")
        self.assertIn("p: util.Point", self.hover("app.babel", "p.x"))
        self.assertIn("x: i64", self.hover("app.babel", "p.$x"))
        card = self.hover("app.babel", "larger")
        self.assertIn("// The larger of two numbers.\npub fn larger(a: i64", card)
        self.assertIn("at least", card)
        self.assertNotIn("return a", card)

    def test_english_survives_errors_elsewhere(self) -> None:
        client = self.client
        client.open("app.babel")
        used = self.hover("app.babel", "larger")
        for old, new in [("(side, floor)", "(sid, floor)"), ("return 0;", "return ((")]:
            client.replace("app.babel", old, new)
            self.assertEqual(self.hover("app.babel", "larger"), used)
            self.assertIn("r is at least floor", self.hover("app.babel", "widest"))
            self.assertIn("r equals 0", self.hover("app.babel", "zero"))
        client.open("old.b17", OLD.replace("(return copy)", "(return"))
        self.assertIn("r equals n", self.hover("old.b17", "call $same"))

    def test_english_does_not_guess_the_effects_of_a_broken_body(self) -> None:
        items = """fn inferred() { print(x); }
fn bounded(n: i64) panics n > 0 cost 9 { print(x); }
fn stated() effects io { print(x); }"""
        self.client.open("test.babel", module(items))
        for name in ("inferred", "bounded"):
            self.assertIn("effects are unknown", self.hover("test.babel", name))
            self.assertNotIn("prints nothing", self.hover("test.babel", name))
        self.assertIn("never panics, may do input and output", self.hover("test.babel", "stated"))

    def test_a_contract_with_an_error_behind_it_has_no_english(self) -> None:
        client = self.client
        items = """ghost fn sorted(s: seq<int>) -> bool { true }
fn f(a: &[i64])
  requires sorted(a)
  requires len(a) > 100
{}"""
        for old, new in [("> 100", ">"), ("> 100", "> b"), ("int>) ->", "int> ->"), ("\n{}", "")]:
            client.open("test.babel", module(items))
            self.assertIn("f takes", self.hover("test.babel", "f(a"))
            client.replace("test.babel", old, new)
            self.assertNotIn("f takes", str(client.ask("hover", "test.babel", "f(a")), new)

    def test_the_core_library_is_shown_in_the_files_spelling(self) -> None:
        items = "fn f(a: &[i64]) -> option<u8> requires sorted(a) { return none; }"
        self.client.open("test.babel", module(items))
        self.assertIn("data option<", self.hover("test.babel", "option"))
        self.assertIn("ghost fn sorted(s: seq<int>)", self.hover("test.babel", "sorted"))

    def test_a_call_that_lacks_arguments_still_shows_its_callee(self) -> None:
        self.client.open("app.babel", APP.replace("(p.x, p.y)", "()"))
        self.assertIn("pub fn larger(a: i64", self.hover("app.babel", "larger()"))

    def test_a_qualifier_leads_to_its_module(self) -> None:
        self.client.open("app.babel")
        self.assertIn('module util purpose "Helpers."', self.hover("app.babel", "util.larger"))
        found = self.client.ask("definition", "app.babel", "util.Point")
        self.assertEqual(found["uri"], self.client.uri("util.babel"))

    def test_completion_follows_half_typed_code(self) -> None:
        text = module("""use std.math;
data Cell(row: u8);
data Both<T>(one: T, pair: (T, u8));
fn make() -> Cell { return Cell(1); }
fn f<E>(v: &mut vec<Both<Cell>>) -> (r: i64) {
  HERE
  return 0;
}
// NEXT""")
        cases: list[tuple[str, str, list[str]]] = [
            ("HERE", "let n = v[len(v) - 1].$", ["one", "pair"]),
            ("HERE", "if v[0].one.$ > 0 {}", ["row"]),
            ("HERE", "assert old(v)[0].pair.0.$", ["row"]),
            ("HERE", "let n = make().$;", ["row"]),
            ("HERE", "v.$", ["len", "push"]),
            ("HERE", "for each in v { let n = each.$ }", ["one", "pair"]),
            ("HERE", "for each in v { let n = each.$", ["one", "pair"]),
            ("HERE", "let n: $", ["v", "E"]),
            ("HERE", "let n = u8.$", ["min", "max"]),
            ("// NEXT", "fn g(c: Cell)\n  requires c.$", ["row"]),
            ("// NEXT", "use $ ", ["std", "util", "app"]),
            ("HERE", "// See v.$", []),
            ("HERE", 'panic("v.$', []),
        ]
        for old, new, first in cases:
            typed = text.replace(old, new.replace("$", "") + "\t")
            self.client.open("test.babel", typed.replace("HERE", ""))
            labels = self.labels("test.babel", new + "\t")
            self.assertEqual(labels[:len(first) or None], first, new)

    def test_definitions_and_references_cross_modules(self) -> None:
        client = self.client
        client.open("app.babel")
        for at, declared in [("larger", "larger("), ("p.$y", "y:"), ("use $util", "util")]:
            found = client.ask("definition", "app.babel", at)
            self.assertEqual(found["uri"], client.uri("util.babel"))
            self.assertEqual(found["range"]["start"], position_of(UTIL, UTIL.index(declared)))
        client.open("util.babel")
        found = client.ask("references", "util.babel", "larger(")
        files = [each["uri"].rpartition("/")[2] for each in found]
        self.assertEqual(files, ["util.babel", "app.babel", "app.babel"])
        context = {"includeDeclaration": False}
        self.assertEqual(len(client.ask("references", "util.babel", "a: i64", context=context)), 3)

    def test_the_standard_library_is_in_reach_and_not_renamed(self) -> None:
        self.client.open("test.babel", module("use std.math;\nconst A: i64 = math.min(1, 2);"))
        found = self.client.ask("definition", "test.babel", "min")
        self.assertTrue(found["uri"].endswith("/std/math.babel"))
        offers = self.client.ask("completion", "test.babel", "math.min")
        self.assertEqual([each["detail"] for each in offers if each["label"] == "A"], ["i64"])
        self.assertIn("math", self.labels("test.babel", "std.$"))
        refusal = self.client.ask("rename", "test.babel", "min", newName="least")
        self.assertIn("library", refusal["message"])

    def test_a_file_that_does_not_parse_is_still_understood(self) -> None:
        client = self.client
        client.open("app.babel")
        client.replace("app.babel", "return util.larger(side, floor);", "return side + p.")
        self.assertIn("E-PARSE-001", self.codes("app.babel"))
        self.assertEqual(self.labels("app.babel", "+ p.$"), ["x", "y", "widest"])
        self.assertIn("side: i64", self.hover("app.babel", "side +"))
        client.replace("app.babel", "+ p.", "+ util.")
        self.assertEqual(sorted(self.labels("app.babel", "+ util.$")), ["Point", "larger"])
        self.assertEqual(self.labels("app.babel", "side +")[0], "side")
        self.assertNotIn("side", self.labels("app.babel", "return $0"))

        client.replace("app.babel", "return 0;\n}", "if (((")
        self.assertIn("fn widest(", self.hover("app.babel", "widest"))
        found = client.ask("definition", "app.babel", "larger")
        self.assertEqual(found["uri"], client.uri("util.babel"))
        symbols = client.ask("documentSymbol", "app.babel")
        self.assertEqual([each["name"] for each in symbols], ["widest", "zero"])

    def test_s_expressions_are_understood_too(self) -> None:
        client = self.client
        client.open("old.b17", OLD)
        edits = client.ask("rename", "old.b17", "call $same", newName="kept")["changes"]
        self.assertEqual(with_edits(OLD, edits[client.uri("old.b17")]), OLD.replace("same", "kept"))
        laid_out = with_edits(OLD, client.ask("formatting", "old.b17"))
        client.open("wide.b17", OLD.replace("(returns", "\n    (returns"))
        self.assertIn("\n  (returns", self.hover("wide.b17", "same"))
        self.assertIn("(def same", laid_out)
        client.replace("old.b17", "(return copy)", "(return (+ c")
        self.assertIn("(spec same", self.hover("old.b17", "call $same"))
        self.assertLessEqual({"n", "copy", "again"}, set(self.labels("old.b17", "(+ c$")))

    def test_s_expressions_that_break_off_keep_their_earlier_items(self) -> None:
        self.client.open("old.b17", OLD.rstrip()[:-1] + "\n  (def stray (body (")
        self.assertIn("m: i64", self.hover("old.b17", "return $m"))

    def test_rename_crosses_modules(self) -> None:
        client = self.client
        client.open("app.babel")
        for at, old, new in [("Point", "Point", "Spot"), ("larger(", "larger(", "most(")]:
            changes = client.ask("rename", "app.babel", at, newName=new.strip("("))["changes"]
            for name, text in [("app.babel", APP), ("util.babel", UTIL)]:
                edits = changes[client.uri(name)]
                self.assertEqual(with_edits(text, edits), text.replace(old, new))

    def test_rename_sees_a_file_that_changed_on_disk(self) -> None:
        client = self.client
        client.open("util.babel")
        client.ask("references", "util.babel", "larger(")
        text = "// A new line.\n" + APP
        (self.folder / "app.babel").write_text(text)
        changes = client.ask("rename", "util.babel", "larger(", newName="most")["changes"]
        renamed = with_edits(text, changes[client.uri("app.babel")])
        self.assertEqual(renamed, text.replace("larger", "most"))

    def test_another_modules_error_stops_only_a_rename_that_could_reach_it(self) -> None:
        client = self.client
        client.open("util.babel")
        client.open("app.babel", APP + "fn")
        self.assertIn("changes", client.ask("rename", "util.babel", "a: i64", newName="first"))
        refusal = client.ask("rename", "util.babel", "larger(", newName="most")
        self.assertIn("mend this first", refusal["message"])

    def test_rename_sees_through_sugar(self) -> None:
        text = module("""data Shape<Elem> { Dot, Box(wide: Elem) }
fn grow(shape: Shape<u8>, bytes: &[u8]) -> i64
  requires forall item in bytes :: 0 <= item < 9, shape is Box ==> shape.wide > 0
{
  var total = 0;
  match shape { Dot => total += 1, Box(inner) => total = inner as i64 }
  return total.half();
}
fn half(n: i64) -> i64 { return n / 2; }""")
        self.client.open("test.babel", text)
        for old in "Shape Elem Dot Box wide shape item total inner half".split():
            answer = self.client.ask("rename", "test.babel", old, newName=old + "2")
            self.assertIn("changes", answer, old)
            edits = answer["changes"][self.client.uri("test.babel")]
            self.assertEqual(with_edits(text, edits), text.replace(old, old + "2"))

    def test_rename_refuses_a_clash_or_a_capture(self) -> None:
        items = """const LIMIT: i64 = 9;
fn f(n: i64) -> i64 { let low = 1; return LIMIT - low; }
fn g() {}"""
        self.client.open("test.babel", module(items))
        for at, name in [("g()", "f"), ("low", "LIMIT"), ("low", "while"), ("low", "a b")]:
            refusal = self.client.ask("rename", "test.babel", at, newName=name)
            self.assertEqual(refusal.get("code"), -32803, name)
