// The trees that well-formed text gives.
#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "parsing.hpp"

namespace b17::infix {
namespace {

using Readings = std::vector<std::pair<std::string, std::string>>;

Parsed parse_alone(std::string text) {
  return DescentParser().parse_expression(make_source("e.babel", std::move(text)));
}

// Without the bars that the S-expression puts around its own reserved words.
std::string tree_of(const Parsed& parsed, Term (*pick)(Term)) {
  if (!parsed.tree) return printed(parsed.diagnostics);
  std::string text = print(pick(parsed.tree->root()));
  std::erase(text, '|');
  return text;
}

void expect_expressions(const Readings& readings) {
  for (const auto& [text, tree] : readings) {
    EXPECT_EQ(tree_of(parse_alone(text), [](Term root) { return root; }), tree) << text;
  }
}

TEST(InfixGrammar, OperatorsGroupByTheirLevels) {
  expect_expressions({
      {"a <==> b ==> c ==> d || e && f", "(<=> a (=> b (=> c (or d (and e f)))))"},
      {"a == b | c ^ d & e << f + g * h as u8",
       "(== a (bit-or b (bit-xor c (bit-and d (<< e (+ f (* g (cast-to h u8))))))))"},
      {"a - b -% c ++ d", "(concat (-% (- a b) c) d)"},
      {"-a as% u8 < 3", "(< (wrap-to (neg a) u8) 3)"},
      {"!a.b[0]?", "(not (? (idx (field a b) 0)))"},
      {"0 <= i < n != m", "(chain 0 <= i < n != m)"},
      {"(a < b) == c", "(== (< a b) c)"},
      {"x in s && y is some", "(and (is-in x s) (is some y))"},
      {"p && forall i :: q ==> r", "(and p (forall ((i int)) (=> q r)))"},
      {"exists i in 0..n, x in s::p(x)", "(exists ((bounded i (up-to 0 n)) (bounded x s)) (p x))"},
      {"a ^ if c { 1 } else { let q = 2; q } + 3", "(bit-xor a (+ (if c 1 (let-in q 2 q)) 3))"},
  });
}

TEST(InfixGrammar, TokensAreLongestMatchAndLiteralsCanonical) {
  expect_expressions({
      {"t.0.1", "(get (get t 0) 1)"},
      {"[i for i in 0..n]", "(seq-over (up-to 0 n) (fn (i) i))"},
      {"a--5", "(- a -5)"},
      {"-(5)", "(neg 5)"},
      {"-5.f()", "(neg (method 5 f))"},
      {"[-0, 007, 1_000, 0b101, 0xFFFF_ffff_ffff_ffff_f]",
       "(vec-lit 0 7 1000 5 295147905179352825855)"},
      {R"(['a', '\n', '\xff', '\'', 'é'])", "(vec-lit 97 10 255 39 233)"},
      {R"("a\x62\"// c")", R"((text-lit "ab\"// c"))"},
      {"r#for + data + cost + by", "(+ (+ (+ for data) cost) by)"},
      {"s[..k][1..][i := [0; n]]",
       "(seq-update (slice-of (slice-of s _ k) 1 _) i (seq-repeat 0 n))"},
      {"iset { x in s }", "(iset-lit (is-in x s))"},
      {"iset { x in s :: p }", "(iset-of ((bounded x s)) p)"},
      {"map { 1 => map, }", "(map-lit (1 map))"},
      {"match p { (-1, true) => { a } some(_) => b, }",
       "(match p (case (tuple -1 true) a) (case (some _) b))"},
  });
}

TEST(InfixGrammar, ReadsEachStatement) {
  const Readings readings = {
      {"var v: vec<vec<u8>>= [];", "(let-mut v (vec (vec u8)) (vec-lit))"},
      {"ghost var (a, _) = t;", "(ghost-unpack (tuple a _) _ t mut)"},
      {"v[i] >>= 1;", "(compound >> (idx v i) 1)"},
      {"if k in map { f(); }", "(if (is-in k map) (block (do (f))) (block))"},
      {"if k in map { 1 => 2 } {}", "(if (is-in k (map-lit (1 2))) (block) (block))"},
      {"while map {} as u8 < 1 {}", "(while (< (cast-to (map-lit) u8) 1))"},
      {"match iset { 1 } + s { _ => {} }", "(match (+ (iset-lit 1) s) (case _ (block)))"},
      {"let y = { let z: u8 = x; z };", "(let y _ (let-in z (cast-to x u8) z))"},
      {"for x in iset {} return;", "(for-each _ x iset)"},
      {"match map { A => return 1, B => return 2, 3; }",
       "(match map (case A (return 1)) (case B (return 2 3)))"},
      {"for i in 0..=n decreases a, b invariant p, q, { break; }",
       "(for i (up-through 0 n) (decreases a b) (invariant p q) (break))"},
      {"assert !(p) by { reveal f, m.g; }", "(assert-by (not p) (reveal f m.g))"},
      {"forall i :: l(i);", "(forall ((i int)) (l i))"},
  };
  for (const auto& [text, tree] : readings) {
    const Parsed parsed = parse_text(with_items(in_function(text)));
    EXPECT_EQ(tree_of(parsed, [](Term root) { return root.back().back()[1]; }), tree) << text;
  }
}

TEST(InfixGrammar, ReadsEachItem) {
  const Readings readings = {
      {"pub spec f<T: Ord + Copy, U>(v: &mut [T]) -> (T, U) requires a, cost > 0, effects io;",
       "(spec f (params (v (ref-mut (slice T)))) (returns (result (tuple T U))) "
       "(generics (T Ord Copy) U) (requires a (> cost 0)) (effects io))"},
      {"spec f() -> ();", "(spec f (params) (returns) (marks private) (effects))"},
      {"pub opaque pure fn f() -> (r: u8) { 1 }",
       "(pure-fn f () u8 (marks opaque) (returns (r _)) (body 1))"},
      {"pub const N: u8 = 1;", "(const N () u8 (body 1))"},
      {"pub data P<T>(x: T);", "(data P (T) (P (x T)))"},
      {"pub data E { A, B(x: bool,), }", "(data E () (A) (B (x bool)))"},
      {"def f ensures p {}", "(def f (ensures p) (body))"},
      {"use std.map as m;", "(use (std map) m)"},
      {"extern data File;", "(data File () (marks private extern))"},
      {"", R"((header (purpose "p") (invariants "None.") (failures "None.")))"},
  };
  for (const auto& [text, tree] : readings) {
    EXPECT_EQ(tree_of(parse_text(with_items(text)), [](Term root) { return root.back(); }), tree)
        << text;
  }
}

TEST(InfixGrammar, ASpanCoversItsOperandsParenthesesButNotItsOwn) {
  const Parsed parsed = parse_alone("\xEF\xBB\xBF// é\r\n \"é\" == ((a + b) * (0xff))");
  ASSERT_TRUE(parsed.tree) << printed(parsed.diagnostics);
  const Term product = parsed.tree->root()[2];
  EXPECT_EQ(product.written(), "(a + b) * (0xff)");
  EXPECT_EQ(product[1].written(), "a + b");
  EXPECT_EQ(product[2].written(), "0xff");
  EXPECT_EQ(product.position(), (Position{2, 10}));
}

}  // namespace
}  // namespace b17::infix
