// What `spec2:` and `impl2:` cover, and what they don't.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <utility>

#include "b17/testing.hpp"

namespace b17::checker {
namespace {

// The spec hash and the impl hash of `f`.
std::pair<std::string, std::string> named_hashes(const std::string& items) {
  const Checked checked =
      check_target(b17::testing::default_pipeline(),
                   {.source = make_source("m.babel", "module m purpose \"\";" + items)});
  if (!checked.module) {
    ADD_FAILURE() << items << print(checked.diagnostics.front());
    return {};
  }
  return {checked.module->find("f")->spec_hash, checked.module->find("f")->impl_hash};
}

// Which hashes of `f` move when `@` is the one text or the other.
std::string hashes_moved(std::string_view items, std::string_view one, std::string_view other) {
  const auto filled = [&](std::string_view filler) {
    std::string text;
    for (const char& c : items) text += c == '@' ? filler : std::string_view(&c, 1);
    return named_hashes(text);
  };
  const auto before = filled(one);
  const auto after = filled(other);
  if (before.first != after.first) return "spec";
  return before.second != after.second ? "impl" : "none";
}

TEST(NamedHashes, IgnoreSpellingAndTheNamesOfVariables) {
  EXPECT_THAT(named_hashes("fn f() {}").first, ::testing::StartsWith("spec2:"));
  EXPECT_EQ(hashes_moved("fn f(@: u8) -> u8 requires @ > 0 { return @; }", "x", "y"), "none");
  EXPECT_EQ(hashes_moved("fn f<@>(x: @) -> @ { return x; }", "T", "U"), "none");
  EXPECT_EQ(hashes_moved("fn f(x: u8) { let y@ = x; }", ": u8", ""), "none");
  EXPECT_EQ(hashes_moved("fn f(x: u8) requires @ {}", "0 < x < 0x10", "0 < x && x < 16 // c\n"),
            "none");
  EXPECT_EQ(hashes_moved("fn f(x: u8) requires x > 0 @ x > 1 {}", ",", "requires"), "none");
  EXPECT_EQ(hashes_moved("fn g(x: &u8) -> u8 { return x; } fn f(x: u8) { let y@; }", ": u8 = g(&x)",
                         " = x.g()"),
            "none");
  EXPECT_EQ(hashes_moved("ghost fn f(x: int) -> @ { let y = x; y }", "int", "(r: int)"), "none");
  EXPECT_EQ(hashes_moved("fn g() { @ } fn f() { g(); }", "", "let x = 1;"), "none");
}

TEST(NamedHashes, CoverAllThatAContractMeans) {
  EXPECT_EQ(hashes_moved("data @ { A } fn f(x: @) {}", "T", "U"), "spec");
  EXPECT_EQ(hashes_moved("data T { @ } data U(t: vec<T>); fn f(x: U) {}", "A, B", "B, A"), "spec");
  EXPECT_EQ(hashes_moved("data T(@: u8); fn f(x: T) {}", "a", "b"), "spec");
  EXPECT_EQ(hashes_moved("ghost fn @() -> bool { true } fn f() ensures @() {}", "p", "q"), "spec");
  EXPECT_EQ(hashes_moved("const N: u8 = @; fn f() requires N > 0 {}", "1", "2"), "spec");
  EXPECT_EQ(hashes_moved("@ fn f() {}", "pub", ""), "spec");
  EXPECT_EQ(hashes_moved("@ ghost fn f() -> int { 1 }", "opaque", ""), "spec");
  EXPECT_EQ(hashes_moved("@ fn f() -> u8 { 1 }", "pure", "ghost"), "spec");
  EXPECT_EQ(hashes_moved("fn f<T: @>(x: T) {}", "Eq", "Ord"), "spec");
  EXPECT_EQ(hashes_moved("fn f<T, U>(x: T, y: U, z: @) {}", "T", "U"), "spec");
  EXPECT_EQ(hashes_moved("fn f(x: @u8) {}", "&", "&mut "), "spec");
  EXPECT_EQ(hashes_moved("fn f(x: u8, y: u8) requires @ > 0 {}", "x", "y"), "spec");
  EXPECT_EQ(hashes_moved("fn f(x: u8) @ x > 0 {}", "requires", "ensures"), "spec");
  EXPECT_EQ(hashes_moved("fn f(x: u8) panics x > @ effects panic {}", "0", "1"), "spec");
  EXPECT_EQ(hashes_moved("fn f() { @ }", "print(1);", ""), "spec");
  EXPECT_EQ(
      hashes_moved("lemma f(a: bool, b: bool) ensures @ {}", "a ==> b ==> a", "(a ==> b) ==> a"),
      "spec");
  EXPECT_EQ(hashes_moved("lemma f(s: seq<int>) ensures s[@] == s {}", "1..", "..1"), "spec");
  EXPECT_EQ(hashes_moved("data A { X, Y(b: B) } data B { Z(a: A), @ } fn f(a: A) {}", "V", "W"),
            "spec");
}

TEST(NamedHashes, KeepTheDefApartFromItsSpec) {
  EXPECT_EQ(hashes_moved("spec f(x: u8); def f @ {}", "ensures x >= 0", ""), "impl");
  EXPECT_EQ(hashes_moved("fn f(x: u8) @ {}", "decreases x", ""), "impl");
  EXPECT_EQ(hashes_moved("fn f() { let x: @ = 1; }", "u8", "u16"), "impl");
  EXPECT_EQ(
      hashes_moved("fn f(c: bool) { if c { @ }", "assert c; } assert c;", "assert c; assert c; }"),
      "impl");
  EXPECT_EQ(hashes_moved("fn g() @ {} fn f() { g(); }", "requires true", ""), "impl");
  // The two become a group, and then one member's body changes.
  const std::string_view group = "fn f(n: u8) decreases n { g(n); } fn g(n: u8) decreases n { @ }";
  EXPECT_EQ(hashes_moved(group, "", "f(n);"), "impl");
  EXPECT_EQ(hashes_moved(group, "f(0);", "f(n);"), "impl");
}

TEST(NamedHashes, CoverTheNamesOfAFrozenModule) {
  Pipeline& pipeline = b17::testing::default_pipeline();
  const auto hash_with = [&](const std::string& constructors) {
    const Parser& parser = pipeline.get<Parser>();
    const TreePtr used =
        parser
            .parse(make_source("a.b17", b17::testing::module_text("(data t () " + constructors +
                                                                  ") (data u () (u (x t)))")),
                   Subset::One)
            .tree;
    const TreePtr own =
        parser.parse(make_source("b.babel", "module b purpose \"\"; fn f(x: u) {}"), Subset::Two)
            .tree;
    return pipeline.get<Checker>().check(own, {used}).module->find("f")->spec_hash;
  };
  EXPECT_NE(hash_with("(yes) (no)"), hash_with("(no) (yes)"));
}

}  // namespace
}  // namespace b17::checker
