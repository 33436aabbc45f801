// B17-2's moves, borrows, jumps, effects and measures. Most refusals stand beside a twin that
// passes.
#include <string>
#include <string_view>
#include <vector>

#include "program.hpp"

namespace b17::checker {
namespace {

constexpr std::string_view kFlowPrelude = R"(
data Pair(a: vec<u8>, b: vec<u8>);
data List { Nil, Cons(head: vec<u8>, tail: List) }
fn eat(v: vec<u8>) -> i64 { return 0; }
fn read(v: &[u8]) -> i64 { return 0; }
fn grow(v: &mut vec<u8>) -> i64 { return 0; }
fn bump(n: &mut i64) -> i64 { return 0; }
fn lend_two(x: &mut [u8], y: &mut [u8]) {}
fn lend_read(x: &mut [u8], y: &[u8]) {}
fn read_lend(x: &[u8], y: &mut [u8]) {}
fn lend_copy(x: &mut vec<u8>, n: i64) {}
fn lend_eat(x: &mut vec<u8>, y: vec<u8>) {}
lemma law(n: int) {}
)";

// Each is the body of a function that has one of everything at hand.
void expect_bodies(std::vector<Labelled> bodies) {
  for (Labelled& each : bodies) {
    each.items = fmt::format(
        "fn f(c: bool, own: vec<u8>, seen: &Pair, p: &mut Pair, list: &mut List, o: &mut "
        "option<vec<u8>>) {{\n"
        "var v: vec<u8> = [1]; var rows = [clone(v)]; var n = 0;\n{}\n}}",
        each.items);
  }
  expect_labels(kFlowPrelude, bodies);
}

TEST(Owners, AMovedValueIsGoneOnEveryPathAfter) {
  expect_bodies({
      {"eat(v); read(v);", "E-OWN-001"},
      {"eat(v); v = []; read(v); eat(own); assert len(own) >= 0;", ""},
      {"if c { eat(v); } read(v);", "E-OWN-001"},
      {"if c { eat(v); return; } read(v);", ""},
      {"let b = c && eat(v) > 0; read(v);", "E-OWN-001"},
      {"let w = if c { v } else { own }; read(own);", "E-OWN-001"},
      {"eat(v); v.push(1);", "E-OWN-001"},
      {"eat(v); grow(&mut v);", "E-OWN-001"},
      {"let t = (v, 1); match t { (x, _) => {} } let u = t;", "E-OWN-001"},
      {"let t = (v, 1); match &t { (x, _) => {} } let u = t;", ""},
      {"let same = v == own && hash(v) > 0 && v in rows; eat(v); eat(own);", ""},
  });
  expect_labels("", {{"fn f<T>(x: T) -> (T, T) { let y = x; return (x, y); }", "E-OWN-001"},
                     {"fn f<T: Copy>(x: T) -> (T, T) { let y = x; return (x, y); }", ""}});
}

TEST(Owners, ALoopKeepsWhatItsNextPassNeeds) {
  expect_bodies({
      {"for i in 0..3 { eat(v); }", "E-OWN-004"},
      {"for i in 0..3 { eat(v); v = []; }", ""},
      {"for i in 0..3 { eat(v); if c { continue; } v = []; }", "E-OWN-004"},
      {"for i in 0..3 { eat(v); break; }", ""},
      {"for i in 0..3 { eat(v); break; } read(v);", "E-OWN-001"},
      {"for i in 0..3 { v = []; eat(v); } read(v);", "E-OWN-001"},
      {"for i in 0..3 { for k in 0..3 { eat(v); break; } }", "E-OWN-004"},
      {"while n < eat(v) { n += 1; }", "E-OWN-004"},
      {"eat(v); for i in 0..3 { v = []; } read(v);", "E-OWN-001"},
      {"let sizes = [eat(v) for i in 0..3];", "E-OWN-004"},
  });
}

TEST(Owners, NothingMovesOutOfABorrowOrAPart) {
  expect_bodies({
      {"eat(seen.a);", "E-OWN-007"},
      {"let q = seen;", "E-OWN-007"},
      {"eat(rows[0]);", "E-OWN-007"},
      {"eat(replace(&mut rows[0], [])); eat(clone(seen.a));", ""},
      {"for row in rows { eat(row); }", "E-OWN-007"},
      {"for row in clone(rows) { eat(row); }", ""},
      {"match seen { Pair(a, _) => { eat(a); } }", "E-OWN-007"},
      {"let q = Pair(v, own); eat(q.b);", "E-OWN-007", "let Pair(_, b) = q;"},
      {"let q = some(v); eat(q.value);", "E-OWN-007", "match q { some(value) =>"},
      {"let part = v[0..1];", "E-OWN-002"},
      {"let r = &v;", "E-OWN-002"},
      {"seen.a.push(1);", "E-OWN-003"},
      {"grow(&mut own);", "E-OWN-003"},
      {"for row in rows { row.push(1); }", "E-OWN-003"},
  });
}

TEST(Owners, WhatIsLentIsGivenBackAtEveryExit) {
  expect_bodies({
      {"let q = p;", "E-OWN-001"},
      {"let q = p; p = q;", ""},
      {"let q = p; if c { return; } p = q;", "E-OWN-001"},
      {"match list { Cons(_, rest) => { list = rest; } Nil => { list = Nil; } }", ""},
      {"match list { Cons(_, rest) => { list = rest; } Nil => {} }", "E-OWN-007"},
  });
  expect_labels("", {
                        {"fn f(v: &mut vec<u8>, o: option<u8>) -> option<u8> { let w = v; let x = "
                         "o?; v = w; return none; }",
                         "E-OWN-001"},
                        {"fn f(v: &mut [u8], w: vec<u8>) { v = w; }", "E-OWN-002"},
                        {"fn f(v: &mut [u8]) { v.push(1); }", "E-TYPE-001"},
                        {"fn g(n: &mut i64) {} fn f() { var b: u8 = 0; g(&mut b); }", "E-TYPE-001"},
                    });
}

TEST(Owners, OperandsThatOverlapMayOnlyRead) {
  expect_bodies({
      {"lend_two(&mut v, &mut v);", "E-OWN-005"},
      {"lend_two(&mut p.a, &mut p.b); lend_read(&mut p.a, p.b);", ""},
      {"lend_two(&mut rows[0], &mut rows[1]);", "E-OWN-005"},
      {"lend_two(&mut v[..1], &mut v[1..]);", "E-OWN-005"},
      {"lend_read(&mut v, v);", "E-OWN-005"},
      {"read_lend(v[1..], &mut v);", "E-OWN-005"},
      {"lend_read(&mut v, if c { own } else { v });", "E-OWN-005"},
      {"lend_copy(&mut v, len(v)); v.push(v[0]); v[len(v) - 1] = v[0];", ""},
      {"lend_copy(&mut v, grow(&mut v));", "E-OWN-005"},
      {"lend_eat(&mut v, v);", "E-OWN-005"},
      {"v[0] = v.pop();", "E-OWN-005"},
      {"let x = v[grow(&mut v)];", "E-OWN-005"},
      {"let x = v[eat(v)];", "E-OWN-005"},
      {"v.swap(0, grow(&mut v));", "E-OWN-005"},
      {"rows[0].push(rows[1].pop());", "E-OWN-005"},
      {"p.a.push(p.b.pop());", ""},
      {"let same = v == replace(&mut v, []);", "E-OWN-005"},
      {"n += bump(&mut n);", "E-OWN-005"},
      {"n = n + bump(&mut n); n += n; v = replace(&mut v, []);", ""},
  });
}

TEST(Owners, APartThatIsReadInPlaceEndsWhenItsSourceChanges) {
  expect_bodies({
      {"match o { some(x) => { o = none; read(x); } none => {} }", "E-OWN-005"},
      {"match o { some(x) => { read(x); o = none; } none => {} }", ""},
      {"match o { some(x) => { for i in 0..2 { read(x); o = none; } } none => {} }", "E-OWN-005"},
      {"match o { some(x) => { lend_read(&mut o.value, x); } none => {} }", "E-OWN-005"},
      {"match list { Cons(_, rest) => match rest { Cons(x, _) => { list = Nil; read(x); } Nil => "
       "{} } Nil => {} }",
       "E-OWN-005"},
      {"match rows[0] { row => { rows.pop(); read(row); } }", "E-OWN-005"},
      {"match p.a { x => { p.b.push(1); read(x); } }", ""},
      {"for x in v { v.push(x); }", "E-OWN-005"},
      {"for x in v { v.push(x); break; }", ""},
      {"for x in p.a { p.b.push(x); }", ""},
  });
}

TEST(GhostCode, NeverChangesWhatRuns) {
  expect_bodies({
      {"ghost var g = 0; ghost if n > 0 { g = 1; law(g); for i in 0..3 { if i > 1 { break; } } }",
       ""},
      {"ghost if c { n = 1; }", "E-GHOST-003"},
      {"ghost if c { v.push(1); }", "E-GHOST-003"},
      {"ghost if c { grow(&mut v); }", "E-GHOST-003"},
      {"ghost if c { panic(\"no\"); }", "E-GHOST-003"},
      {"ghost if c { return; }", "E-GHOST-003"},
      {"for i in 0..3 { ghost if c { break; } }", "E-GHOST-003"},
      {"for i in 0..3 { assert c by { continue; } }", "E-GHOST-003"},
      {"ghost var g = 0; assert c by { g = 1; }", "E-GHOST-003"},
      {"assert c by { var g = 0; g = 1; }", ""},
      {"assert v.pop() > 0;", "E-GHOST-003"},
      {"ghost let g = 1; n = g;", "E-GHOST-001"},
      {"ghost let g = c; if g { law(1); }", "E-GHOST-001"},
      {"ghost var g = 0; bump(&mut g);", "E-GHOST-001"},
      {"break;", "E-RET-001"},
  });
  expect_labels(
      "", {
              {"lemma l(c: bool) { ghost if c { return; } }", ""},
              {"lemma l(c: bool) { assert c by { return; } }", "E-GHOST-003"},
              {"fn f() -> i64 { ghost if true { return 1; } return 0; }", "E-GHOST-003"},
              {"fn g() -> vec<u8> { return [1]; } lemma l() ensures len(g()) >= 0 {}", ""},
              {"fn g() -> i64 { panic(\"no\"); } lemma l() ensures g() >= 0 {}", "E-GHOST-002"},
              {"spec g() -> i64 effects diverge; fn f() { assert g() > 0; }", "E-GHOST-002"},
              {"spec g() -> i64 effects io; pure fn f() -> i64 { g() }", "E-GHOST-002"},
              {"spec g() -> i64 effects io; lemma l(n: int) {} fn f() { l(g()); }", "E-GHOST-002"},
          });
}

TEST(Effects, AreInferredOnlyForAPrivateFunction) {
  expect_labels(
      "", {
              {"fn a(n: u8) { if n > 0 { b(n - 1); } } fn b(n: u8) { if n > 0 { a(n - 1); } "
               "print(1); } pub fn f() { a(1); }",
               "E-EFF-001", "`io`"},
              {"pub fn f(v: &vec<u8>) -> vec<u8> { return clone(v); }", "E-EFF-001"},
              {"pub fn f() -> vec<u8> { return \"text\"; }", "E-EFF-001"},
              {"const T: vec<u8> = [1]; pub fn f() -> i64 { return len(\"text\") + len(T); }", ""},
              {"pub pure fn one() -> vec<u8> { [1] } pub fn f() -> i64 { return len(one()); }",
               "E-EFF-001"},
              {"spec g() effects diverge; pub fn f() { g(); }", "E-EFF-001", "`diverge`"},
          });
}

TEST(Termination, NeedsAMeasureWhereNoneCanBeGuessed) {
  expect_labels(
      "",
      {
          {"fn f(c: bool) { while c {} }", "E-TERM-001"},
          {"fn f(c: bool) effects diverge { while c {} f(c); }", ""},
          {"fn f(c: bool) effects diverge { ghost if c { while c {} } }", "E-TERM-001"},
          {"fn f(c: bool) effects diverge { assert c by { while true decreases 0 {} } }",
           "E-TERM-001"},
          {"lemma l(c: bool) { while c {} }", "E-TERM-001"},
          {"lemma a() { b(); } lemma b() { a(); }", "E-TERM-001 E-TERM-001"},
          {"ghost fn g() -> bool { !g() }", "E-TERM-001"},
          {"spec f() -> i64 ensures result == f() + 1;", "E-TERM-001"},
          {"fn f() -> i64 { l(); return 0; } lemma l() ensures f() == 1 {}",
           "E-TERM-001 E-TERM-001"},
          {"const A: i64 = B; const B: i64 = A;", "E-TERM-002 E-TERM-002"},
          {"fn f(c: bool) -> i64 { if c { return 1; } }", "E-RET-001"},
          {"fn f(c: bool) -> i64 effects diverge { while true { if c { return 1; } } }", ""},
          {"fn f(c: bool) -> i64 effects diverge { while true { if c { break; } } }", "E-RET-001"},
      });
}

}  // namespace
}  // namespace b17::checker
