// Which goals an item has, in what order, and under what names. What they prove is for the suite.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "b17/support/text.hpp"
#include "b17/testing.hpp"
#include "generator.hpp"

namespace b17::goals {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

// The goals of the item `f`.
struct Goals {
  explicit Goals(std::string_view items, const GoalRequest& request = {})
      : module(testing::load_items(items)),
        set(Generator(testing::default_pipeline()).generate(*module, *module->find("f"), request)) {
  }

  std::vector<std::string> texts() const {
    std::vector<std::string> lines;
    lines.reserve(set.goals.size());
    for (const Goal& goal : set.goals) {
      lines.push_back(fmt::format("{} {}", family_name(goal.site.family), goal.site.text));
    }
    return lines;
  }

  ModulePtr module;
  GoalSet set;
};

std::string def_with(std::string_view parameters, std::string_view body) {
  return fmt::format("(spec f (params {}) (returns) (effects alloc panic io)) (def f (body {}))",
                     parameters, body);
}

TEST(Goals, OfRuntimeArithmetic) {
  EXPECT_THAT(
      Goals(def_with("(a i64) (b i64)", "(print (/ (+ a 1) b)) (return)")).texts(),
      ElementsAre("OVERFLOW (in_i64 (+ a 1))",
                  "DIV (and (!= b 0) (not (and (== (+ a 1) -9223372036854775808) (== b -1))))"));
}

TEST(Goals, OfGhostOperations) {
  const Goals goals(R"(
    (ghost-fn f ((s (seq int)) (m (map int int)) (o (option int)) (k int)) (seq int)
      (body (seq-build (/ (last (take s k)) (+ (lookup m k) (field o value))) (fn (i) i)))))");
  EXPECT_THAT(
      goals.texts(),
      ElementsAre("BOUNDS (and (<= 0 k) (<= k (len s)))", "BOUNDS (> (len (take s k)) 0)",
                  "BOUNDS (contains m k)", "FIELD (is some o)",
                  "DIV (!= (+ (lookup m k) (field o value)) 0)", HasSubstr("BOUNDS (>= (/ (last")));
}

TEST(Goals, OfAPlaceComeRootOutwardThenTheValueThenThePush) {
  const Goals goals(
      def_with("(given (vec (vec i64))) (i i64)",
               "(let-mut v (vec (vec i64)) given) (push (idx v i) (neg i)) (return)"));
  EXPECT_THAT(goals.texts(),
              ElementsAre("BOUNDS (and (<= 0 i) (< i (len v)))", "OVERFLOW (in_i64 (neg i))",
                          "OVERFLOW (in_i64 (+ (len (idx v i)) 1))"));
}

TEST(Goals, OfALoopCheckItsConditionTwice) {
  const Goals goals(def_with("(n i64)", R"(
    (let-mut i i64 0)
    (while (< (+ i 1) n) (invariant (<= 0 i)) (decreases (- n i)) (set i n))
    (return))"));
  EXPECT_THAT(goals.texts(), ElementsAre("INV-ENTRY (<= 0 i)", "OVERFLOW (in_i64 (+ i 1))",
                                         "OVERFLOW (in_i64 (+ i 1))", "TERM (<= 0 (- n i))",
                                         "INV-KEEP (<= 0 i)", "TERM (decreases (- n i))"));
  EXPECT_EQ(goals.set.goals[2].site.id, goals.set.goals[1].site.id + " #2");
}

TEST(Goals, OfASelfCallAreEachRequiresThenTheMeasure) {
  const Goals goals(
      "(lemma f (params (n int)) (requires (>= n 0) (< n 9)) (ensures (< n 10)) (decreases n)\n"
      "  (body (call f (- n 1))))");
  EXPECT_THAT(goals.texts(),
              ElementsAre("PRE (>= (- n 1) 0)", "PRE (< (- n 1) 9)",
                          "TERM (and (<= 0 (- n 1)) (< (- n 1) n))", "POST (< n 10)"));
  EXPECT_EQ(goals.set.goals[1].site.id, "lemma f/6.1@3:9 lemma f/3.2@2:46");
}

TEST(Goals, EndWithThePath) {
  EXPECT_THAT(Goals(def_with("(a i64)", "(panic \"no\") (print (+ a 1)) (return)")).texts(),
              IsEmpty());
}

TEST(Goals, OfARecordHaveNoFieldCheck) {
  EXPECT_THAT(
      Goals("(data p () (p_of (x i64))) " + def_with("(a p)", "(print (field a x)) (return)"))
          .texts(),
      IsEmpty());
}

TEST(Queries, WithholdADefinitionFromItsOwnGoals) {
  const std::string_view items = R"(
    (ghost-fn NAME ((n int)) int (decreases n) (body (if (<= n 0) 0 (/ 1 (NAME (- n 1)))))))";
  const auto axioms_of = [](const Goals& goals) {
    std::string names;
    for (const Axiom& axiom : goals.set.axioms) names += axiom.name + "\n";
    return names;
  };
  const auto named = [&](std::string_view name) {
    std::string text(items);
    for (std::size_t at = 0; (at = text.find("NAME")) != std::string::npos;) {
      text.replace(at, 4, name);
    }
    return text;
  };
  EXPECT_THAT(axioms_of(Goals(named("f"))), Not(HasSubstr("the definition of")));
  EXPECT_THAT(axioms_of(Goals(named("g") + " (lemma f (params) (ensures (== (g 0) 0)) (body))")),
              HasSubstr("the definition of g"));
}

TEST(Queries, HoldOnlyTheAxiomsThatTheyReach) {
  const Goals goals(R"(
    (lemma f (params (s (seq int)) (a int))
      (ensures (>= (len s) a) (== (len (concat s s)) (/ 7 a)))
      (body)))");
  const auto text_of = [&](const Goal& goal) {
    return smt::to_smtlib(
        make_query(goals.set, {.claim = goal.claim, .facts = goal.facts, .labels = true}), true);
  };
  ASSERT_EQ(goals.set.goals.size(), 3U);
  EXPECT_THAT(text_of(goals.set.goals[1]), Not(HasSubstr("concat")));
  EXPECT_THAT(text_of(goals.set.goals[2]), HasSubstr("concat"));
}

TEST(Queries, AreTheSameWhenAnExplanationIsAskedFor) {
  for (const std::string& path : testing::programs_in("suite/automation")) {
    const ModulePtr module = testing::load_file(path);
    for (const Item* item : module->own_items()) {
      const GoalSet plain = Generator(testing::default_pipeline()).generate(*module, *item, {});
      const GoalSet explained =
          Generator(testing::default_pipeline()).generate(*module, *item, {.explain = true});
      ASSERT_EQ(plain.goals.size(), explained.goals.size());
      for (std::size_t goal = 0; goal < plain.goals.size(); ++goal) {
        EXPECT_EQ(smt::encode(make_query(plain, plain.goals[goal])),
                  smt::encode(make_query(explained, explained.goals[goal])))
            << plain.goals[goal].site.id;
      }
    }
  }
}

TEST(Queries, GrowInStepWithBranchesInARow) {
  const auto size_with = [](std::size_t branches) {
    const std::vector<std::string> steps(branches, "(if (< x a) (set x (+ x 1)) (set x a))");
    const Goals goals(def_with(
        "(a i64)", "(let-mut x i64 0) " + join(steps, " ") + " (assert (<= x a)) (return)"));
    EXPECT_EQ(goals.set.goals.size(), branches + 1);
    return make_query(goals.set, goals.set.goals.back()).formulas.size();
  };
  EXPECT_LE(size_with(30), 3 * size_with(10));
}

TEST(Parts, ReachAConjunctThroughPredicates) {
  const Goals goals(R"(
    (ghost-fn between ((x int) (top int)) bool (body (and (<= 0 x) (< x top))))
    (lemma f (params (a int)) (ensures (and (!= a 3) (between (+ a 1) 9))) (body)))",
                    {.explain = true});
  const std::vector<GoalPart>& parts = goals.set.goals.at(0).parts;
  ASSERT_EQ(parts.size(), 3U);
  EXPECT_EQ(parts[2].text, "(< (+ a 1) 9)");
  EXPECT_THAT(parts[2].through, ElementsAre("between"));
}

TEST(Parts, ShowWhatBindsEachNameAndKeepItApartFromTheUsersOwn) {
  const Goals goals(R"(
    (ghost-fn below ((s (seq int)) (top int)) bool
      (body (forall ((i int)) (=> (contains s i) (and (<= 0 i) (< i top))))))
    (ghost-fn small ((o (option int))) bool
      (body (match o (case (none) true) (case (some i) (< i 9)))))
    (lemma f (params (a (seq int)) (i int) (o (option int)))
      (ensures (below a i) (small o)) (body)))",
                    {.explain = true});
  EXPECT_EQ(goals.set.goals.at(0).parts.at(1).text,
            "(forall ((i_1 int)) (=> (contains a i_1) (< i_1 i)))");
  EXPECT_EQ(goals.set.goals.at(1).parts.at(0).text, "(match o (case (some i_1) (< i_1 9)) ...)");
}

}  // namespace
}  // namespace b17::goals
