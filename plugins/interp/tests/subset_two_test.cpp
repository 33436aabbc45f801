// What B17-2 adds: sized integers, borrows, effects inside expressions, and their checks.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "b17/errors.hpp"
#include "b17/infix.hpp"
#include "b17/kit/spelling.hpp"
#include "interpreter.hpp"

namespace b17::interp {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Words = std::vector<std::string>;

class Loaded {
 public:
  explicit Loaded(std::string_view items)
      : module_(testing::load_infix(items)),
        interpreter_(testing::default_pipeline(), module_, std::size_t{64} << 20U) {}

  const Item& item(std::string_view name = "f") const { return *module_->find(name); }
  Interpreter& interpreter() { return interpreter_; }

  // The first word names the item. A fault is cut to its outcome, its family and its detail.
  std::string run(const Words& words, const RunOptions& options = {}) {
    const Item& called = item(words.front());
    Values values;
    try {
      for (const Variable* parameter : called.parameters) {
        values.push_back(interpreter_.read_argument(*parameter, words.at(values.size() + 1)));
      }
    } catch (const UsageError& error) {
      return error.what();
    }
    const Trace trace = interpreter_.run(called, values, options);
    const std::string open = trace.unchecked.empty() ? "" : "unchecked, ";
    if (trace.outcome == Outcome::Limit) return "limit " + trace.detail;
    if (trace.outcome == Outcome::Ok || trace.outcome == Outcome::Panic) {
      return open + show_outcome(*module_, called, trace);
    }
    return fmt::format("{} {}: {}", outcome_name(trace.outcome), family_name(trace.failure.family),
                       trace.detail);
  }
  std::string check(const Words& words) { return run(words, {.check = true}); }

 private:
  ModulePtr module_;
  Interpreter interpreter_;
};

constexpr const char* kTop = "18446744073709551615";

// Of a function of `a` and `b`, which a checked run also evaluates as ghost code.
std::string apply(std::string_view type, std::string_view expression, const std::string& a,
                  const std::string& b = "0") {
  return Loaded(fmt::format("fn f(a: {0}, b: {0}) -> {0} ensures result == ({1}) {{ return {1}; }}",
                            type, expression))
      .check({"f", a, b});
}

// `true`, `false` or `unknown`.
std::string ghost_truth(std::string_view claim, std::string_view items = "") {
  const std::string outcome =
      Loaded(fmt::format("{} fn f() {{ assert {}; }}", items, claim)).check({"f"});
  if (outcome == "ok") return "true";
  if (outcome == "unchecked, ok") return "unknown";
  return outcome.starts_with("contract ASSERT") ? "false" : outcome;
}

TEST(SizedIntegers, FaultAtTheEndsOfTheirOwnType) {
  EXPECT_EQ(apply("u8", "a + b", "200", "55"), "ok 255");
  EXPECT_EQ(apply("u8", "a + b", "200", "56"), "err OVERFLOW: 200 + 56 = 256 leaves u8");
  EXPECT_EQ(apply("u32", "a - b", "0", "1"), "err OVERFLOW: 0 - 1 = -1 leaves u32");
  EXPECT_EQ(apply("i8", "-a", "-128"), "err OVERFLOW: -(-128) leaves i8");
  EXPECT_EQ(apply("i8", "a % b", "-128", "-1"), "err DIV: -128 % -1 leaves i8");
  EXPECT_EQ(apply("u16", "a / b", "7"), "err DIV: 7 / 0 divides by zero");
  EXPECT_EQ(apply("u64", "a / b", kTop, "2"), "ok 9223372036854775807");
  EXPECT_EQ(apply("u64", "a * b", "4294967296", "2147483648"), "ok 9223372036854775808");
  EXPECT_THAT(apply("u64", "a + b", kTop, "1"), HasSubstr("= 18446744073709551616 leaves u64"));
  EXPECT_EQ(apply("u64", "if a < b { a } else { b }", kTop, "1"), "ok 1");
}

TEST(SizedIntegers, WrapShiftAndCastAlikeInGhostCode) {
  EXPECT_EQ(apply("i8", "a +% b", "127", "1"), "ok -128");
  EXPECT_EQ(apply("u64", "a -% b", "0", "1"), std::string("ok ") + kTop);
  EXPECT_EQ(apply("u8", "~a ^ (a & b | 1)", "0xf0", "0x30"), "ok 62");
  EXPECT_EQ(apply("i8", "a >> b", "-7", "1"), "ok -4");
  EXPECT_EQ(apply("u64", "a >> b", kTop, "63"), "ok 1");
  EXPECT_EQ(apply("i16", "a << b", "3", "15"), "ok -32768");
  EXPECT_EQ(apply("i8", "rotl(a, b)", "-127", "1"), "ok 3");
  EXPECT_EQ(apply("u64", "rotr(a, b)", "5", "0"), "ok 5");
  EXPECT_EQ(apply("u8", "a << b", "1", "8"), "err OVERFLOW: the amount 8 is not from 0 to 7");
  EXPECT_EQ(apply("i64", "a as u64 as i64", "-1"), "err OVERFLOW: -1 leaves u64");
  EXPECT_THAT(apply("u64", "a as i64 as u64", kTop), HasSubstr("615 leaves i64"));
  EXPECT_EQ(apply("i64", "a as% u64 as% i8 as i64", "-1"), "ok -1");
  EXPECT_EQ(ghost_truth("(u64.max * u64.max) as% u8 == 1 && [u64.max][0] - 1 > i64.max"), "true");
}

TEST(Structure, OrdersAndHashesWholeValues) {
  Loaded program(R"(
    data Shape { Dot, Line(to: u64) }
    fn less(a: &[(Shape, vec<u8>)], b: &[(Shape, vec<u8>)]) -> bool ensures result == (a < b) {
      return a < b;
    }
    fn hashed(a: u8, b: &[option<i8>]) -> (x: u64, y: u64) ensures y == hash(b) {
      return hash(a), hash(b);
    })");
  EXPECT_EQ(program.check({"less", R"([(Dot, "ab")])", R"([(Dot, "b")])"}), "ok true");
  EXPECT_EQ(program.check({"less", R"([(Dot, "ab")])", R"([(Dot, "a"), (Dot, "")])"}), "ok false");
  EXPECT_EQ(program.check({"less", "[(Line(1), [])]", "[(Line(u64.max), [])]"}), "ok true");
  EXPECT_EQ(program.check({"less", "[(Line(0), [])]", "[(Dot, [1])]"}), "ok false");
  EXPECT_EQ(program.check({"hashed", "7", "[some(-1), none]"}),
            "ok 13752649813677121760 5897315663493943812");
}

constexpr std::string_view kBorrows = R"(
  data Bag(items: vec<i64>, spare: option<vec<i64>>);
  fn reverse(v: &mut [i64]) ensures forall i in 0..len(v) :: v[i] == old(v)[len(v) - 1 - i]
    decreases len(v)
  {
    let n = len(v);
    if n < 2 { return; }
    v.swap(0, n - 1);
    reverse(&mut v[1..n - 1]);
  }
  fn middle(v: &mut vec<i64>, to: i64) { reverse(&mut v[1..to]); }
  fn add(v: &mut vec<i64>, x: i64) { v.push(x); }
  fn count(v: &[i64]) -> i64 decreases len(v) {
    if len(v) < 2 { return len(v); }
    return count(v[..len(v) / 2]) + count(v[len(v) / 2..]);
  }
  fn fill(n: i64) -> i64 {
    var bag = Bag([], some([]));
    for i in 0..n {
      add(&mut bag.items, i);
      match bag.spare { some(v) => { if len(v) == i { bag.spare.value.push(i); } } none => {} }
      if i > 2 { reverse(&mut bag.items[i - 2..]); }
    }
    return count(bag.items) + len(bag.spare.value);
  })";

TEST(Borrows, WriteInPlaceAndKeepTheValuesOnEntry) {
  Loaded program(kBorrows);
  for (const bool check : {false, true}) {
    EXPECT_EQ(program.run({"middle", "[1, 2, 3, 4, 5, 6]", "5"}, {.check = check}),
              "ok [1, 5, 4, 3, 2, 6]");
  }
  EXPECT_EQ(program.run({"middle", "[1]", "2"}), "err BOUNDS: s[1..2] on a sequence of length 1");
  // One copy a pass would be millions of elements.
  EXPECT_EQ(program.run({"fill", "2000"}, {.max_work = 50'000}), "ok 4000");
}

TEST(Borrows, ALengthOnEntryCostsNoCopy) {
  Loaded program(R"(
    data Stack(items: vec<i64>);
    fn add(s: &mut Stack) ensures len(s.items) == len(old(s).items) + 1 { s.items.push(0); }
    fn f(n: i64) -> i64 { var s = Stack([]); for _ in 0..n { add(&mut s); } return len(s.items); })");
  EXPECT_EQ(program.run({"f", "2000"}, {.check = true, .max_work = 50'000}), "ok 2000");
}

TEST(Borrows, AWriteKeepsItsIndexAcrossARecursiveCall) {
  Loaded program(R"(
    fn f(n: i64) -> vec<i64> effects alloc decreases n {
      var v = [0; 4];
      if n > 0 { v[n] = len(f(n - 1)); }
      return v;
    })");
  EXPECT_EQ(program.run({"f", "3"}), "ok [0, 0, 0, 4]");
}

TEST(Vectors, FaultAndMeetTheMemoryLimit) {
  Loaded program(R"(
    const SQUARES: vec<i64> = [i * i for i in 0..100];
    fn table(n: i64) -> i64 { var sum = 0; for i in 0..n { sum += SQUARES[99]; } return sum; }
    fn repeat(n: i64) -> i64 { return len([true; n]); }
    fn room(v: &mut vec<u8>, n: u64) { v.reserve(n); }
    fn last(v: &mut vec<u8>) -> u8 { return v.pop(); }
    fn own(v: &[u8]) -> vec<u8> { var w = clone(v[1..]); w[0] = 'X'; w.push(v[1]); return w; }
    fn over(a: u8, b: u8) -> vec<u8> { return [i for i in a..=b]; })");
  EXPECT_EQ(program.run({"table", "100"}, {.max_steps = 2000}), "ok 980100");
  EXPECT_EQ(program.run({"repeat", "i64.max"}), "limit memory");
  EXPECT_EQ(program.run({"repeat", "-1"}), "err BOUNDS: the count -1 is negative");
  EXPECT_EQ(program.run({"room", "[]", kTop}), "limit memory");
  EXPECT_EQ(program.run({"last", "\"ab\""}), "ok 98 \"a\"");
  EXPECT_EQ(program.run({"last", "[]"}), "err BOUNDS: pop(s) of an empty sequence");
  EXPECT_EQ(program.run({"own", "\"abc\""}), "ok \"Xcb\"");
  EXPECT_EQ(program.run({"over", "254", "255"}), "ok [254, 255]");
}

TEST(Control, MatchesLoopsAndReturnsEarly) {
  Loaded program(R"(
    fn sort(p: (option<u8>, bool)) -> i64 {
      match p { (some('a'), true) => return 1; (some(n), _) => return n; _ => return -1; }
    }
    fn half(n: i64) -> result<i64, bool> { if n % 2 == 1 { return err(true); } return ok(n / 2); }
    fn quarter(n: i64) -> result<i64, bool> ensures n != 6 || result is ok {
      return ok(half(half(n)?)?);
    }
    fn loops(top: u8) -> i64 {
      var sum = 0;
      for i in 250..=top invariant i <= 256, sum <= 3 {
        if i == 251 { continue; }
        if i == 253 && top == 254 { sum = 9; break; }
        if i > 253 { sum += 1; }
      }
      let (a, _) = (sum, 0);
      return a;
    }
    fn tick(n: &mut i64) -> bool { n -= 1; return n > 0; }
    fn ticks(from: i64) { var n = from; while tick(&mut n) decreases n {} }
    fn skips() { var n = 0; while n < 3 invariant n != 2 { n += 1; continue; } })");
  EXPECT_EQ(program.run({"sort", "(some('a'), true)"}), "ok 1");
  EXPECT_EQ(program.run({"sort", "(some('a'), false)"}), "ok 97");
  EXPECT_EQ(program.run({"sort", "(none, true)"}), "ok -1");
  EXPECT_EQ(program.check({"quarter", "8"}), "ok ok(2)");
  EXPECT_EQ(program.run({"quarter", "6"}), "ok err(true)");
  EXPECT_THAT(program.check({"quarter", "6"}), StartsWith("contract POST"));
  EXPECT_EQ(program.check({"loops", "255"}), "ok 2");
  EXPECT_EQ(program.check({"loops", "254"}), "ok 9");
  EXPECT_EQ(program.check({"ticks", "3"}), "ok");
  EXPECT_EQ(program.check({"skips"}), "contract INV-KEEP: n != 2 is false");
}

TEST(Checks, CoverPanicsPromisesAndMeasures) {
  Loaded program(R"(
    fn inner(n: i64) effects panic { if n < 2 { panic("low"); } }
    fn outer(n: &mut i64) panics n == 0 effects panic { n += 1; inner(n - 1); }
    spec same(n: i64) -> i64;
    def same ensures result > 0 { return n; }
    fn bump(n: &mut u8) ensures n == old(n) + 2 { n += 1; }
    pure fn twice(n: u8) -> u8 requires n < 100 ensures result > 0 { n * 2 }
    fn ping(n: i64, by: i64) decreases n, 1 { if n > 0 { pong(n, by); } }
    fn pong(n: i64, by: i64) decreases n, 0 { ping(n - by, by); }
    fn hidden(n: i64) {
      ghost var seen = [0, 0];
      ghost if n > 0 { seen[1] = n; }
      assert seen[1] < 5 by { assert n != 3; }
      ghost if exists k :: k * k == n + 7 { seen[0] = 1; }
      assert seen[0] == 7;
    })");
  EXPECT_EQ(program.check({"outer", "0"}), "panic \"low\"");
  EXPECT_EQ(program.check({"outer", "1"}), "contract PANIC: n == 0 is false");
  EXPECT_EQ(program.check({"same", "0"}), "contract POST: result > 0 is false");
  EXPECT_EQ(program.check({"bump", "0"}), "contract POST: n == old(n) + 2 is false");
  EXPECT_EQ(program.run({"twice", "0"}), "ok 0");
  EXPECT_EQ(program.check({"twice", "0"}), "contract POST: result > 0 is false");
  EXPECT_EQ(program.check({"ping", "3", "1"}), "ok");
  EXPECT_THAT(program.check({"ping", "3", "0"}), HasSubstr("is (3, 1) at a recursive call from"));
  EXPECT_EQ(program.check({"hidden", "3"}), "contract ASSERT: n != 3 is false");
  EXPECT_EQ(program.check({"hidden", "5"}), "contract ASSERT: seen[1] < 5 is false");
  EXPECT_EQ(program.check({"hidden", "1"}), "unchecked, ok");
}

// A run refutes a goal only if it names the goal's own node.
TEST(Checks, AtTheEndOfABodyRefuteTheirGoals) {
  const TemporaryFolder folder;
  const std::string path = folder.write(
      "f.babel", testing::infix_text("fn f(n: &mut u8) ensures n > old(n) { n |= 1; }"));
  EXPECT_THAT(testing::run_b17c({"verify", "--effort", "quick", path}).out,
              HasSubstr("counterexample: n = "));
}

TEST(Checks, StopAtTheDoorOfTheStandardLibrary) {
  Loaded program(R"(
    use std.sort;
    use std.vec;
    fn f(n: i64) -> i64 {
      var v = [i * 37 % 101 for i in 0..300];
      sort.sort(&mut v[..]);
      let removed = vec.remove(&mut v, n);
      assert removed < 100;
      return removed;
    })");
  EXPECT_EQ(program.check({"f", "0"}), "ok 0");
  EXPECT_THAT(program.check({"f", "300"}), StartsWith("contract PRE"));
  EXPECT_EQ(program.check({"f", "299"}), "contract ASSERT: removed < 100 is false");
}

TEST(GhostCode, AppliesSpecsToValuesOfTheirTypes) {
  constexpr std::string_view kApplied = R"(
    spec later(n: u8) -> u8;
    fn relay(n: u8) -> u8 { return later(n); }
    fn longer(v: vec<u8>) -> vec<u8> { var w = v; w.push(0); return w; })";
  EXPECT_EQ(ghost_truth("longer([1, 2][..1]) == [1, 0]", kApplied), "true");
  EXPECT_EQ(ghost_truth("longer([]) == []", kApplied), "false");
  EXPECT_EQ(ghost_truth("later(1) == 1", kApplied), "unknown");
  EXPECT_EQ(ghost_truth("relay(1) == 1", kApplied), "unknown");
  EXPECT_THAT(ghost_truth("len(longer([200 + 100])) == 2", kApplied),
              AllOf(StartsWith("contract PRE"), HasSubstr("is not a value of")));
}

TEST(GhostCode, BindersTakeOnlyValuesOfTheirTypes) {
  EXPECT_EQ(ghost_truth("forall x: u8 :: x < 256"), "true");
  EXPECT_EQ(ghost_truth("forall x: i8 :: x > -128"), "false");
  EXPECT_EQ(ghost_truth("forall x: u32 :: x * x != 2"), "unknown");
  EXPECT_EQ(ghost_truth("forall x: u64 :: x < 10 ==> x >= 0"), "true");
  EXPECT_EQ(ghost_truth("exists x: u8 :: 250 < x < 300 && x * 1 == 256"), "false");
  EXPECT_EQ(ghost_truth("exists x: u8 :: x in [100 + 200]"), "false");
  EXPECT_EQ(ghost_truth("exists o: option<bool> :: o > some(false)"), "true");
  EXPECT_EQ(ghost_truth("forall x in \"ab\" :: x > 'a'"), "false");
  EXPECT_EQ(ghost_truth("only(true)", "ghost fn only<T>(a: T) -> bool { forall b: T :: a == b }"),
            "unknown");
}

TEST(Arguments, AreInTheFilesSpellingAndInRange) {
  Loaded program(R"(
    const TEN: u8 = 10;
    data Point(x: u8, y: i8);
    fn f<T>(p: &mut Point, t: T) -> T { return t; })");
  EXPECT_EQ(program.run({"f", "Point(TEN + 1, -1)", "0xff"}), "ok 255 Point(11, -1)");
  EXPECT_EQ(program.run({"f", "Point(256, 0)", "0"}),
            "parameter `p` has type Point, but `Point(256, 0)` does not fit it: 256 is outside u8, "
            "which goes from 0 to 255; write a value such as Point(3, -3)");
  EXPECT_THAT(program.run({"f", "Point(1, 1)", "true"}), HasSubstr("`t` has type i64"));
}

TEST(Arguments, MayBeWhatARunShowedOfAnOpaqueType) {
  Loaded program("use std.heap; fn f(h: &mut heap.Heap<u8>) { h.push(1); }");
  EXPECT_EQ(program.run({"f", "heap.new()"}), "ok heap.Heap([1])");
  EXPECT_EQ(program.run({"f", "heap.Heap([1])"}), "ok heap.Heap([1, 1])");
  EXPECT_THAT(program.run({"f", "3"}), HasSubstr("a value such as heap.FUNCTION(...)"));
}

TEST(Holds, TakesFinalValuesAfterTheResults) {
  Loaded program("spec f(n: &mut u8) -> bool ensures n > old(n);");
  const auto holds = [&](const Values& outputs) {
    return program.interpreter().holds(program.item(), program.item().postconditions[0],
                                       {Value::integer(5)}, outputs, {});
  };
  EXPECT_EQ(holds({Value(), Value::integer(6)}), Truth::True);
  EXPECT_EQ(holds({Value(), Value::integer(5)}), Truth::False);
  EXPECT_EQ(holds({Value()}), Truth::Unknown);
}

}  // namespace
}  // namespace b17::interp
