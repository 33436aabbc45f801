// The types that B17-2 infers, and what it records about them.
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/kit/spelling.hpp"
#include "b17/testing.hpp"

namespace b17::checker {
namespace {

constexpr std::string_view kTypingPrelude = R"(module m purpose "p";
fn takes_u8(x: u8) {}
fn first<T: Copy>(v: &[T]) -> T requires len(v) > 0 { return v[0]; }
ghost fn count<T>(s: seq<T>, x: T) -> int { occurrences(s, x) }
data Point(x: i64, y: i64);
)";

Checked check_typed(std::string_view items) {
  return check_target(testing::default_pipeline(),
                      {.source = make_source("t.babel", fmt::format("{}{}", kTypingPrelude, items)),
                       .subset = Subset::Two});
}

ModulePtr load_typed(std::string_view items) {
  const Checked checked = check_typed(items);
  if (!checked.module) throw std::runtime_error(print(checked.diagnostics.front()));
  return checked.module;
}

std::string function_of(std::string_view body, std::string_view result = "") {
  return fmt::format("fn f(bytes: &[u8], b: u8, w: u32, big: u64, n: i64, c: bool) {} {{ {} }}",
                     result.empty() ? "" : fmt::format("-> {}", result), body);
}

std::string type_of_x(std::string_view body, std::string_view result = "") {
  const ModulePtr module = load_typed(function_of(body, result));
  for (const auto& variable : module->find("f")->variables) {
    if (variable->name == "x") return show(variable->type, Spelling::Infix);
  }
  return "no x";
}

// One member of each Meaning in `f` that has it, as `term: type`.
std::vector<std::string> recorded(std::string_view body, Type Meaning::* member) {
  const ModulePtr module = load_typed(function_of(body));
  std::vector<std::string> found;
  walk(module->find("f")->body, [&](Term term) {
    if (const Type type = module->meaning(term).*member) {
      found.push_back(fmt::format("{}: {}", show(term), print(type)));
    }
  });
  return found;
}

TEST(Inference, ALiteralTakesTheTypeThatItMeets) {
  EXPECT_EQ(type_of_x("let x = 3;"), "i64");
  EXPECT_EQ(type_of_x("let x = b + 1;"), "u8");
  EXPECT_EQ(type_of_x("let x = (1 << b) & w;"), "u32");
  EXPECT_EQ(type_of_x("let x = big & ~(2 * 3);"), "u64");
  EXPECT_EQ(type_of_x("let x = w ^ if c { 1 } else { 2 };"), "u32");
  EXPECT_EQ(type_of_x("let x = [0, b];"), "vec<u8>");
  EXPECT_EQ(type_of_x("let x = 0xffff_ffff_ffff_ffff;"), "u64");
}

TEST(Inference, AVariableLearnsFromLaterUses) {
  EXPECT_EQ(type_of_x("var x = []; x.push(b);"), "vec<u8>");
  EXPECT_EQ(type_of_x("var x = none; for i in 0..n { x = some(i); }"), "option<i64>");
  EXPECT_EQ(type_of_x("var x = 0; x ^= b as u32; return x;", "u32"), "u32");
  EXPECT_EQ(type_of_x("var x = 0; x ^= w;"), "u32");
  EXPECT_EQ(type_of_x("var x = 0; for e in bytes { x += e; } return x;", "i64"), "i64");
  EXPECT_EQ(type_of_x("var x = 0; for e in bytes { x += e; }"), "i64");
  EXPECT_EQ(type_of_x("var x = 0; while x < len(bytes) { x += 1; }"), "i64");
  EXPECT_EQ(type_of_x("var x = 0; while x < big { x += 1; }"), "u64");
  EXPECT_EQ(type_of_x("let x = 3; takes_u8(x);"), "u8");
  EXPECT_EQ(type_of_x("for x in 0..9 { takes_u8(x); }"), "u8");
  EXPECT_EQ(type_of_x("let x = [0; 256]; return x;", "vec<u32>"), "vec<u32>");
  EXPECT_EQ(type_of_x("var x = []; x.push(0); x.push(x[0] + b);"), "vec<i64>");
  EXPECT_EQ(type_of_x("var x = []; if len(x) > 0 && x[0].1 { return; } x.push((w, c));"),
            "vec<(u32, bool)>");
  EXPECT_EQ(
      type_of_x("var x = []; while c invariant x[0].y > 0 decreases n { x.push(Point(1, 2)); }"),
      "vec<Point>");
}

TEST(Inference, GhostCodeHasNoSayAtRunTime) {
  EXPECT_EQ(type_of_x("var x = [1]; assert x == bytes; assert x[0] & b == 0;"), "vec<i64>");
}

TEST(Inference, GhostVariablesHoldAllThatIsPutInThem) {
  EXPECT_EQ(type_of_x("ghost let x = 0;"), "int");
  EXPECT_EQ(type_of_x("ghost var x = b;"), "u8");
  EXPECT_EQ(type_of_x("ghost var x = b; x = x + 1;"), "int");
  EXPECT_EQ(type_of_x("ghost var x = []; x = x ++ [b];"), "seq<u8>");
  EXPECT_EQ(type_of_x("ghost var x = bytes; x = x ++ [0];"), "seq<u8>");
  EXPECT_EQ(type_of_x("ghost var x = []; x = x ++ [b]; x = x ++ [b + 1];"), "seq<int>");
  EXPECT_EQ(type_of_x("ghost var x = map{}; x = x[b := c]; assert x[b];"), "map<u8, bool>");
  EXPECT_EQ(type_of_x("assert forall x in bytes :: x & 1 == 0;"), "u8");
}

TEST(Inference, AnOperatorWorksAtItsWiderOperandsType) {
  EXPECT_THAT(recorded("let x: u64 = b + 1; let y = b * w;", &Meaning::converts_to),
              ::testing::ElementsAre("b + 1: u64", "b: u32"));
}

TEST(Inference, SequencesDecideATypeArgumentBeforeScalars) {
  const std::string body = "assert count(bytes, 0) == count(bytes ++ [7], b + 1);";
  EXPECT_THAT(recorded(body, &Meaning::type_arguments),
              ::testing::Each(::testing::EndsWith(": (tuple u8)")));
  EXPECT_THAT(recorded(body, &Meaning::converts_to), ::testing::ElementsAre("b + 1: u8"));
  EXPECT_EQ(type_of_x("let x = first(bytes); let y: i64 = first(bytes);"), "u8");
}

TEST(Inference, FoldsConstantsInAnyOrder) {
  const ModulePtr module = load_typed("const A: u32 = B * 2; const B: u16 = 1 << 7;");
  EXPECT_EQ(module->find("A")->constant, Integer(256));
}

TEST(Inference, LeavesNothingOpenInAnyProgramOfTheSuite) {
  for (const char* folder : {"suite/accept", "suite/b17-1/accept", "suite/b17-1/features"}) {
    for (const std::string& path : testing::programs_in(folder)) {
      const ModulePtr module = testing::load_file(path, Subset::Two);
      walk(module->tree().root(), [&](Term term) {
        if (!is_expression(term.kind()) && !is_type(term.kind())) return;
        ASSERT_TRUE(module->type_of(term)) << path << node_id(term);
        EXPECT_THAT(print(module->type_of(term), 200),
                    ::testing::Not(::testing::ContainsRegex("(^| )_([ )]|$)")));
      });
    }
  }
}

TEST(Inference, RefusesTypesThatKeepDoubling) {
  const auto doubled = [](std::string_view start, int times) {
    std::string body = fmt::format("let t0 = {};", start);
    for (int i = 0; i < times; ++i) body += fmt::format("let t{0} = (t{1}, t{1});", i + 1, i);
    return check_typed(function_of(
        body +
        fmt::format("ghost var g = t{0}; assert g == t{0}; let same = t{0} == t{0};", times)));
  };
  for (const std::string_view start : {"b", "1"}) {
    EXPECT_TRUE(doubled(start, 10).module);
    EXPECT_EQ(doubled(start, 100).diagnostics.size(), 1U);
  }
  EXPECT_THAT(doubled("b", 14).diagnostics.at(0).message, ::testing::HasSubstr("10000 parts"));
  std::string types = "data A0<T>(x: T);";
  for (int i = 0; i < 20; ++i) types += fmt::format("data A{0}<T>(x: A{1}<A{1}<T>>);", i + 1, i);
  EXPECT_THAT(check_typed(types).diagnostics.at(0).message, ::testing::HasSubstr("keep growing"));
}

TEST(Inference, RefusesTypesThatAreTooDeep) {
  for (const std::string_view start : {"b", "1"}) {
    std::string body = fmt::format("let t0 = {};", start);
    for (int i = 0; i < 2000; ++i) body += fmt::format("let t{} = some(t{});", i + 1, i);
    const Checked checked = check_typed(function_of(body));
    ASSERT_EQ(checked.diagnostics.size(), 1U);
    EXPECT_THAT(checked.diagnostics[0].message, ::testing::HasSubstr("grow too large"));
    EXPECT_TRUE(checked.partial);
  }
}

TEST(Typing, GivesEachLabelledProgramItsCodeAndNoOther) {
  for (const char* folder : {"suite/b17-2/cases", "suite/b17-2/reject"}) {
    for (const std::string& name : stems_in(testing::source_path(folder), ".babel")) {
      const std::string path = testing::source_path(fmt::format("{}/{}.babel", folder, name));
      const Checked checked = check_target(testing::default_pipeline(),
                                           {.source = read_source(path), .subset = Subset::Two});
      const bool fails = name.starts_with("E-") && !name.starts_with("E-PROOF-");
      EXPECT_EQ(checked.module == nullptr, fails) << name;
      for (const Diagnostic& diagnostic : checked.diagnostics) {
        EXPECT_THAT(name, ::testing::StartsWith(diagnostic.code)) << print(diagnostic);
        EXPECT_NE(diagnostic.help, "") << print(diagnostic);
      }
    }
  }
}

TEST(Typing, AcceptsWhatTheLanguageAllows) {
  for (const std::string_view items : {
           "data Shape { Circle(r: u8), Ring(r: u8, hole: u8) }",
           "data A<T> { Leaf(v: T), Node(b: B<T>) } data B<T>(first: A<T>, rest: vec<A<T>>);",
           "fn g(c: bool) { if c { let x = 1; } else { let x = true; } let _ = 1; let _ = 2; }",
           "fn g(first: u8, sorted: bool, ok: bool) { let len = first; }",
           "data Status { ok, failed } fn g() -> Status { return ok; }",
           "data result(code: u8); fn g() -> result { return result(1); }",
           "fn g(r: result<u8, bool>) -> result<u32, bool> { return ok(r? + 1); }",
           R"(fn g(p: (bool, option<u8>)) {
                match p { (_, some(0)) => {} (true, _) => {} (false, _) => {} } })",
           "fn g(p: Point) -> (a: i64, b: i64) { let Point(x, y) = p; return (x, y); }",
           "fn g(a: i8) -> option<vec<(i16, bool)>> { return some([(a, true)]); }",
           "fn g(a: u8, p: (u32, i64)) -> bool { return (a, 0) == p && p == (a, 0); }",
           "fn g(b: u8) -> (u32, i64) { return b, 0; }",
           "lemma g<T>(a: T, b: T, s: &[T]) ensures a == b || a in s || forall x: T :: x == a {}",
           "ghost fn g(p: Point) -> Point { Point(p.x + 1, p.y) }",
           "lemma g(m: map<u8, bool>) ensures forall k :: k in m ==> m[k] {}",
           "spec g(v: &mut vec<u8>) -> u8; def g ensures result == len(old(v)) { return 0; }",
           "fn g(v: &[u8], w: vec<u8>) -> bool { return v == w && v[1..] < \"ab\" && 3 in w; }",
       }) {
    const Checked checked = check_typed(items);
    EXPECT_TRUE(checked.module) << items << "\n" << print(checked.diagnostics.at(0));
  }
}

TEST(Typing, ItsFirstSuggestionMendsTheMistake) {
  for (const std::string& items : std::vector<std::string>{
           function_of("takes_u8(n + 1);"),
           function_of("let x = big < n;"),
           function_of("let x = 1; x = 2;"),
           function_of("ghost let x = 1; if x > 0 { assert x > 0; }"),
           function_of("let x = count(bytes, 0);"),
           function_of("return b;", "option<u8>"),
           function_of("takes_u9(b);"),
           function_of("let x: usize = n;"),
           function_of("assert w & (w - 1) == 0;"),
           "fn g(v: &mut [u8]) { g(v); }",
           "fn g<T: Copy>(a: T) -> bool { return a < a; }",
           "fn g<T>(a: &[T]) { let x = first(a); }",
           "fn g(a: u8) ensures old(a) == a {}",
           "pub fn g(p: Point) {}",
       }) {
    const Checked checked = check_typed(items);
    ASSERT_EQ(checked.diagnostics.size(), 1U) << items;
    ASSERT_FALSE(checked.diagnostics[0].suggestions.empty()) << print(checked.diagnostics[0]);
    const Diagnostic& diagnostic = checked.diagnostics[0];
    const std::string text = apply_splice(*diagnostic.source, diagnostic.suggestions[0]);
    EXPECT_TRUE(check_target(testing::default_pipeline(),
                             {.source = make_source("t.babel", text), .subset = Subset::Two})
                    .module)
        << text;
  }
}

TEST(Typing, SaysWhatIsMissing) {
  for (const auto& [body, text] : std::vector<std::pair<std::string, std::string>>{
           {"match (c, some(b)) { (true, _) => {} (_, none) => {} (_, some(0)) => {} }",
            "`(false, some(1))`"},
           {"let some(x) = some(b);", "misses `none`"},
           {"assert sorted([c]);", "`sort.sorted`"},
           {"let x = abs(n);", "`math.abs`"},
           {"let x = n.abs();", "if n < 0 { -n } else { n }"},
           {"var s1 = [b]; let x = s1.pop().unwrap();", "give the element itself"},
           {"var s1 = [b]; let x = s1.pop().expect(\"x\");", "give the element itself"},
           {"var s1 = [b]; s1.append(b);", "`v.push(x)` for one element"},
           {"let x = some(b).unwrap_or(0);", "some(found) => found, none =>"},
           {"var x = []; x.push(hash(x[0]).0);", "takes a tuple"},
           {"ghost var x = []; x = [rank(x[0])];", "E-TYPE-001"},
           {"let x = b + 300;", "`300` doesn't fit `u8`"},
           {"let x = []; let y = x[0].0;", "nothing says what type `x[0]` has"},
       }) {
    const Checked checked = check_typed(function_of(body));
    ASSERT_EQ(checked.diagnostics.size(), 1U) << body;
    EXPECT_THAT(print(checked.diagnostics[0]), ::testing::HasSubstr(text));
  }
}

TEST(Typing, LiteralsMayCoverATypeButOnlyAllOfThem) {
  std::string arms;
  for (int value = 0; value < 255; ++value) arms += fmt::format("{} => 0,", value);
  EXPECT_TRUE(
      check_typed(function_of(fmt::format("let x = match b {{ {} 255 => 1 }};", arms))).module);
  EXPECT_THAT(check_typed(function_of(fmt::format("let x = match b {{ {} }};", arms)))
                  .diagnostics.at(0)
                  .message,
              ::testing::HasSubstr("`255`"));
}

}  // namespace
}  // namespace b17::checker
