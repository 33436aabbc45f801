// Bad input: what is said of it, and that following the suggestions mends it.
#include "b17/kit/mistakes.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "parsing.hpp"

namespace b17::infix {
namespace {

using Mendings = std::vector<std::pair<std::string, std::string>>;

// Makes one suggestion at a time. As `agent check` demands of a repair, each removes an error.
std::string mended(std::string text) {
  for (Parsed parsed = parse_text(text); !parsed.tree;) {
    const auto first = std::ranges::find_if(
        parsed.diagnostics, [](const Diagnostic& each) { return !each.suggestions.empty(); });
    if (first == parsed.diagnostics.end()) return printed(parsed.diagnostics);
    text = apply_splice(*first->source, first->suggestions.front());
    Parsed next = parse_text(text);
    if (next.diagnostics.size() >= parsed.diagnostics.size()) return printed(next.diagnostics);
    parsed = std::move(next);
  }
  return text;
}

TEST(InfixSlips, StatementsAndExpressionsAreMended) {
  const Mendings mendings = {
      {"let mut x = 0u8; x++; x--; x := 1;", "var x = (0 as u8); x += 1; x -= 1; x = 1;"},
      {"let x = 1\nx + 1", "let x = 1;\nreturn x + 1;"},
      {"if a { f() } if b { 1 } else { 2 }", "if a { f(); } if b { return 1; } else { return 2; }"},
      {"match o { some(x) => x, none => panic(\"no\") }",
       "match o { some(x) => return x; none => panic(\"no\") }"},
      {"return |s[|t| - 1]| + *x;", "return len(s[len(t) - 1]) + x;"},
      {"let v = vec![0; n]; let w = Vec::<u8>::new();", "let v = [0; n]; let w = [];"},
      {"return Side::Left == f::<u8>(u8::MAX);", "return Left == f(u8.max);"},
      {"assert forall|i: int| v@[i] > 0;", "assert forall i: int :: v[i] > 0;"},
      {"assert exists i | a || b :: p;", "assert exists i :: (a || b) && p;"},
      {"assert forall i | 0 <= i :: p by (bit_vector);", "assert forall i :: 0 <= i ==> p;"},
      {"assert!(p); assert_eq!(a + 1, b); unreachable!();",
       "assert p; assert (a + 1) == b; panic(\"unreachable\");"},
      {"loop { proof { l(); } }", "while true { { l(); } }"},
      {"if let some(x) = o { g(x); }", "match o { some(x) => { g(x); }, _ => {} }"},
      {"while let Some(x) = v.pop() { g(x); }", "while len(v) > 0 { let x = v.pop(); g(x); }"},
      {"for (i, &x) in v.iter().enumerate() {}", "for i, x in v {}"},
      {"for i := 0 to n {} for j in (0..n) {}", "for i in 0..n {} for j in 0..n {}"},
      {"return if c then a else b;", "return if c { a } else { b };"},
      {"return match x { 0 | 1 => a, _ => b };", "return match x { 0 => a, 1 => a, _ => b };"},
      {"var a, b := g(); var c :| c > a;", "var (a, b) = g(); obtain c :: c > a;"},
      {"return x !in s and i in 0..n;", "return !(x in s) && 0 <= i < n;"},
      {"if a = b {} elif a ≤ s[..=k] {}", "if a == b {} else if a <= s[..k + 1] {}"},
      {"g(b\"a\", 'bc', “d”); /* why */\n", "g(\"a\", \"bc\", \"d\"); // why\n"},
      {"g(h(1);", "g(h(1));"},
      {"for i in (0..n).rev() invariant p { g(i); }",
       "{ var i = n; while i > 0 invariant p { i -= 1; g(i); } }"},
      {"for i := n downto 1 {}", "{ var i = n; while i > 1 { i -= 1;} }"},
      {"for i in (a..=b).step_by(2) { g(i); }", "{ var i = a; while i <= b { g(i); i += 2; } }"},
      {"for (a, b) in v { g(a); }", "for parts in v { let (a, b) = parts; g(a); }"},
      {"while c { invariant p; decreases n; g(); }", "while c invariant p decreases n { g(); }"},
      {"if (a) return 1; else x = 2;", "if (a) { return 1; } else { x = 2; }"},
      {"v[i], v[j] := v[j], v[i];", "v.swap(i, j);"},
      {"a, b := b, a % b;", "{ let (next0, next1) = (b, a % b); a = next0; b = next1; }"},
      {"let some(x) = o else { return 0; }; return x;",
       "match o { some(x) => { return x; } _ => { return 0; } }"},
      {"return match o { some(x) if x > 1 => a, none => b, _ => c };",
       "return match o { some(x) => if x > 1 { a } else { c }, none => b, _ => c };"},
      {"return match c { '0'..='9' => 1, 1..5 | 7 => 2, _ => 3 };",
       "return match c { _ => if '0' <= c <= '9' { 1 } else "
       "{ if 1 <= c < 5 || c == 7 { 2 } else { 3 } } };"},
      {"match x { 0 => (), n if n > 9 => return 1, _ => return 2 }",
       "match x { 0 => {}, n => if n > 9 { return 1; } else { return 2; } }"},
      {"return match t case A => 0 case B(x) => x;", "return match t { A => 0, B(x) => x };"},
      {"return matches!(o, some(_));", "return (match o { some(_) => true, _ => false });"},
      {"return a && b > 0 ? 1 : not x == 3;", "return if a && b > 0 { 1 } else { !(x == 3) };"},
      {"assert &&& forall i :: p &&& a ==> b &&& c;", "assert (forall i :: p) && (a ==> b) && c;"},
      {"assert forall (i: int) :: exists j: int in 0..i ==> p, \"why\";",
       "assert forall i: int :: exists j in 0..i :: p;"},
      {"assert forall i: 0..n { p(i) } && q;", "assert (forall i in 0..n :: p(i)) && q;"},
      {"assert forall i {:trigger f(i)} :: s != {1};", "assert forall i  :: s != iset {1};"},
      {"let v = new int[n];", "let v = [0; n];"},
  };
  for (const auto& [slip, meant] : mendings) {
    EXPECT_EQ(mended(with_items(in_function(slip))), with_items(in_function(meant)));
  }
}

TEST(InfixSlips, ItemsAreMended) {
  const Mendings mendings = {
      {"#[derive(Eq)]\nstruct P { pub x: u8, y: u8 }\nconst O: P = P { y: 2, x: 1 };",
       "\ndata P(x: u8, y: u8);\nconst O: P = P(1, 2);"},
      {"enum T { Leaf(i64), Pair { a: T } }", "data T { Leaf(leaf0: i64), Pair(a: T) }"},
      {"datatype T = A | B(x: int)", "data T { A, B(x: int) }"},
      {"method f(mut a: [u8; 4]) returns (r: u8) requires p; modifies a ensures q {}",
       "fn f(a_in: vec<u8>) -> (r: u8) requires p  ensures q { var a = a_in;}"},
      {"function f(): int { var x := 1; x }", "ghost fn f() -> int { let x = 1; x }"},
      {"predicate p() { return true; }", "ghost fn p() -> bool { true }"},
      {"pub open spec fn f() -> int { 1 } proof fn l() {}",
       "pub ghost fn f() -> int { 1 } lemma l() {}"},
      {"fn f(mut n: u8, m: u8) requires n > p.n { n -= 1; }",
       "fn f(n_in: u8, m: u8) requires n_in > p.n { var n = n_in; n -= 1; }"},
      {"fn f<'a, T, U: Eq>(x: &'a T) where U: Hash, T: Ord + Copy {} fn g<'a>() {}",
       "fn f<T: Ord + Copy, U: Eq + Hash>(x: &T) {} fn g() {}"},
      {"impl<T> S<T> { fn new() -> Self { return Self(1); } fn add<U>(&mut self, u: U) {} }",
       "fn new<T>() -> S<T> { return S(1); } fn add<T, U>(self: &mut S<T>, u: U) {} "},
      {"use std::map; use std::cmp; fn f(m: map::Map) { map::g(m is map::A); }",
       "use std.map;  fn f(m: map.Map) { map.g(m is map.A); }"},
      {"verus! {fn f() {}}", "fn f() {}"},
      {"data P(x: u8, y: u8); const A: P = P(x: 1, y: 2); const B: P = P { y: 3, ..A };",
       "data P(x: u8, y: u8); const A: P = P(1, 2); const B: P = P(A.x, 3);"},
      {"pure fn f() -> u8 { if a { return 1; } return 2; } ghost fn g() -> int = 1;",
       "pure fn f() -> u8 { if a { 1 } else { 2 } } ghost fn g() -> int { 1 }"},
      {"spec f(x: u8);\npub def f(x: u8) {}", "spec f(x: u8);\ndef f {}"},
      {"fn f() {\n  if a {\n    g();\n}\nfn g() {}",
       "fn f() {\n  if a {\n    g();\n} }\nfn g() {}"},
  };
  for (const auto& [slip, meant] : mendings) EXPECT_EQ(mended(with_items(slip)), with_items(meant));
  EXPECT_EQ(mended("fn f() {}"), "module main purpose \"None.\";\n\nfn f() {}");
  EXPECT_EQ(mended("module m\nfn f() {}"), "module m purpose \"None.\";\nfn f() {}");
  EXPECT_EQ(mended("```babel\nmodule m purpose \"p\";\n```\n"), "module m purpose \"p\";\n");
}

// Each of these looks like a slip whose repair would parse, and would mean something else.
TEST(InfixSlips, GetNoRepairThatChangesTheMeaning) {
  const Mendings causes = {
      {"return n ** 2;", "no `**`"},
      {"return v.all(|x| *x > 0);", "no closures"},
      {"'outer: while c { break 'outer; }", "no label"},
      {"for i in (0..n).step_by(2) { continue; }", "counts up by one"},
      {"i, v[i] := 1, 2;", "writes one place"},
      {"return match c { 0..=9 => 1, 5 => 2, _ => 3 };", "can't be a range"},
      {"return match next() { 0..=9 => 1, _ => 3 };", "can't be a range"},
      {"return match o { some(x) if x > 1 => 1, some(0) => 2, _ => 3 };", "no guard"},
      {"let y = if c { return 1; } else { 2 };", "inside an expression"},
      {"return match s { \"get\" => 1, _ => 0 };", "expected a pattern"},
  };
  for (const auto& [slip, cause] : causes) {
    const Parsed parsed = parse_text(with_items(in_function(slip)));
    ASSERT_FALSE(parsed.diagnostics.empty()) << slip;
    for (const Diagnostic& each : parsed.diagnostics) {
      EXPECT_NE(each.message.find(cause), std::string::npos) << print(each);
      EXPECT_TRUE(each.suggestions.empty()) << slip;
    }
  }
}

TEST(InfixMistakes, OneHidesNoOtherAndCausesNoOther) {
  const Parsed parsed = parse_text(with_items(R"(fn f(a b) {
  let x = ;
  while x < + invariant p {
    g(1 2);
  }
  let y = if a { 1 };
  match x {
    0 => return *;
    _ => { h(]; }
  }
}
impl T {
  fn g() { let = 1; }
}
data D { A(, }
fn fine() {}
)"));
  std::vector<std::uint32_t> lines;
  for (const Diagnostic& each : parsed.diagnostics) lines.push_back(each.span.position.line);
  EXPECT_EQ(lines, (std::vector<std::uint32_t>{2, 3, 4, 5, 7, 9, 10, 13, 14, 16}))
      << printed(parsed.diagnostics);
}

TEST(InfixMistakes, BadInputIsRefusedOnceWithItsCause) {
  constexpr std::size_t kMany = 100'000;
  const auto returning = [](const std::string& value) {
    return with_items(in_function("return " + value + ";"));
  };
  const Mendings causes = {
      {"", "empty"},
      {std::string("\xFF\xFEm\0", 4), "UTF-16LE"},
      {with_items("// \xE9\n"), "not valid UTF-8"},
      {with_items("fn\xC2\xA0"
                  "f()\xC2\xA0{}"),
       "no-break space"},
      {with_items("// one\rfn f() {}\r// two\rfn g() {}\r"), "CR with no LF"},
      {"(module m (header))", "S-expression"},
      {std::string(kMaxSourceBytes + 1, ' '), "16 MiB"},
      {returning(repeated("9", 10'001)), "limit of 10000"},
      {returning("0x" + repeated("f", 9000)), "limit of 10000"},
      {returning("\"abc"), "not closed"},
      {returning(R"("\q")"), "not an escape"},
      {returning("1.5"), "floating-point"},
      {returning(repeated("(", kMany)), "limit of 128"},
      {returning(repeated("!", kMany)), "limit of 128"},
      {returning(repeated("*", kMany) + "a"), ""},
      {returning(repeated("a + ", kMany) + "a"), "limit of 128"},
      {returning(repeated("a ==> ", kMany) + "a"), "limit of 128"},
      {returning(repeated("a < ", kMany) + "a"), "limit of 128"},
      {returning("a" + repeated(".b", kMany)), "limit of 128"},
      {returning(repeated("if a { 1 } else ", kMany)), "limit of 128"},
      {with_items(in_function(repeated("if a {} else ", kMany))), "limit of 128"},
      {with_items(in_function(repeated("{", kMany))), "limit of 128"},
      {with_items(in_function("let " + repeated("(", kMany))), "limit of 128"},
      {with_items("const C: " + repeated("vec<", kMany)), "limit of 128"},
  };
  for (const auto& [text, cause] : causes) {
    const Parsed parsed = parse_text(text);
    ASSERT_FALSE(parsed.diagnostics.empty()) << text.substr(0, 80);
    EXPECT_EQ(parsed.diagnostics.size(), cause.empty() ? reading::kMaxMistakes : 1)
        << text.substr(0, 80);
    EXPECT_NE(parsed.diagnostics.front().message.find(cause), std::string::npos)
        << parsed.diagnostics.front().message;
  }
}

TEST(InfixMistakes, TheDepthLimitIsExact) {
  // The module, the function, its body and the `return` are four levels.
  const auto negated = [](std::size_t count) {
    return parse_text(with_items(in_function("return " + repeated("!", count) + "a;")));
  };
  EXPECT_TRUE(negated(kMaxDepth - 4).tree);
  EXPECT_FALSE(negated(kMaxDepth - 3).tree);
}

}  // namespace
}  // namespace b17::infix
