// Lean itself. It is large, so these tests exist only when B17_LEAN is set.
#include <cstdlib>
#include <utility>

#include "b17/kit/roles/proofs.hpp"
#include "problems.hpp"
#include "program.hpp"

namespace b17::lean {
namespace {

using smt::Expr;
using smt::kInt;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

class RealLean : public WithStage, public ::testing::WithParamInterface<int> {
 protected:
  // Equal to `value`, but a constant, so that the builders can't fold it.
  Expr opaque(Expr value) {
    const Expr constant = f.constant(f.sort_of(value), "");
    query.assumptions.push_back(f.equal(constant, value));
    return constant;
  }

  void expect_all(bool is_proved, const smt::Exprs& claims) {
    std::vector<smt::Query> problems(claims.size(), query);
    for (std::size_t i = 0; i < claims.size(); ++i) problems[i].claim = claims[i];
    const std::vector<KernelVerdict> verdicts = check(problems, "");
    std::vector<std::string> reasons;
    reasons.reserve(verdicts.size());
    for (const KernelVerdict& verdict : verdicts) reasons.push_back(verdict.reason);
    EXPECT_THAT(reasons, Each(is_proved ? "" : "Lean found no proof"));
    EXPECT_THAT(accepted(verdicts), Each(is_proved));
  }

  // Lean, with its input passed through sed.
  std::string edited(const std::string& edit) {
    return scripted(fmt::format("sed '{}' | '{}' \"$@\"", edit, find_lean({}).path));
  }

  smt::Query query;
  smt::Formulas& f = query.formulas;
};

INSTANTIATE_TEST_SUITE_P(OnRequest, RealLean,
                         ::testing::ValuesIn(std::vector<int>(std::getenv("B17_LEAN") ? 1 : 0)));
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(RealLean);

TEST_P(RealLean, GivesEachOperationOnIntegersItsMeaning) {
  const Expr a = opaque(f.number(-7));
  const Expr b = opaque(f.number(3));
  smt::Exprs right;
  smt::Exprs wrong;
  for (const auto& [term, value] : std::vector<std::pair<Expr, int>>{
           {f.add(a, b), -4},
           {f.subtract(f.number(1), b), -2},
           {f.multiply(a, b), -21},
           {f.negate(a), 7},
           {f.div(a, 2), -4},
           {f.mod(a, 2), 1},
           {f.ite(f.less(b, f.number(3)), a, b), 3},
           {f.ite(f.less_equal(b, f.number(3)), a, b), -7},
           {f.ite(f.implies(f.less(b, a), f.equal(a, b)), a, b), -7},
           {f.ite(f.conjunction({f.less(a, b), f.negation(f.less(a, b))}), a, b), 3},
           {f.ite(f.disjunction({f.less(b, a), f.less(a, b)}), a, b), -7}}) {
    right.push_back(f.equal(term, f.number(value)));
    wrong.push_back(f.equal(term, f.number(value + 1)));
  }
  expect_all(true, right);
  expect_all(false, wrong);
}

TEST_P(RealLean, GivesEachOperationOnBitVectorsItsMeaning) {
  using enum smt::BitVectorOp;
  const Expr a = f.bit_vector(-106, 8);
  smt::Exprs terms{f.bit_vector(Not, {a}), f.bit_vector(Negate, {a}), f.extract(a, 1, 3),
                   f.extend(a, false, 9), f.extend(a, true, 70)};
  const Expr nine = f.bit_vector(Add, {f.bit_vector(4, 8), f.bit_vector(5, 8)});
  for (const Expr b : {f.bit_vector(3, 8), f.bit_vector(0, 8), nine}) {
    for (const smt::BitVectorOp op :
         {And, Or, Xor, Add, Subtract, Multiply, Divide, Remainder, ShiftLeft, ShiftRight,
          ShiftRightSigned, Less, LessSigned, Concat}) {
      terms.push_back(f.bit_vector(op, {a, b}));
    }
  }
  // A solver says what each comes to.
  query.claim = f.truth(false);
  query.watched = terms;
  Solver& solver = testing::default_pipeline().get<Solver>();
  const auto values = solver.solve(query, {.budget = solver.rungs()[0].bit_vector_budget}).values;
  ASSERT_EQ(values.size(), terms.size());
  smt::Exprs right;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Expr value = f.sort_of(terms[i]) == smt::kBool
                           ? f.truth(*values[i] == 1)
                           : f.bit_vector(*values[i], f.width_of(terms[i]));
    right.push_back(f.equal(terms[i], value));
  }
  expect_all(true, {f.conjunction(right)});
  expect_all(false, {f.negation(f.conjunction(right))});
}

TEST_P(RealLean, KnowsArraysAndDatatypesAndNoMore) {
  const Datatypes sorts(f);
  const Expr x = f.constant(kInt, "");
  const Expr y = f.constant(kInt, "");
  const Expr set = f.constant(sorts.set, "");
  const Expr list = f.constant(sorts.list, "");
  const Expr pair = f.constant(sorts.pair, "");
  const Expr nil = f.construct(sorts.list, 0, {});
  const auto cons = [&](Expr head) { return f.construct(sorts.list, 1, {head, list}); };
  const auto with = [&](Expr base, Expr key) { return f.store(base, key, f.truth(true)); };
  const Expr rebuilt = f.construct(sorts.pair, 0, {f.project(0, 0, pair), f.project(0, 1, pair)});
  expect_all(
      true, {f.select(with(set, x), x), f.implies(f.select(set, y), f.select(with(set, x), y)),
             f.equal(with(with(set, x), y), with(with(set, y), x)),
             f.implies(f.equal(cons(x), cons(y)), f.equal(x, y)), f.negation(f.equal(cons(x), nil)),
             f.disjunction({f.equal(list, nil), f.test(1, list)}), f.equal(pair, rebuilt)});
  // A field of another constructor is some value, and not a default one.
  expect_all(false, {f.select(with(set, x), y), f.equal(with(set, x), set), f.test(1, list),
                     f.equal(f.project(1, 0, nil), f.number(0)), f.equal(cons(x), cons(y))});
}

TEST_P(RealLean, BoundsProductsAndTriesEveryValueOfAFewBits) {
  const Expr x = f.constant(kInt, "");
  const Expr y = f.constant(kInt, "");
  query.assumptions = {f.less_equal(f.number(-5), x), f.less(x, f.number(1000)),
                       f.less_equal(f.number(0), y), f.less_equal(y, x)};
  const auto at_most = [&](int bound) { return f.less_equal(f.multiply(x, y), f.number(bound)); };
  expect_all(true, {at_most(998'001), f.less_equal(f.multiply(y, y), f.multiply(x, y))});
  expect_all(false, {at_most(998'000)});

  query = {};
  const auto either = [&](std::uint32_t width) {
    const smt::Exprs both{f.constant(f.bit_vector_sort(width), ""),
                          f.constant(f.bit_vector_sort(width), "")};
    return f.bit_vector(smt::BitVectorOp::Less, {f.bit_vector(smt::BitVectorOp::Or, both),
                                                 f.bit_vector(smt::BitVectorOp::Xor, both)});
  };
  expect_all(false, {either(4)});
  query.assumptions = {either(4)};
  expect_all(true, {f.truth(false)});
}

TEST_P(RealLean, ChecksTheGoalsOfSomeTasksAndNoneWithoutItsClaim) {
  Pipeline& pipeline = testing::default_pipeline();
  std::vector<ProofSubject> subjects;
  for (const char* task : {"accept/binary_search.b17", "b17-2/accept/insertion_sort.babel"}) {
    const ModulePtr module = check_path(pipeline, testing::source_path("suite/") + task).module;
    subjects.push_back({module, module->own_items()});
  }
  const std::string proofs =
      pipeline.get<ProofFinder>().find(subjects, {.solving = {.use_cache = false}});
  std::vector<smt::Query> problems;
  std::vector<smt::Query> without_claims;
  for (const RecheckedItem& item :
       pipeline.get<Rechecker>().recheck(subjects, proofs, {.keep_problems = true})) {
    for (const RecheckedGoal& goal : item.goals) {
      smt::Query problem = problems.emplace_back(*goal.problem);
      problem.claim = problem.formulas.truth(false);
      // A goal on a path that is never taken needs no claim.
      if (pipeline.get<Solver>().solve(problem, {}).status == smt::Status::Proved) continue;
      without_claims.push_back(std::move(problem));
    }
  }
  EXPECT_GE(without_claims.size(), 50U);
  EXPECT_THAT(accepted(check(problems, "")), Each(true));
  EXPECT_THAT(accepted(check(without_claims, "")), Each(false));
}

TEST_P(RealLean, RefusesSorryAxiomsAndNativeEvaluation) {
  query.claim = f.append({.op = smt::Op::Less}, smt::Exprs{f.number(1), f.number(2)});
  const auto verdict_after = [&](const std::string& edit) {
    return check({query}, edited(edit))[0];
  };
  EXPECT_TRUE(verdict_after("s/^  grind.*/  decide/").accepted);
  for (const auto& [edit, reason] : std::vector<std::pair<std::string, std::string>>{
           {"s/^  grind.*/  sorry/", "`sorryAx`"},
           {"s/^  grind.*/  native_decide/", "native_decide"},
           {"s/^  grind.*/  exact lie.elim/; s/^open scoped Classical/& axiom lie : False/",
            "`lie`"},
           {"s/^  grind.*/  skip/", "unsolved goals"},
           {"s/^set_option maxHeartbeats.*/#exit/", "stops short"}}) {
    const KernelVerdict verdict = verdict_after(edit);
    EXPECT_FALSE(verdict.accepted) << edit;
    EXPECT_THAT(verdict.reason, HasSubstr(reason));
  }
}

TEST_P(RealLean, AcceptsTheFilesThatAreKept) {
  EXPECT_THAT(accepted(check({bound_problem(1), bound_problem(1, 0)}, "",
                             {.jobs = 1, .keep_folder = folder / "kept"})),
              ElementsAre(true, false));
  const ProcessResult run =
      run_process({.command = {find_lean({}).path, folder / "kept/accepted.lean"}});
  EXPECT_EQ(run.exit_code, 0) << run.out;
  EXPECT_THAT(run.out, HasSubstr("'goal_"));
}

}  // namespace
}  // namespace b17::lean
