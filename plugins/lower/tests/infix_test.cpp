// What the IR says of B17-2 code.
#include "b17/infix.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "functions.hpp"
#include "outline.hpp"

namespace b17::lower {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kCallees = R"(
  data Two(a: vec<i64>, b: vec<i64>);
  const N: u8 = 3 + 4;
  spec bump(x: &mut i64) -> i64;
  spec both(x: &mut i64, y: &mut i64);
  spec set(x: &mut i64, y: i64);
  spec wipe(s: &mut [i64]);
  spec loud() -> i64 effects io;
  spec asks() -> bool effects io;
  spec pair() -> (a: i64, b: i64) effects io;
  spec sum(s: &[i64], n: i64) -> i64;
  spec eat(v: vec<i64>) -> i64 effects io;
)";

// The item `f`, after those above.
struct Infix {
  explicit Infix(std::string_view items)
      : module(testing::load_infix(fmt::format("{}{}", kCallees, items))),
        function(make_lowerer()->lower(*module, {module->find("f")}, Lowerer::Extent::Whole)) {}

  std::string body() const { return outline(function, function.body.value()); }
  const ir::Stmt& operator[](std::size_t index) const {
    return function.body.value().statements.at(index);
  }

  ModulePtr module;
  ir::Function function;
};

// The last of some statements, which can use and write `i`, `j`, `v`, `m` and `p`.
std::string lowered(std::string_view statements) {
  const Infix infix(fmt::format(R"(fn f(k: i64, c: bool) {{
      var i = 0; var j = 0; var v = [1]; var m = [[1]]; var p = Two([], []); {} }})",
                                statements));
  const std::string text = infix.body();
  constexpr std::string_view kLast = "seq(), seq()); ";
  const std::size_t start = text.find(kLast) + kLast.size();
  return text.substr(start, text.size() - start - 1);
}

TEST(Hoisting, SpillsOnlyWhatALaterEffectCouldChangeOrOvertake) {
  EXPECT_EQ(lowered("print(i ^ loud());"), "t0 <- loud(); print(xor(i, t0))");
  EXPECT_EQ(lowered("print((i + 1) ^ loud());"),
            "let t0 = add!(i, 1); t1 <- loud(); print(xor(t0, t1))");
  EXPECT_EQ(lowered("print(i ^ bump(&mut i) ^ i);"),
            "let t0 = i; t1, t2 <- bump(&mut(i)); [i = t2]; print(xor(xor(t0, t1), i))");
  EXPECT_EQ(lowered("print(len(v) ^ eat(v));"),
            "let t0 = len(v); t1 <- eat(v); print(xor(t0, t1))");
  EXPECT_EQ(lowered("print(len(p.a) ^ p.b.pop());"),
            "t0 <- intrinsic(&mut(part(p))); print(xor(len(part(p)), t0))");
  EXPECT_THAT(lowered("print(len(p.a) ^ p.a.pop());"), HasSubstr("let t0 = len(part(p));"));
}

TEST(Hoisting, BorrowsAPlaceWhoseCheckComesFirst) {
  EXPECT_EQ(lowered("print(m[i][loud()]);"),
            "let t0 = &(at!(m, i)); t1 <- loud(); print(at!(t0, t1))");
  EXPECT_THAT(lowered("let b = (m[i] == [loud()], m.pop());"),
              HasSubstr("let t2 = eq(t0, seq(t1)); t3 <- intrinsic(&mut(m))"));
}

TEST(Hoisting, AWriteMakesItsChecksLast) {
  EXPECT_EQ(lowered("m[i][j] = bump(&mut i);"),
            "let t0 = i; t1, t2 <- bump(&mut(i)); [i = t2]; at!(at!(m, t0), j) = t1");
}

TEST(Hoisting, AnEffectStaysUnderItsCondition) {
  EXPECT_EQ(lowered("let b = c && asks();"),
            "let t0 = c; if t0 {t1 <- asks(); t0 = t1}; let b = t0");
  EXPECT_THAT(lowered("let b = c || asks();"), HasSubstr("let t0 = c; if not(t0) {"));
  EXPECT_THAT(lowered("let b = c ==> asks();"), HasSubstr("let t0 = not(c); if not(t0) {"));
  EXPECT_EQ(lowered("print(if c { loud() } else { 2 });"),
            "declare t0; if c {t1 <- loud(); t0 = t1} else {t0 = 2}; print(t0)");
  EXPECT_EQ(lowered("print(match k { 1 => loud(), n => n });"),
            "declare t0; match k 1 {t1 <- loud(); t0 = t1}, n {t0 = n}; print(t0)");
}

TEST(Hoisting, ALoopsConditionOpensItsBodyAndItsWritesCount) {
  EXPECT_EQ(lowered("while j < 9 && bump(&mut i) < 3 && c decreases 9 - j { j = 9; }"),
            "while lt(j, 9) writes(i, j) keeps() {t0, t1 <- bump(&mut(i)); [i = t1]; "
            "if not(lt(t0, 3)) {break}; if not(c) {break}; j = 9}");
}

TEST(Hoisting, AComprehensionBecomesALoopThatKnowsItsLength) {
  EXPECT_THAT(lowered("let w = [bump(&mut i) for n in 0..k];"),
              HasSubstr("for n in t0..t1 writes(i, t2) keeps(eq(len(t2), sub(n, t0))) "
                        "{t3, t4 <- bump(&mut(i)); [i = t4]; push(t2, t3)}; let w = t2"));
}

TEST(Hoisting, SeveralResultsAreATuple) {
  EXPECT_EQ(lowered("let t = pair();"), "t0, t1 <- pair(); let t = build(t0, t1)");
  EXPECT_EQ(Infix("fn f(t: (i64, i64)) -> (a: i64, b: i64) { return t; }").body(),
            "{match t #0(t0, t1) {}; return(t0, t1)}");
}

TEST(Loans, AResultGoesBackToThePlaceThatWasLent) {
  EXPECT_EQ(lowered("both(&mut v[i], &mut i);"),
            "let t0 = i; t1, t2 <- both(&mut(at!(v, t0)), &mut(i)); [at(v, t0) = t1]; [i = t2]");
  EXPECT_EQ(lowered("wipe(&mut v[1..j]);"),
            "t0 <- wipe(&mut(slice!(v, 1, j))); [slice(v, 1, j) = t0]");
  EXPECT_EQ(lowered("set(&mut v[i], k + 1);"),
            "let t0 = add!(k, 1); t1 <- set(&mut(at!(v, i)), t0); [at(v, i) = t1]");
}

TEST(Loans, EveryExitGivesThemBack) {
  EXPECT_EQ(Infix("fn f(x: &mut i64) { if x < 0 { return; } }").body(),
            "{[let x = x@entry]; if lt(x, 0) {{return(x)}} else {[{}]}; return(x)}");
  EXPECT_EQ(
      Infix("fn f(x: &mut i64, o: option<u8>) -> option<i64> { x = o?; return none; }").body(),
      "{[let x = x@entry]; declare t0; match o #0() {return(build(), x)}, #1(t1) {t0 = t1}; "
      "x = convert(t0); return(build(), x)}");
}

TEST(Loans, AContractReadsEachAtItsMoment) {
  const Infix infix(R"(
    fn f(s: &mut [i64]) requires 0 < len(s) ensures s == old(s) { for _ in 0..2 { s[0] = 1; } })");
  EXPECT_EQ(outline(infix.function, infix.function.preconditions), "lt(0, len(s@entry))");
  EXPECT_EQ(outline(infix.function, infix.function.postconditions),
            "eq(len(s@exit), len(s@entry)), eq(s@exit, s@entry)");
  EXPECT_THAT(infix.body(), HasSubstr("writes(s) keeps(eq(len(s), len(s@entry)))"));
}

TEST(WriteSets, HoldEveryKindOfWrite) {
  for (const auto& [statement, written] : std::vector<std::pair<std::string, std::string>>{
           {"v.swap(0, 0);", "v"},
           {"print(1 ^ v.pop());", "v"},
           {"m[0].reserve(1);", "m"},
           {"let b = c && replace(&mut i, 1) < 2;", "i"},
           {"wipe(&mut p.a[1..]);", "p"},
           {"ghost if c { g = 1; }", "g"},
           {"let w = [bump(&mut j) for n in 0..2];", "j"},
           {"for _ in 0..bump(&mut j) {}", "j"}}) {
    EXPECT_THAT(lowered(fmt::format("ghost var g = 0; for q in 0..2 {{ {} }}", statement)),
                HasSubstr(fmt::format("for q in 0..2 writes({})", written)))
        << statement;
  }
}

TEST(WriteSets, LeaveOutASequenceThatIsWrittenOnlyOnTheWayOut) {
  EXPECT_THAT(lowered("for n, x in v { if x == k { v[n] = 0; break; } }"),
              HasSubstr("for n in 0..len(v) writes()"));
}

TEST(Values, ConversionsAreCheckedOnlyIfTheyCanFail) {
  EXPECT_EQ(Infix("fn f(a: u8, b: i64) { print(a); print(a as u32 as i8); print(N); }").body(),
            "{print(convert(a)); print(convert(convert!(convert(a)))); print(7)}");
  const Infix ghost("lemma l(n: u8) {} lemma f(n: int) { l(n); }");
  const ir::Expr& argument = ghost[0].as<ir::Call>()->arguments.front();
  EXPECT_EQ(argument.as(ir::Op::Convert)->check, Family::Pre);
}

TEST(Values, AParameterDecidesWhatIsBorrowed) {
  EXPECT_EQ(lowered("print(sum(v, 1) ^ sum(&v[0..i], 2));"),
            "print(xor(sum(&(v), 1), sum(&(take!(v, i)), 2)))");
  EXPECT_EQ(lowered(R"(let s = "ab"; print(len("ab"));)"),
            "let s = clone(text()); print(len(text()))");
}

TEST(Values, AMeasureIsMadeOfIntegers) {
  Infix infix("data L { E, C(t: L) } fn f(b: bool, s: &[u8], l: L) decreases b, s, l {}");
  ir::Exprs measure;
  measure.push_back(std::move(infix.function.measure.value()));
  EXPECT_EQ(outline(infix.function, measure), "build(if(b, 1, 0), len(s), rank(l))");
}

TEST(Instances, HaveTheirOwnVariablesAndCallees) {
  const Infix generic("spec g<T>(x: vec<T>) effects io; fn f<T>(x: vec<T>) { g(x); }");
  const Type byte = generic.module->types().integer({8, false});
  const ir::Function instance = make_lowerer()->lower(
      *generic.module, {generic.module->find("f"), {byte}}, Lowerer::Extent::Whole);
  EXPECT_EQ(generic.function.parameters.front()->type.element().kind(), TypeKind::Parameter);
  EXPECT_EQ(instance.parameters.front()->type.element(), byte);
  const ir::Call& call = *instance.body.value().statements.front().as<ir::Call>();
  EXPECT_THAT(call.callee.instance.type_arguments, ElementsAre(byte));
  EXPECT_EQ(call.arguments.front().as<ir::Read>()->variable, instance.parameters.front());
}

TEST(Descent, DivergeExcusesOnlyRuntimeCode) {
  const Infix infix(R"(fn f(c: bool) effects diverge {
    f(c); while c {} ghost if c { var n = 1; while n > 0 decreases n { n -= 1; } } })");
  EXPECT_FALSE(infix[0].as<ir::Call>()->callee.descends);
  EXPECT_FALSE(infix[1].as<ir::Loop>()->needs_measure);
  const ir::Block& inner = *infix[2].as<ir::If>()->then.statements.front().as<ir::Block>();
  EXPECT_TRUE(inner.statements.back().as<ir::Loop>()->needs_measure);
}

}  // namespace
}  // namespace b17::lower
