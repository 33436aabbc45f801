// One diagnostic for one cause, and advice that points at that cause.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>
#include <vector>

#include "workspace.hpp"

namespace b17::verifier {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::SizeIs;

// The step once for each number from 1 on, which stands at its `{0}`.
std::string repeated(std::string_view step, int count) {
  std::string text;
  for (int n = 1; n <= count; ++n) text += fmt::format(fmt::runtime(step), n) + "\n";
  return text;
}

std::string def_of(std::string_view contract, std::string_view body) {
  return fmt::format(
      " (spec f (params (x i64) (y i64) (a (ref (slice i64)))) (returns (r i64)) {} (effects))\n"
      "(def f (body {} (return 0)))",
      contract, body);
}

json::array diagnostics_of(std::string_view items, std::vector<std::string> flags = {}) {
  flags.insert(flags.end(), {"--format", "json", "--effort", "quick"});
  return parse_json(Workspace(items).verify(flags).out, "the diagnostics").as_array();
}

TEST(Causes, OneMistakeInManyPlacesIsOneDiagnostic) {
  constexpr int kPlaces = 12;
  const std::string callee = "(lemma needs (params (n int)) (requires (> n 0)) (body))";
  for (const std::string& items :
       {def_of("(ensures (<= r 0))", repeated("(if (== x {0}) (return {0}) (block))", kPlaces)),
        callee + def_of("", repeated("(call needs (- x {0}))", kPlaces)),
        def_of("", repeated("(let v{0} i64 (+ x {0}))", kPlaces)),
        def_of("", repeated("(let v{0} i64 (idx a {0}))", kPlaces)),
        def_of("", repeated("(assert (!= x {0}))", kPlaces))}) {
    EXPECT_THAT(diagnostics_of(items), SizeIs(1)) << items;
    const json::array all_pursued = diagnostics_of(items, {"--level", "L0"});
    ASSERT_THAT(all_pursued, SizeIs(1)) << items;
    EXPECT_EQ(text_at(all_pursued, "/0/status"), "refuted");
    EXPECT_THAT(all_pursued[0].at("same_cause").as_array(), SizeIs(kPlaces - 1));
    EXPECT_THAT(text_at(all_pursued, "/0/notes"), HasSubstr("11 more goals"));
  }
}

TEST(Causes, IndependentMistakesStayApart) {
  const std::string body = repeated("(let v{0} i64 (+ x {0}))", 4) +
                           repeated("(let w{0} i64 (- y {0}))", 4) +
                           "(assert (!= x 7)) (assert (> y 0)) (assert (< (len a) 3))";
  EXPECT_THAT(diagnostics_of(def_of("", body), {"--level", "L0"}), SizeIs(5));
}

TEST(Advice, AsksForARequiresWhereOnlyHugeInputsFail) {
  const json::array found = diagnostics_of(R"(
    (spec posts (params (fill i64) (rails i64)) (returns (out (vec i64))) (requires (>= rails 0)) (effects alloc))
    (def posts (body (let-mut v (vec i64) (vec-new)) (push v fill) (let-mut left i64 rails)
      (while (> left 0) (invariant (>= left 0)) (invariant (== (+ (len v) left) (+ rails 1)))
        (decreases left) (push v fill) (set left (- left 1)))
      (return v))))");
  ASSERT_THAT(found, SizeIs(1));
  EXPECT_THAT(text_at(found, "/0/help"), HasSubstr("`rails` is small"));
  EXPECT_THAT(text_at(found, "/0/help"), HasSubstr("`requires`"));
  EXPECT_THAT(one_line_json(found), Not(HasSubstr("invariant")));
}

TEST(Advice, AsksForALemmaAboutARecursiveFunction) {
  const std::string ones =
      "(ghost-fn ones ((n int)) int (decreases n) (body (if (<= n 0) 0 (+ 1 (ones (- n 1))))))";
  const json::array found = diagnostics_of(
      ones + def_of("(requires (>= x 0) (< x 1000)) (ensures (== (ones x) (+ x r)))",
                    "(let-mut i i64 0) (while (< i 3) (invariant (<= 0 i)) (decreases (- 3 i))"
                    " (set i (+ i 1)))"));
  ASSERT_THAT(found, SizeIs(1));
  EXPECT_THAT(text_at(found, "/0/help"), HasSubstr("`ones`"));
  EXPECT_THAT(text_at(found, "/0/help"), HasSubstr("in a lemma"));
}

TEST(Advice, BlamesACalleeOnlyForItsOwnResult) {
  const std::string callee =
      "(spec one (params) (returns (r i64)) (effects)) (def one (body (return 1)))";
  const auto help_for = [&](std::string_view claim) {
    const std::string body = fmt::format("(let ((n i64)) (call one)) (assert {})", claim);
    return text_at(diagnostics_of(callee + def_of("", body)), "/0/help");
  };
  EXPECT_THAT(help_for("(> n 0)"), HasSubstr("what `one` ensures"));
  EXPECT_THAT(help_for("(< (len a) 1000000000)"), Not(HasSubstr("`one`")));
}

TEST(Advice, BlamesTheConjunctThatTheCounterexampleBreaks) {
  for (const char* operation : {"(* x y)", "(+ x y)", "(- x y)"}) {
    const json::array found = diagnostics_of(def_of("", fmt::format("(let v i64 {})", operation)));
    const bool is_too_low = text_at(found, "/0/run").find("= -") != std::string::npos;
    EXPECT_EQ(text_at(found, "/0/failing_part").starts_with("(<= -"), is_too_low) << found;
  }
}

TEST(Advice, BlamesNoConjunctThatAnotherStrategyProves) {
  const json::array found = diagnostics_of(R"(
    (lemma l (params (s (seq int)) (t (iset int)))
      (ensures (and (>= (occurrences s 3) 0) (contains t 1))) (body)))");
  EXPECT_EQ(text_at(found, "/0/failing_part"), "(contains t 1)");
}

TEST(Advice, SaysWhereALimitIsSet) {
  Workspace space("(lemma l (params (x int)) (requires (> x 100)) (ensures (> x 77)) (body))");
  space.use_solvers({planted("fault: hog")}, "memory: 64");
  const std::string help = text_at(space.diagnostics(), "/0/help");
  ASSERT_THAT(help, HasSubstr("`--pipeline`"));
  const auto start = help.find("{extends");
  space.write("more.yaml", help.substr(start, help.rfind('`') - start));
  EXPECT_EQ(testing::run_b17c({"verify", "m.b17", "--pipeline", "./more.yaml"}, {}, space.path())
                .exit_code,
            0);
}

}  // namespace
}  // namespace b17::verifier
