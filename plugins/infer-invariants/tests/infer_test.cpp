#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "b17/errors.hpp"
#include "b17/infix.hpp"
#include "b17/kit/edits.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/json.hpp"
#include "b17/testing.hpp"

namespace b17::infer {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

Pipeline& infer_pipeline() {
  static auto* const pipeline = new Pipeline("infer");
  return *pipeline;
}

bool verifies(const ModulePtr& module, bool quick = false) {
  const VerifyRequest request{.solving = {.use_cache = false}, .explain = false, .quick = quick};
  return testing::default_pipeline().get<Verifier>().verify(module, request).verified;
}

ModulePtr edited(const ModulePtr& module, const std::vector<Edit>& edits) {
  const std::string text = apply_edits(*module->source(), edits);
  const Checked checked = check_variant(testing::default_pipeline(), *module, text);
  if (!checked.module) throw std::runtime_error(print(checked.diagnostics.at(0)));
  return checked.module;
}

std::vector<Edit> offers_in(const Checked& rewritten) {
  std::vector<Edit> edits;
  for (const Diagnostic& warning : rewritten.diagnostics) {
    edits.insert(edits.end(), warning.repairs.begin(), warning.repairs.end());
  }
  return edits;
}

// The rule for a bound or length invariant: nothing but variables, integers, `len`, `+`, `-`,
// comparisons and `and`.
bool is_bound(Term term) {
  using enum Kind;
  const bool allowed = term.is_atom() || is_one_of(term.kind(), Len, Add, Subtract, Equal, NotEqual,
                                                   Less, LessEqual, Greater, GreaterEqual, And);
  return allowed && std::ranges::all_of(term.operands(), is_bound);
}

ModulePtr without_invariants(const ModulePtr& module, bool bounds_only) {
  std::vector<Edit> edits;
  walk(module->tree().root(), [&](Term term) {
    if (term.kind() != Kind::Invariant || (bounds_only && !is_bound(term[1]))) return;
    edits.push_back(delete_edit(term));
  });
  return edited(module, edits);
}

ModulePtr task(std::string_view name) {
  return testing::load_file(testing::source_path(fmt::format("suite/accept/{}.b17", name)));
}

// The invariants that are inferred for a module, which must then verify.
std::vector<std::string> inferred_for(const ModulePtr& module) {
  const Checked rewritten = rewrite_module(infer_pipeline(), module);
  EXPECT_TRUE(verifies(rewritten.module, true)) << module->source()->text;
  std::vector<std::string> invariants;
  for (const Diagnostic& warning : rewritten.diagnostics) {
    for (const std::string& note : warning.notes) invariants.push_back(note.substr(note.find('(')));
  }
  return invariants;
}

// A goal that lacks a bound can use up the last rung's budget, so the count of those that fail
// without the stage keeps to the first rung, unless B17_ALL_RUNGS is set.
TEST(Tasks, VerifyAgainWithoutTheirBoundsAndTheEditsDoTheSame) {
  if (testing::solver_is_old()) GTEST_SKIP() << "this needs Z3 5.1";
  const std::vector<std::string> paths = testing::programs_in("suite/accept");
  ASSERT_EQ(paths.size(), 20);
  int failed_without = 0;
  int verified = 0;
  for (const std::string& path : paths) {
    const ModulePtr bare = without_invariants(testing::load_file(path), true);
    failed_without += verifies(bare, std::getenv("B17_ALL_RUNGS") == nullptr) ? 0 : 1;
    const Checked rewritten = rewrite_module(infer_pipeline(), bare);
    if (!verifies(rewritten.module, true)) continue;
    ++verified;
    const ModulePtr by_hand = edited(bare, offers_in(rewritten));
    EXPECT_TRUE(verifies(by_hand)) << path;
    EXPECT_EQ(print(by_hand->tree().root()), print(rewritten.module->tree().root()));
  }
  fmt::print("{} of 20 verify with the stage; {} fail without it\n", verified, failed_without);
  EXPECT_EQ(verified, 20);
  EXPECT_EQ(failed_without, 18);  // the other two have no loop
}

TEST(Tasks, AreLeftAloneWhileTheyVerify) {
  for (const std::string& path : testing::programs_in("suite/accept")) {
    const ModulePtr module = testing::load_file(path);
    const Checked rewritten = rewrite_module(infer_pipeline(), module);
    EXPECT_EQ(rewritten.module, module) << path;
    EXPECT_THAT(rewritten.diagnostics, IsEmpty()) << path;
  }
}

TEST(Tasks, StillFailWhenTheyAreWrong) {
  const std::vector<std::array<std::string_view, 3>> faults{
      {"find", "(while (< i (len a))", "(while (<= i (len a))"},
      {"find", "(let-mut i i64 0)", "(let-mut i i64 1)"},
      {"all_positive", "(set i (+ i 1))", "(set i (+ i 0))"},
      {"binary_search", "(set hi mid)", "(set hi (- mid 1))"},
      {"max_element", "(> (idx a i) best)", "(< (idx a i) best)"},
  };
  for (const auto& [name, right, wrong] : faults) {
    const ModulePtr bare = without_invariants(task(name), true);
    std::string text = bare->source()->text;
    text.replace(text.find(right), right.size(), wrong);
    const ModulePtr module = check_variant(infer_pipeline(), *bare, text).module;
    const Checked rewritten = rewrite_module(infer_pipeline(), module);
    EXPECT_EQ(rewritten.module, module) << wrong;
    EXPECT_FALSE(verifies(edited(module, offers_in(rewritten)), true)) << wrong;
  }
}

TEST(Guesses, WeakenTheEnsuresWhereNoInvariantIsLeft) {
  if (testing::solver_is_old()) GTEST_SKIP() << "this needs Z3 5.1";
  const auto last_for = [](std::string_view name) {
    const auto invariants = inferred_for(without_invariants(task(name), false));
    return invariants.empty() ? "" : invariants.back();
  };
  EXPECT_EQ(last_for("power"), "(invariant (== product (pow b i)))");
  EXPECT_EQ(last_for("is_sorted"), "(invariant (sorted (take a i)))");
  EXPECT_THAT(last_for("binary_search"), HasSubstr("(and (<= hi k) (< k (len a)))"));

  if (std::getenv("B17_ALL_TASKS") == nullptr) return;
  const auto mended = [](const std::string& path) {
    const ModulePtr bare = without_invariants(testing::load_file(path), false);
    return verifies(rewrite_module(infer_pipeline(), bare).module, true);
  };
  EXPECT_EQ(std::ranges::count_if(testing::programs_in("suite/accept"), mended), 12);
}

TEST(Guesses, RelateCountersOfDifferentPace) {
  EXPECT_THAT(
      inferred_for(testing::load_items(R"(
    (spec twice (params (n i64)) (returns (r i64)) (requires (<= 0 n) (<= n 1000))
      (ensures (== r (+ 5 (* 2 n)))) (effects))
    (def twice (body (let-mut left i64 n) (let-mut total i64 5)
      (while (> left 0) (decreases left) (set total (+ 2 total)) (set left (- left 1)))
      (return total))))")),
      ElementsAre("(invariant (<= 0 left))", "(invariant (== (* 2 (- n left)) (- total 5)))"));
}

TEST(Guesses, ServeLemmasAndReachIntoData) {
  EXPECT_THAT(inferred_for(testing::load_items(R"(
    (data bag () (filled (things (seq int))))
    (lemma walk (params (b bag)) (body (ghost-let-mut i int 0)
      (while (< i (len (field b things))) (decreases (- (len (field b things)) i))
        (ghost-set i (+ i 1)))
      (assert (== i (len (field b things)))))))")),
              ElementsAre("(invariant (<= i (len (field b things))))"));
}

// `k` is both a binder and a local, `hidden` is out of scope, and `short` takes no prefix.
TEST(Guesses, ThatBreakTierZeroAreRenamedOrLeftOut) {
  const auto invariants = inferred_for(testing::load_items(R"(
    (ghost-fn short ((s (vec i64))) bool (body (< (len s) 10)))
    (spec no_zero (params (a (vec i64))) (returns (r bool)) (requires (short a))
      (ensures (short a)
               (=> r (forall ((k int)) (=> (and (<= 0 k) (< k (len a))) (!= (idx a k) 0)))))
      (effects))
    (def no_zero (body (block (let hidden i64 (len a)) (assert (<= 0 hidden))) (let-mut k i64 0)
      (while (< k (len a)) (decreases (- (len a) k))
        (if (== (idx a k) 0) (return false) (set k (+ k 1))))
      (return true))))"));
  EXPECT_THAT(invariants, ::testing::Contains(HasSubstr("(and (<= 0 k_) (< k_ k))")));
}

// `(<= 0 i)` would let the first rung prove the assert.
TEST(Stage, LeavesAloneADefThatOnlyAHigherRungProves) {
  const ModulePtr module = testing::load_items(R"(
    (spec f (params (n i64)) (returns) (effects))
    (def f (body (let-mut i i64 0)
      (while (< i n) (decreases (- n i)) (set i (+ i 1)))
      (assert (or (<= 0 i) (exists ((x int) (y int)) (and (> (+ x y) i) (> (- x y) n)))))
      (return))))");
  ASSERT_FALSE(verifies(module, true));
  ASSERT_TRUE(verifies(module));
  const Checked rewritten = rewrite_module(infer_pipeline(), module);
  EXPECT_EQ(rewritten.module, module);
  EXPECT_THAT(rewritten.diagnostics, IsEmpty());
}

class Command : public ::testing::Test {
 protected:
  ProcessResult b17c(std::vector<std::string> words, std::string input = {}) const {
    return testing::run_b17c(std::move(words), std::move(input), folder.path());
  }
  json::array diagnostics(const std::string& pipeline, int exit_code) const {
    const ProcessResult result =
        b17c({"verify", "--pipeline", pipeline, "--no-cache", "--format", "json", "m.b17"});
    EXPECT_EQ(result.exit_code, exit_code) << result.out << result.err;
    return parse_json(result.out, "the diagnostics").as_array();
  }

  TemporaryFolder folder;
};

TEST_F(Command, OffersEditsThatAgentEditTakes) {
  std::string text;
  const ModulePtr bare = without_invariants(task("find"), false);
  for (const char byte : "\xEF\xBB\xBF" + bare->source()->text) {
    text += byte == '\n' ? "\r\n" : std::string(1, byte);
  }
  folder.write("m.b17", text);
  const json::array warnings = diagnostics("infer", 0);
  ASSERT_EQ(warnings.size(), 1);
  EXPECT_EQ(warnings[0].at("code"), "W-INFERRED");
  EXPECT_EQ(read_file(folder / "m.b17"), text);
  EXPECT_FALSE(std::filesystem::exists(folder / ".b17c"));

  EXPECT_EQ(b17c({"agent", "edit", "m.b17"}, one_line_json(warnings[0].at("repairs"))).exit_code,
            0);
  EXPECT_THAT(
      read_file(folder / "m.b17"),
      HasSubstr("\r\n        (invariant (<= 0 i))\r\n        (invariant (<= i (len a)))\r\n"));
  EXPECT_THAT(diagnostics("default", 0), IsEmpty());
}

TEST_F(Command, KeepsThePlaceOfWhatStillFails) {
  const auto counter = [](std::string_view name, int extra) {
    return fmt::format(R"(
      (spec {0} (params (n i64)) (returns (r i64)) (requires (<= 0 n))
        (ensures (<= 0 r) (== r (+ n {1}))) (effects))
      (def {0} (body (let-mut i i64 0)
        (while (< i n)
          (decreases (- n i))
          (set i (+ i 1)))
        (return i))))",
                       name, extra);
  };
  folder.write("m.b17", testing::module_text(counter("right", 0) + counter("wrong", 1)));
  const json::array with_stage = diagnostics("infer", 1);
  ASSERT_EQ(with_stage.size(), 2);
  EXPECT_EQ(with_stage[0].at("message"), "`right` verifies with 1 inferred invariant");
  EXPECT_EQ(with_stage[1].at("node"), diagnostics("default", 1).back().at("node"));
}

TEST_F(Command, OffersWhatHelpsADefThatStillFails) {
  folder.write("m.b17", testing::module_text(R"(
    (spec last_of (params (a (ref (slice i64)))) (returns (r i64)) (ensures (== r 7)) (effects))
    (def last_of (body (let-mut seen i64 0) (let-mut i i64 0)
      (while (< i (len a)) (decreases (- (len a) i)) (set seen (idx a i)) (set i (+ i 1)))
      (return seen))))"));
  const json::array found = diagnostics("infer", 1);
  // The offer, and the refuted `ensures`. After that the other goal is not pursued.
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[1].at("code"), "E-PROOF-POST");
  EXPECT_EQ(found[0].at("message"),
            "1 inferred invariant would prove 1 of the 2 unproved goals of `last_of`");
  EXPECT_EQ(b17c({"agent", "edit", "m.b17"}, one_line_json(found[0].at("repairs"))).exit_code, 0);
  EXPECT_EQ(diagnostics("default", 1).size(), 1);
}

// With no settler, since what that proves costs no effort.
TEST_F(Command, HeedsItsOptions) {
  const ModulePtr bare = without_invariants(task("min_index"), false);
  const auto rewritten_with = [&](std::string_view options) {
    Pipeline pipeline(
        folder.write("p.yaml", fmt::format("extends: infer\nremove: [settle]\nstages:\n"
                                           "  - {{use: infer-invariants, with: {{{}}}}}\n"
                                           "  - {{use: smt-z3, with: {{first_budget: 100000}}}}\n",
                                           options)));
    return rewrite_module(pipeline, bare).module != bare;
  };
  EXPECT_TRUE(rewritten_with("cache: kept"));
  EXPECT_TRUE(std::filesystem::exists(folder / "kept"));
  EXPECT_FALSE(rewritten_with("effort: 1"));
  EXPECT_FALSE(rewritten_with("guesses: 1"));
  EXPECT_THROW(rewritten_with("patience: 101"), UsageError);
}

TEST(Infix, LoopsGetTheirInvariantsAndIndexesInTheirOwnSpelling) {
  const ModulePtr module = testing::load_infix(R"(
    ghost fn total(s: seq<int>) -> int { if len(s) == 0 { 0 } else { total(s[..len(s) - 1]) + last(s) } }
    fn sum(a: &[u8]) -> i64 requires len(a) < 1000 ensures result == total(a) {
      var running = 0;
      for x in a { running += x; }
      return running;
    }
    fn clear(v: &mut [u8]) ensures forall k in 0..len(v) :: v[k] == 0 {
      for i in 0..len(v) // with a { in it
      { v[i] = 0; }
    }
    fn bounds(a: &[i64]) -> (r: i64, ok: bool) requires len(a) > 0 ensures forall x in a :: x <= r {
      var best = a[0];
      for x in a invariant (best in a),{ if x > best { best = x; } }
      return (best, true);
    })");
  const Checked rewritten = rewrite_module(infer_pipeline(), module);
  const ModulePtr by_hand = edited(module, offers_in(rewritten));
  const std::string& text = by_hand->source()->text;
  EXPECT_EQ(text, rewritten.module->source()->text);
  EXPECT_THAT(text, HasSubstr("for i, x in a invariant running == total(a[..i]) {"));
  EXPECT_THAT(text, HasSubstr("invariant forall k in 0..i :: v[k] == 0 { v[i] = 0; }"));
  EXPECT_THAT(text, HasSubstr("(best in a), invariant forall x_ in a[..i] :: x_ <= best {"));
  EXPECT_TRUE(verifies(by_hand));
}

}  // namespace
}  // namespace b17::infer
