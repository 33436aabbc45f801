// What the resolver makes of infix, and what it says of other languages' names.
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "b17/stages/front.hpp"
#include "b17/testing.hpp"

namespace b17::checker {
namespace {

using Resolutions = std::vector<std::pair<std::string, std::string>>;

const std::string kResolverPrelude = R"(module m purpose "p";
const N: i64 = 3;
data Side { Left, Right }
spec one(x: i64) -> i64;
spec two() -> (a: i64, b: bool);
spec bump(x: &mut i64);
lemma law(s: seq<int>) {}
)";

Checked check_infix_items(const std::string& items) {
  Pipeline& pipeline = testing::default_pipeline();
  const Parsed parsed =
      pipeline.get<InfixParser>().parse(make_source("test.babel", kResolverPrelude + items));
  if (!parsed.tree) return {.diagnostics = parsed.diagnostics};
  return pipeline.get<Checker>().check(parsed.tree, {});
}

std::string within_def(const std::string& statements) {
  return "fn f(i: i64, v: &mut vec<i64>) { " + statements + " }";
}

// The last `count` items, once resolving again has been seen to change nothing.
std::string last_resolved(const std::string& items, std::size_t count = 1) {
  const Checked checked = check_infix_items(items);
  if (!checked.module) return print(checked.diagnostics.front());
  const Term root = checked.module->tree().root();
  const Checked again =
      testing::default_pipeline().get<Checker>().check(TreePtr(checked.module, &root.tree()), {});
  EXPECT_TRUE(again.module && print(again.module->tree().root()) == print(root)) << items;
  std::string text;
  for (const Term item : root.children(root.size() - count)) text += print(item);
  return text;
}

TEST(Resolver, GivesEachStatementItsForm) {
  const Resolutions resolutions = {
      {"v[i] += N;", "(set-idx v i (+ (idx v i) (N)))"},
      {"v[one(i)] *= 2;", "(block (let _t1 _ (one i)) (set-idx v _t1 (* (idx v _t1) 2)))"},
      {"v[0].bump(); one(1); v.pop();",
       "(call bump (borrow-mut (idx v 0))) (do (one 1)) (do (vec-pop v))"},
      {"let y: i64 = one(1); let z = one(2);", "(let ((y i64)) (call one 1)) (let z _ (one 2))"},
      {"var (a, b): (i64, bool) = two();", "(let-mut ((a i64) (b bool)) (call two))"},
      {"ghost var s: seq<int> = []; s.push(i); s[0] = 1; law(s[1..]);",
       "(ghost-let-mut s (seq int) (seq-lit)) (ghost-set s (concat s (seq-lit i))) "
       "(ghost-set (idx s 0) 1) (call law (drop s 1))"},
      {"let b = i in v; assert i in v;", "(let b _ (is-in i v)) (assert (contains v i))"},
      {"let b = 0 <= i < 9;", "(let b _ (and (<= 0 i) (< i 9)))"},
      {"let b = i < v.pop() < 9;",
       "(let b _ (match i (case _t1 (match (vec-pop v) (case _t2 (and (< _t1 _t2) (< _t2 9)))))))"},
      {"assert exists k in 0..=i, x in v :: x == k;",
       "(assert (exists ((k int) (x _)) (and (and (and (<= 0 k) (<= k i)) (contains v x)) (== x "
       "k))))"},
      {"forall k :: k > 0 ==> law([k]);", "(forall ((k int)) (call law (seq-lit k)) (> k 0))"},
      {"let _t1 = [u8.max for _ in 0..i];", "(let _t1 _ (seq-build i (fn (_t2) (max-of u8))))"},
      {"match Left { Right => {} other => {} }",
       "(match (Left) (case (Right) (block)) (case other (block)))"},
      {"while true decreases i, 0 invariant true, i == i {}",
       "(while true (invariant true) (invariant (== i i)) (decreases (tuple i 0)))"},
  };
  for (const auto& [statements, resolved] : resolutions) {
    EXPECT_EQ(last_resolved(within_def(statements)), "(def f (body " + resolved + "))");
  }
}

TEST(Resolver, MergesAndOrdersClauses) {
  EXPECT_EQ(
      last_resolved("pub fn f(n: u8) ensures true decreases n requires n > 0 requires n < 9 {}", 2),
      "(spec f (params (n u8)) (returns) (requires (> n 0) (< n 9)) (ensures true) (effects))"
      "(def f (decreases n) (body))");
  EXPECT_EQ(last_resolved("fn f() {}", 2),
            "(spec f (params) (returns) (marks private))(def f (body))");
  EXPECT_EQ(last_resolved(
                "pub ghost fn g() -> int ensures result > 0 requires true, true { let x = 1; x }"),
            "(ghost-fn g () int (requires true) (requires true) (returns (result _)) "
            "(ensures (> result 0)) (body (match 1 (case x x))))");
}

TEST(Resolver, AVectorKeepsItsOperationsBesideAModulesOwn) {
  const std::string resolved = last_resolved(R"(data Stack(items: vec<i64>);
    fn push(s: &mut Stack, x: i64) { s.items.push(x); }
    fn f(s: &mut Stack) { s.push(1); var w = [1]; w.push(2); })",
                                             3);
  EXPECT_NE(resolved.find("(body (push (field s items) x))"), std::string::npos) << resolved;
  EXPECT_NE(resolved.find("(borrow-mut s) 1) (let-mut w _ (vec-lit 1)) (push w 2)"),
            std::string::npos);
}

TEST(Resolver, RefusesWhatHasNoMeaningWithOneError) {
  std::string chain = "i";
  for (int link = 0; link < 60; ++link) chain += " < one(i)";
  const Resolutions refusals = {
      {within_def("v.swap(1);"), "E-TYPE-001"},
      {within_def("one(1) = 2;"), "E-TYPE-001"},
      {within_def("bump(&mut 3);"), "E-TYPE-001"},
      {within_def("N += 1;"), "E-OWN-003"},
      {within_def("let x = v.push(1);"), "E-TYPE-001"},
      {within_def("panic(1);"), "E-TYPE-001"},
      {within_def("forall k :: k > 0;"), "E-TYPE-001"},
      {within_def("let b = " + chain + ";"), "E-PARSE-001"},
      {"fn f(v: vec<u8, u8>) {}", "E-TYPE-001"},
      {"fn f<T: Debug>(x: T) {}", "E-TYPE-002"},
      {"fn f() effects network {}", "E-TYPE-002"},
      {"lemma l() effects io {}", "E-TYPE-001"},
      {"lemma l() cost 1 {}", "E-TYPE-001"},
      {"ghost fn g() -> int cost 1 { 0 }", "E-TYPE-001"},
      {"fn f() cost 1 cost 2 {}", "E-TYPE-001"},
  };
  for (const auto& [items, code] : refusals) {
    EXPECT_EQ(testing::codes_of(check_infix_items(items).diagnostics), std::vector{code}) << items;
  }
}

TEST(Resolver, NestedChainsDoNotDouble) {
  std::string claim = "i";
  for (int level = 0; level < 20; ++level)
    claim.insert(0, "if 0 < (").append(") < 9 { 1 } else { 2 }");
  const Checked checked = check_infix_items(within_def("assert 0 < " + claim + ";"));
  ASSERT_TRUE(checked.module) << print(checked.diagnostics.front());
  EXPECT_LT(checked.module->tree().size(), 2000U);
}

TEST(Resolver, MendsOtherLanguagesNamesInOneRound) {
  const std::string slips =
      R"(fn f<T: PartialOrd>(v: Vec<T>, s: &str, b: Box<u8>) -> Option<usize> {
    for i, x in v.iter().enumerate() { if Side.Left == Right { return Some(v.Length); } }
    match Some(b.wrapping_add(1 + 1)) { None => {} _ => {} }
    if s.is_empty() { return None; }
    return none; })";
  const Diagnostics diagnostics = check_infix_items(slips).diagnostics;
  Source source{"", kResolverPrelude + slips};
  for (auto each = diagnostics.rbegin(); each != diagnostics.rend(); ++each) {
    ASSERT_EQ(each->suggestions.size(), 1U) << print(*each);
    source.text = apply_splice(source, each->suggestions.front());
  }
  const std::string mended = source.text.substr(kResolverPrelude.size());
  EXPECT_EQ(mended, R"(fn f<T: Ord>(v: vec<T>, s: &[u8], b: u8) -> option<i64> {
    for i, x in v { if Left == Right { return some(len(v)); } }
    match some((b +% (1 + 1))) { none => {} _ => {} }
    if (len(s) == 0) { return none; }
    return none; })");
  EXPECT_TRUE(check_infix_items(mended).module);
  EXPECT_TRUE(check_infix_items("data Option { None } fn f() -> Option { return None; }").module);
}

}  // namespace
}  // namespace b17::checker
