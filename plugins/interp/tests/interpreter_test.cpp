#include "interpreter.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "b17/errors.hpp"
#include "b17/testing.hpp"

namespace b17::interp {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using Texts = std::vector<std::string>;

constexpr const char* kMin = "-9223372036854775808";
constexpr const char* kMax = "9223372036854775807";
constexpr RunOptions kChecked{.check = true};
constexpr std::uint64_t kPlenty = 1'000'000'000;

// Some items, loaded. Runs start at the one called `f`.
class Subject {
 public:
  explicit Subject(std::string_view items, std::size_t megabytes = 1024)
      : module_(testing::load_items(items)),
        interpreter_(testing::default_pipeline(), module_, megabytes << 20U) {}

  const Item& item(std::string_view name = "f") const { return *module_->find(name); }
  Interpreter& interpreter() { return interpreter_; }

  Values read(const Texts& texts) {
    Values values;
    for (const std::string& text : texts) {
      values.push_back(interpreter_.read_argument(*item().parameters[values.size()], text));
    }
    return values;
  }
  Trace trace(const Texts& texts, const RunOptions& options = {}) {
    return interpreter_.run(item(), read(texts), options);
  }
  // The trace, with node IDs cut to `KIND NAME/PATH` and no final newline.
  std::string run(const Texts& texts = {}, const RunOptions& options = {}) {
    std::string text = print(trace(texts, options));
    for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@')) {
      const std::size_t column = text.find(':', at) + 1;
      text.erase(at, text.find_first_not_of("0123456789", column) - at);
    }
    text.pop_back();
    return text;
  }
  std::string refusal(const Texts& texts) {
    try {
      return run(texts);
    } catch (const UsageError& error) {
      return error.what();
    }
  }

 private:
  ModulePtr module_;
  Interpreter interpreter_;
};

std::string def(std::string_view parameters, std::string_view results, std::string_view body) {
  return fmt::format("(spec f (params {}) (returns {}) (effects alloc panic io)) (def f (body {}))",
                     parameters, results, body);
}

// The checked run of one assert: `true`, `false`, `unknown`, or the detail of a fault.
std::string judge(std::string_view claim, std::string_view items = "", bool explore = false) {
  const Trace trace =
      Subject(def("", "", fmt::format("(assert {}) (return)", claim)) + " " + std::string(items))
          .trace({}, {.check = true, .explore = explore});
  if (trace.outcome == Outcome::Ok) return trace.unchecked.empty() ? "true" : "unknown";
  return trace.failure.family == Family::Assert && trace.outcome == Outcome::Contract
             ? "false"
             : trace.detail;
}

constexpr std::string_view kChain = "(data chain () (end) (link (item i64) (rest chain))) ";

TEST(Traces, ArithmeticFaultsShowTheirOperands) {
  const auto run = [](std::string_view expression, const char* a, const char* b) {
    return Subject(def("(a i64) (b i64)", "(r i64)", fmt::format("(return {})", expression)))
        .run({a, b});
  };
  EXPECT_EQ(run("(+ a b)", kMax, "1"),
            "err OVERFLOW at def f/2.1.1: (+ 9223372036854775807 1) = 9223372036854775808 leaves "
            "i64");
  EXPECT_THAT(run("(- a b)", kMin, "1"), EndsWith(" 1) = -9223372036854775809 leaves i64"));
  EXPECT_THAT(run("(* a b)", kMin, "2"), EndsWith(" 2) = -18446744073709551616 leaves i64"));
  EXPECT_THAT(run("(neg a)", kMin, "0"), EndsWith(": (neg -9223372036854775808) leaves i64"));
  EXPECT_EQ(run("(/ a b)", "7", "0"), "err DIV at def f/2.1.1: (/ 7 0) divides by zero");
  EXPECT_EQ(run("(% a b)", kMin, "-1"),
            "err DIV at def f/2.1.1: (% -9223372036854775808 -1) leaves i64");
  EXPECT_EQ(run("(/ a b)", "-7", "2"), "ok -3");
  EXPECT_EQ(run("(% a b)", "-7", "2"), "ok -1");
  EXPECT_EQ(run("(% a b)", "7", "-2"), "ok 1");
  EXPECT_THAT(run("(+ (/ a b) (% a b))", "1", "0"), StartsWith("err DIV at def f/2.1.1.1: (/ "));
  EXPECT_EQ(run("(if (or (== b 0) (> (/ a b) 0)) 1 2)", "1", "0"), "ok 1");
}

TEST(Traces, PrintsComeFirstAndValuesAreTerms) {
  EXPECT_EQ(Subject(def("", "", R"((print 1) (print -2) (panic "a \"b\" \\"))")).run(),
            "print 1\nprint -2\n"
            R"(panic "a \"b\" \\")");
  EXPECT_EQ(Subject(def("", "(v (vec i64)) (t (tuple bool (option i64)))",
                        "(return (seq-build 2 (fn (i) i)) (tuple true (some 3)))"))
                .run(),
            "ok (seq-lit 0 1) (tuple true (some 3))");
}

TEST(Traces, AWriteEvaluatesAllBeforeItTestsFromTheRootDown) {
  Subject write(def("(m (vec (vec i64))) (i i64) (j i64) (d i64)", "(r (vec (vec i64)))",
                    "(let-mut w (vec (vec i64)) m) (set-idx (idx w i) j (/ 6 d)) (return w)"));
  const std::string rows = "(seq-lit (seq-lit 1 2))";
  EXPECT_EQ(write.run({rows, "0", "1", "2"}), "ok (seq-lit (seq-lit 1 3))");
  EXPECT_THAT(write.run({rows, "5", "5", "0"}), StartsWith("err DIV"));
  EXPECT_EQ(write.run({rows, "5", "5", "1"}),
            "err BOUNDS at def f/2.2.1: (idx w 5) on a vector of length 1");
  EXPECT_EQ(write.run({rows, "0", "-1", "1"}),
            "err BOUNDS at def f/2.2: (set-idx (idx w i) -1 ...) on a vector of length 2");
}

TEST(Traces, ReadsThatMissAreErrsAtRunTimeAndContractsInGhostCode) {
  Subject read(def("(v (vec (option i64))) (i i64)", "(r i64)",
                   "(assert (is some (idx v (- i 1)))) (return (field (idx v i) value))"));
  EXPECT_EQ(read.run({"(seq-lit (some 4))", "0"}), "ok 4");
  EXPECT_EQ(read.run({"(seq-lit (none))", "0"}),
            "err FIELD at def f/2.2.1: a none value has no field value");
  EXPECT_EQ(read.run({"(seq-lit)", "-1"}),
            "err BOUNDS at def f/2.2.1.1: (idx s -1) on a sequence of length 0");
  EXPECT_EQ(read.run({"(seq-lit)", "0"}, kChecked),
            "contract BOUNDS def f/2.1.1.2 at def f/2.1.1.2: (idx s -1) on a sequence of length 0");

  EXPECT_EQ(judge("(== 0 (len (take (seq-lit 1) 2)))"), "(take s 2) on a sequence of length 1");
  EXPECT_EQ(judge("(== 0 (len (drop (seq-lit 1) -1)))"), "(drop s -1) on a sequence of length 1");
  EXPECT_EQ(judge("(== 0 (last (drop (seq-lit 1) 1)))"), "(last s) of an empty sequence");
  EXPECT_EQ(judge("(== 0 (len (seq-build -2 (fn (i) i))))"),
            "(seq-build -2 ...) has a negative length");
  EXPECT_EQ(judge("(== 0 (lookup (map-lit (1 2)) 3))"), "(lookup m 3) of a map without that key");
  EXPECT_EQ(judge("(== 0 (% 1 0))"), "(% 1 0) divides by zero");
}

TEST(Values, AWriteNeverShowsThroughACopy) {
  EXPECT_EQ(Subject(def("(v (vec i64))", "(r (vec i64)) (x i64)", R"(
      (let-mut w (vec i64) v) (ghost-let front (seq int) (take w 1))
      (set-idx w 0 9) (push w 8)
      (assert (and (== v (seq-lit 1 2)) (== front (seq-lit 1))))
      (let-mut t (tuple i64 i64) (tuple 1 2)) (let u (tuple i64 i64) t)
      (let old i64 (replace (get t 0) 5))
      (return w (+ (get u 0) (* 10 (+ old (get t 0))))))"))
                .run({"(seq-lit 1 2)"}, kChecked),
            "ok (seq-lit 9 2 8) 61");
}

TEST(Values, GhostOperationsAreExact) {
  for (const char* claim : {
           "(== (* 9223372036854775807 4) 36893488147419103228)",
           "(== (/ -9223372036854775808 -1) 9223372036854775808)",
           "(== (% -36893488147419103231 2) -1)",
           "(== (- (+ 9223372036854775807 1) 1) 9223372036854775807)",
           "(== (concat (drop (seq-lit 1 2) 1) (seq-lit 3)) (seq-lit 2 3))",
           "(== (multiset (seq-lit 2 1 2)) (msum (multiset (seq-lit 2)) (multiset (seq-lit 1 2))))",
           "(!= (multiset (seq-lit 1 2 2)) (multiset (seq-lit 1 1 2)))",
           "(== (occurrences (seq-lit 2 1 2) 2) 2)",
           "(== (union (map-lit (1 2) (1 3) (4 0)) (map-lit (4 5))) (update (map-lit (1 3)) 4 5))",
           "(== (diff (iset-lit 1 2 3) (iset-of ((x int)) (> x 2))) (iset-lit 2 1))",
           "(contains (inter (iset-of ((x int)) (> x 2)) (iset-of ((y int)) (> y 5))) 6)",
           "(== (iset-of ((x int)) (and (< 0 x) (< x 3))) (iset-lit 1 2))",
           "(== (rank (link 1 (link 2 (end)))) 2)",
       }) {
    EXPECT_EQ(judge(claim, kChain), "true") << claim;
    EXPECT_EQ(judge(fmt::format("(not {})", claim), kChain), "false") << claim;
  }
}

constexpr std::string_view kCountDown = R"(
    (spec f (params (n i64) (by i64)) (returns (r i64))
      (requires (>= n -5)) (ensures (!= r 7)) (effects))
    (def f (decreases n) (body
      (if (== n 0) (return by) (block))
      (let ((rest i64)) (call f (- n by) by))
      (return rest))))";

TEST(Checks, CallsTestRequiresThenTheMeasureAndReturnsTestEnsures) {
  Subject count(kCountDown);
  EXPECT_EQ(count.run({"4", "2"}, kChecked), "ok 2");
  EXPECT_EQ(count.run({"-6", "1"}, kChecked),
            "contract PRE spec f/4.1 at spec f: (>= n -5) is false");
  EXPECT_EQ(count.run({"1", "9"}, kChecked),
            "contract PRE spec f/4.1 at def f/3.2.2: (>= n -5) is false");
  EXPECT_THAT(count.run({"1", "2"}, kChecked),
              AllOf(StartsWith("contract TERM "),
                    EndsWith(": the measure is -1 at a recursive call from measure 1")));
  EXPECT_THAT(count.run({"1", "0"}, kChecked), EndsWith("is 1 at a recursive call from measure 1"));
  EXPECT_EQ(count.run({"7", "7"}, kChecked),
            "contract POST spec f/5.1 at def f/3.1.2: (!= r 7) is false");
  EXPECT_EQ(count.run({"7", "7"}), "ok 7");
}

TEST(Checks, LoopsTestInvariantsAndTheMeasureInOrder) {
  Subject loop(def("(from i64) (by i64) (top i64)", "", R"(
      (let-mut i i64 from)
      (while (< i 4) (invariant (>= i 0)) (decreases (- top i)) (set i (+ i by)))
      (return))"));
  EXPECT_EQ(loop.run({"0", "1", "3"}, kChecked), "ok");
  EXPECT_EQ(loop.run({"-1", "1", "-9"}, kChecked),
            "contract INV-ENTRY def f/2.2.2.1 at def f/2.2.2.1: (>= i 0) is false");
  EXPECT_THAT(loop.run({"0", "-1", "3"}, kChecked), StartsWith("contract INV-KEEP def f/2.2.2.1"));
  EXPECT_THAT(loop.run({"0", "1", "2"}, kChecked),
              EndsWith(": the measure is -1 while the loop condition holds"));
  EXPECT_EQ(loop.run({"0", "0", "3"}, kChecked),
            "contract TERM def f/2.2.3.1 at def f/2.2: the measure went from 3 to 3");
}

TEST(Checks, ALemmaCallTestsBothContractsAndSkipsTheBody) {
  Subject caller(def("(n i64)", "", "(forall ((k int)) (call small k)) (call small n) (return)") +
                 R"(
      (lemma small (params (x int)) (requires (> x 0)) (ensures (< x 5)) (body (assert false))))");
  EXPECT_EQ(caller.run({"1"}, kChecked), "ok");
  EXPECT_THAT(caller.run({"0"}, kChecked), StartsWith("contract PRE lemma small/3.1 at def f/2.2"));
  EXPECT_THAT(caller.run({"5"}, kChecked), StartsWith("contract POST lemma small/4.1 at "));
  EXPECT_EQ(caller.run({"5"}), "ok");
}

TEST(Checks, GhostFnsAreMemoizedAndKeepTheirContracts) {
  constexpr std::string_view kItems = R"(
      (ghost-fn fib ((n int)) int (requires (>= n 0)) (decreases n)
        (body (if (< n 2) n (+ (fib (- n 1)) (fib (- n 2))))))
      (ghost-fn circle ((n int)) bool (requires (circle n)) (decreases n) (body true)))";
  EXPECT_EQ(judge("(== (fib 100) 354224848179261915075)", kItems), "true");
  EXPECT_EQ(judge("(== (fib -1) 0)", kItems), "(>= n 0) is false");
  EXPECT_EQ(judge("(circle 1)", kItems), "a recursive call with its caller's own arguments");
}

TEST(Checks, WhatIsUnknownIsLoggedOnceAndNeverFatal) {
  EXPECT_EQ(Subject(def("", "", R"(
      (obtain ((w int)) (> w 0))
      (let-mut i i64 0)
      (while (< i 2) (decreases (- 2 i)) (assert (< (+ w 1) 0)) (print i) (set i (+ i 1)))
      (assert (and (> w 0) (== (/ 1 0) 0)))
      (assert (or true (> w 0)))
      (return))"))
                .run({}, kChecked),
            "print 0\nprint 1\n"
            "unchecked ASSERT def f/2.1 at def f/2.1\n"
            "unchecked ASSERT def f/2.3.3 at def f/2.3.3\n"
            "unchecked ASSERT def f/2.4 at def f/2.4\nok");
}

TEST(Checks, AContractCanBeAskedWithoutARun) {
  Subject count(kCountDown);
  Interpreter& interpreter = count.interpreter();
  const Item& spec = count.item();
  EXPECT_EQ(interpreter.admits(spec, count.read({"-5", "0"}), {}), Truth::True);
  EXPECT_EQ(interpreter.admits(spec, count.read({"-6", "0"}), {}), Truth::False);
  EXPECT_EQ(interpreter.admits(spec, count.read({"1", "0"}), {.max_steps = 1}), Truth::Unknown);
  EXPECT_EQ(interpreter.holds(spec, spec.postconditions[0], count.read({"1", "1"}),
                              {Value::integer(7)}, {}),
            Truth::False);
}

TEST(Checks, RecordsThoseThatEachRunEvaluated) {
  Subject branch(def("(a i64)", "(r i64)", "(if (> a 0) (return (+ a 1)) (return (/ 1 (- a 1))))"));
  const auto families = [&](const char* argument) {
    std::vector<Family> found;
    for (const Check& check : branch.trace({argument}, {.record_evaluated = true}).evaluated) {
      found.push_back(check.family);
    }
    return found;
  };
  EXPECT_THAT(families("0"), ::testing::UnorderedElementsAre(Family::Div, Family::Overflow));
  EXPECT_THAT(families("1"), ElementsAre(Family::Overflow));
}

TEST(Quantifiers, EnumerateWhatTheGuardBounds) {
  const std::vector<std::pair<const char*, const char*>> cases = {
      {"(forall ((i int)) (=> (and (<= 0 i) (< i 3)) (< (* i i) 5)))", "true"},
      {"(forall ((i int)) (=> (and (>= i 0) (>= 3 i)) (< (* i i) 5)))", "false"},
      {"(forall ((i int)) (=> (and (> i 0) (> 3 i)) (== (* i (- 3 i)) 2)))", "true"},
      {"(exists ((i int)) (and (== i 4) (== (* i i) 16)))", "true"},
      {"(exists ((i int)) (and (< 3 i) (< i 4)))", "false"},
      {"(forall ((i int) (j int)) (=> (and (and (<= 0 i) (< i j)) (< j 4)) (< (+ i j) 6)))",
       "true"},
      {"(forall ((j int) (i int)) (=> (and (and (<= 0 i) (< i j)) (< j 4)) (< (+ i j) 5)))",
       "false"},
      {"(forall ((x int)) (=> (contains (seq-lit 2 8) x) (== (% x 2) 0)))", "true"},
      {"(exists ((x int)) (and (contains (map-lit (1 2)) x) (== x 2)))", "false"},
      {"(exists ((t (tuple int bool))) (contains (iset-lit (tuple 1 true)) t))", "true"},
      {"(forall ((a bool) (b bool)) (or a (not b)))", "false"},
      {"(exists ((i int)) (and (< 9223372036854775806 i) (< i 9223372036854775809)))", "true"},
      // No bound, or none ahead of a conjunct that could fault.
      {"(forall ((i int)) (=> (<= 0 i) (<= 0 i)))", "unknown"},
      {"(forall ((i int)) (or (< i 0) (> i 3)))", "unknown"},
      {"(forall ((i int)) (=> (and (and (<= 0 i) (> (/ 6 (- i 9)) 0)) (< i 3)) true))", "unknown"},
      {"(forall ((i int)) (=> (and (and (<= 0 i) (!= i 1)) (< i 3)) (!= i 1)))", "true"},
      // A later point still faults, and a deciding point beats an unknown one.
      {"(exists ((i int)) (and (and (<= 0 i) (< i 2)) (== (idx (seq-lit 5) i) 5)))",
       "(idx s 1) on a sequence of length 1"},
      {"(exists ((b bool)) (or b (forall ((i int)) (== i i))))", "true"},
      {"(forall ((b bool)) (or b (forall ((i int)) (== i i))))", "unknown"},
  };
  for (const auto& [claim, expected] : cases) EXPECT_EQ(judge(claim), expected) << claim;
}

TEST(Quantifiers, ExploringLooksInsideGhostFnsAndNeverGuessesATruth) {
  constexpr std::string_view kKnown = R"((ghost-fn known ((s (seq int)) (v int)) bool
      (body (and (and (<= 0 v) (< v (len s))) (>= (idx s v) 0)))))";
  const auto below = [](int top) {
    return fmt::format("(forall ((v int)) (=> (known (seq-lit 0 -1 4) v) (< v {})))", top);
  };
  EXPECT_EQ(judge(below(3), kKnown), "unknown");
  EXPECT_EQ(judge(below(3), kKnown, true), "true");
  EXPECT_EQ(judge(below(2), kKnown, true), "false");
  EXPECT_EQ(judge("(exists ((x int)) (== (* x x) 1))", "", true), "true");
  EXPECT_EQ(judge("(forall ((x int)) (!= (* x x) 1522756000000))", "", true), "unknown");
}

// Recording turns the fast paths off, so it gives the count of one node at a time.
TEST(Limits, EachStatementAndExpressionNodeIsAStep) {
  Subject sum(def("(v (vec (tuple i64 bool)))", "(r i64)", R"(
      (assert false)
      (let b bool (not (get (idx v 0) 1)))
      (return (+ (neg (get (idx v 0) 0)) (len v))))"));
  const Texts arguments = {"(seq-lit (tuple 5 true))"};
  EXPECT_EQ(sum.trace(arguments).steps, 16);
  EXPECT_EQ(sum.run(arguments, {.max_steps = 16}), "ok -4");
  EXPECT_EQ(sum.run(arguments, {.max_steps = 15}), "limit steps at def f/2.3.1.2.1");
  for (std::uint64_t fuel = 0; fuel < 16; ++fuel) {
    EXPECT_EQ(sum.run(arguments, {.max_steps = fuel}),
              sum.run(arguments, {.record_evaluated = true, .max_steps = fuel}));
  }
}

TEST(Limits, AThousandCallsNestAndTheStackGrowsForMore) {
  Subject count(kCountDown);
  EXPECT_EQ(count.run({"999", "1"}), "ok 1");
  EXPECT_EQ(count.run({"1000", "1"}), "limit depth at def f/3.2.2");
  EXPECT_EQ(count.run({"100000", "1"}, {.max_steps = kPlenty, .max_depth = 200'000}), "ok 1");
  EXPECT_EQ(judge("(deep 5000)", R"((ghost-fn deep ((n int)) bool (decreases n)
      (body (or (<= n 0) (deep (- n 1))))))"),
            "depth");
}

TEST(Limits, AHugeSeqBuildEndsInALimitOrItsFirstFault) {
  Subject build(def("(n i64) (d i64)", "(v (vec i64))", "(return (seq-build n (fn (i) (/ i d))))"),
                8);
  EXPECT_THAT(build.run({kMax, "1"}, {.max_steps = 100'000}), StartsWith("limit steps at def f/"));
  EXPECT_EQ(build.run({kMax, "1"}, {.max_steps = kPlenty}), "limit memory at def f/2.1.1");
  EXPECT_EQ(build.run({"10000000", "1"}, {.max_steps = kPlenty}), "limit memory at def f/2.1.1");
  EXPECT_THAT(build.run({kMax, "0"}), StartsWith("err DIV"));
  EXPECT_EQ(build.run({"2", "1"}), "ok (seq-lit 0 1)");
  EXPECT_EQ(judge("(== 0 (len (seq-build 99999999999999999999 (fn (i) i))))"), "steps");
}

TEST(Limits, GhostValuesThatDoubleMeetTheMemoryLimit) {
  const auto doubling = [](std::string_view type, std::string_view first, std::string_view next) {
    return Subject(def("", "",
                       fmt::format(R"((ghost-let-mut g {} {}) (let-mut i i64 0)
        (while (< i 99) (decreases (- 99 i)) (ghost-set g {}) (set i (+ i 1))) (return))",
                                   type, first, next)),
                   8)
        .run({}, kChecked);
  };
  EXPECT_THAT(doubling("(seq int)", "(seq-lit 1)", "(concat g g)"), StartsWith("limit memory"));
  EXPECT_THAT(doubling("int", "3", "(* g g)"), StartsWith("limit memory"));
}

TEST(Limits, ARunCanBeCancelled) {
  const std::atomic<bool> cancel = true;
  EXPECT_THROW(Subject(kCountDown).run({"1", "1"}, {.cancel = &cancel}), Cancelled);
}

TEST(Limits, AMillionLinksAreBuiltComparedPrintedAndDropped) {
  Subject chains(std::string(kChain) + def("(n i64)", "(r chain)", R"(
      (let ((a chain)) (call build n)) (let ((b chain)) (call build n))
      (assert (and (== a b) (== (rank a) n)))
      (return a))") +
                 R"(
      (spec build (params (n i64)) (returns (r chain)) (effects alloc))
      (def build (body (let-mut c chain (end)) (let-mut i i64 0)
        (while (< i n) (decreases (- n i)) (set c (link 7 c)) (set i (+ i 1))) (return c)))
      (spec same (params (c chain)) (returns (r chain)) (effects)) (def same (body (return c))))");
  const std::int64_t held = heap_bytes();
  const Trace built = chains.trace({"1000000"}, {.check = true, .max_steps = kPlenty});
  ASSERT_EQ(built.outcome, Outcome::Ok) << outcome_line(built);
  EXPECT_TRUE(built.unchecked.empty());
  EXPECT_EQ(print(built.results[0]).size(), 1'000'000 * std::size("(link 7 ") + 5);
  EXPECT_TRUE(chains.interpreter().run(chains.item("same"), built.results, {}).results ==
              built.results);
  EXPECT_LT(heap_bytes() - held, 1000);
}

TEST(Arguments, AreClosedGhostExpressions) {
  Subject echo(def("(n i64) (v (vec i64))", "(m i64) (w (vec i64))", "(return n v)"));
  EXPECT_EQ(echo.run({"(* 6 7)", "(concat (seq-lit (+ 1 1)) (seq-build 2 (fn (i) i)))"}),
            "ok 42 (seq-lit 2 0 1)");
  EXPECT_EQ(echo.read({"0", "(seq-build 1000000 (fn (i) i))"})[1].parts().size(), 1'000'000);
}

TEST(Arguments, ABadOneNamesItsParameterItsTypeAndAnExample) {
  Subject number(def("(n i64)", "", "(return)"));
  for (const char* text :
       {"", "true", "1.5", "n", "1 2", "(+ 1", "9223372036854775808", "(* 4611686018427387904 2)",
        "(/ 1 0)", "(seq-lit 1)", "(if (forall ((x int)) (== x x)) 1 2)"}) {
    EXPECT_THAT(number.refusal({text}), AllOf(StartsWith("parameter `n` has type i64, but `"),
                                              EndsWith("; write a value such as -3")));
  }
  EXPECT_THROW(number.interpreter().run(number.item(), {Value::boolean(true)}, {}), UsageError);
}

TEST(Arguments, TheExampleIsAValueAndSaysHowToWriteAVector) {
  const std::string items = std::string(kChain) + R"(
      (data graph () (graph_of (arcs (vec (vec i64)))))
      (data rose () (bush (label bool) (kids (vec rose))))
      (data hidden () (many (all (vec i64))) (nothing)) )";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"(ref (slice i64))", "(seq-lit -3)"},
      {"graph", "(graph_of (seq-lit (seq-lit -3)))"},
      {"(tuple rose chain)", "(tuple (bush true (seq-lit)) (link -3 (end)))"},
      {"(option hidden)", "(some (nothing))"}};
  for (const auto& [type, example] : cases) {
    Subject taker(items + def(fmt::format("(x {})", type), "", "(return)"));
    for (const char* text : {"[1, 2]", "(vec 1)", "(graph_of (vec (vec 1)))", "(tuple 1)"}) {
      EXPECT_THAT(taker.refusal({text}),
                  HasSubstr("such as " + example + "; a vector is `seq-lit`"));
    }
    EXPECT_EQ(taker.run({example}), "ok");
  }
}

}  // namespace
}  // namespace b17::interp
