// The guards on the built-in axioms, and wrong axioms planted to show that the guards work.
#include <gmock/gmock.h>

#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include "b17/stages/verifier.hpp"
#include "b17/testing.hpp"
#include "generator.hpp"
#include "guard/prelude.hpp"

namespace b17::goals {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

// The solvers of `cross` that derive `false`, on any rung. A higher rung searches until its budget
// ends, so it gets a twentieth of that unless B17_ALL_RUNGS is set.
std::vector<std::string> refuters_of(const smt::Query& probe) {
  static Pipeline pipeline("cross");
  const std::uint64_t thrift = std::getenv("B17_ALL_RUNGS") == nullptr ? 20 : 1;
  std::vector<Question> questions;
  for (const Solver* solver : pipeline.all<Solver>()) {
    const std::vector<Rung> rungs = solver->rungs();
    for (std::uint32_t rung = 0; rung < rungs.size(); ++rung) {
      const std::uint64_t budget = rungs[rung].budget / (rung == 0 ? 1 : thrift);
      questions.push_back({&probe, solver->info().name, {.rung = rung, .budget = budget}});
    }
  }
  const std::vector<Reply> replies = pipeline.get<Verifier>().ask(questions, {.use_cache = false});
  std::vector<std::string> refuters;
  for (std::size_t i = 0; i < replies.size(); ++i) {
    EXPECT_NE(replies[i].answer.status, smt::Status::Error) << replies[i].answer.detail;
    const bool is_new = refuters.empty() || refuters.back() != questions[i].solver;
    if (replies[i].answer.status == smt::Status::Proved && is_new) {
      refuters.push_back(questions[i].solver);
    }
  }
  return refuters;
}

TEST(Axioms, GiveNoSolverAContradiction) {
  const std::vector<AxiomProbe> probes = Generator(testing::default_pipeline()).axiom_probes();
  EXPECT_EQ(probes.size(), 17U);
  for (const AxiomProbe& probe : probes) {
    EXPECT_THAT(refuters_of(probe.query), IsEmpty()) << probe.name;
  }
}

TEST(Axioms, HoldOnSmallValues) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    EXPECT_THAT(Generator(testing::default_pipeline()).false_axioms(seed), IsEmpty())
        << "seed " << seed;
  }
}

// What a wrong axiom is written with.
struct Vocabulary : SequenceSymbols {
  explicit Vocabulary(Theory& owner)
      : SequenceSymbols(owner.sequences(owner.sequence_sort(smt::kInt))),
        theory(owner),
        s(owner.bound(owner.sequence_sort(smt::kInt), 0)),
        t(owner.bound(s.sort(), 1)),
        k(owner.bound(smt::kInt, 2)),
        i(owner.bound(smt::kInt, 3)) {}

  Theory& theory;
  Formula s, t, k, i;
};
using WrongAxiom = std::function<Formula(const Vocabulary&)>;

void plant(Prelude& prelude, const WrongAxiom& wrong) {
  const Vocabulary words(prelude.theory());
  prelude.theory().axiom("planted", {words.length}, wrong(words));
}

Formula unguarded_length_of_take(const Vocabulary& v) {
  return forall({v.s, v.k}, equal(v.length(v.take(v.s, v.k)), v.k), {{v.take(v.s, v.k)}});
}

TEST(WrongAxiom, ThatContradictsTheOthersIsRefutedByBothSolvers) {
  Prelude prelude(ElementKind::Integer);
  plant(prelude, unguarded_length_of_take);
  EXPECT_THAT(refuters_of(prelude.probe()), ElementsAre("z3", "cvc5"));
}

TEST(WrongAxiom, AboutBitsOrOrderIsFalseOnSomeValue) {
  Prelude prelude(ElementKind::Integer, Strategy::Plain, Topic::Order);
  const Vocabulary v(prelude.theory());
  const auto bits = [&](BitOperation operation, IntegerFormat format) {
    return v.theory.bits().apply(operation, format, {v.k, v.i});
  };
  const auto is_byte = [](Formula value) { return up_to(value, value.number(255)); };
  const Formula bytes = is_byte(v.k) && is_byte(v.i);
  const Formula precedes = v.theory.order().less(v.s, v.t);
  const Formulas slips = {
      // Only disjoint bits add up.
      forall({v.k, v.i}, implies(bytes, equal(bits(BitOperation::Or, {8, false}), v.k + v.i))),
      // Not if the mask is negative too.
      forall({v.k, v.i}, 0 <= bits(BitOperation::And, {8, true})),
      // High bits are dropped.
      forall({v.k, v.i},
             implies(bytes && v.i <= 7, v.k <= bits(BitOperation::ShiftLeft, {8, false}))),
      // A shorter sequence need not come first.
      forall({v.s, v.t}, implies(v.length(v.s) < v.length(v.t), precedes))};
  for (const Formula slip : slips) v.theory.axiom("planted", {}, slip);
  EXPECT_EQ(prelude.false_axioms(1), std::vector<std::string>(slips.size(), "planted"));
}

TEST(WrongAxiom, AboutCostIsFalseOnSomeValue) {
  Prelude prelude(ElementKind::Integer, Strategy::Plain, Topic::Bounds);
  const Vocabulary v(prelude.theory());
  const auto bits = [&](Formula value) { return v.theory.bit_length(value); };
  const Formula rows = v.theory.bound(v.theory.sequence_sort(v.s.sort()), 0);
  const Formulas slips = {
      // Half of 2^k - 1, rounded up, is no shorter.
      forall({v.k, v.i}, implies(1 < v.k && v.i + v.i <= v.k + 1, bits(v.i) < bits(v.k))),
      // Nor is half of 0.
      forall({v.k, v.i}, implies(v.i + v.i <= v.k, bits(v.i) < bits(v.k))),
      // A negative factor turns an inequality round.
      forall({v.k, v.i}, implies(1 <= v.k, v.i <= v.theory.linear_product(v.k, v.i))),
      // The smallest row bounds the size from below.
      forall({rows}, v.theory.sizes().of(rows) <= v.theory.sizes().lower_bound(rows))};
  for (const Formula slip : slips) v.theory.axiom("planted", {}, slip);
  EXPECT_EQ(prelude.false_axioms(1), std::vector<std::string>(slips.size(), "planted"));
}

TEST(WrongAxiom, IsFalseOnSomeSmallValue) {
  const std::vector<WrongAxiom> slips = {
      unguarded_length_of_take,
      [](const Vocabulary& v) {  // one past the end of the left operand
        return forall({v.s, v.t, v.i},
                      implies(up_to(v.i, v.length(v.s)),
                              equal(v.element(v.concat(v.s, v.t), v.i), v.element(v.s, v.i))));
      },
      [](const Vocabulary& v) {  // equal lengths are not enough
        return forall({v.s, v.t}, implies(equal(v.length(v.s), v.length(v.t)), equal(v.s, v.t)));
      },
      [](const Vocabulary& v) {  // SMT-LIB's remainder, not ours
        return forall({v.k, v.i}, implies(0 < v.i, 0 <= v.theory.remainder(v.k, v.i)));
      },
      [](const Vocabulary& v) {  // a write at the first place that a take leaves out
        const Formula front = v.take(v.update(v.s, v.i, v.k), v.k);
        return forall({v.s, v.k, v.i}, implies(below(v.i, v.length(v.s)) &&
                                                   up_to(v.k, v.length(v.s)) && v.k - 1 <= v.i,
                                               equal(front, v.take(v.s, v.k))));
      },
      [](const Vocabulary& v) {  // a second drop that may pass the end
        return forall({v.s, v.k, v.i},
                      implies(0 < v.k && 0 < v.i && v.k + v.i <= v.length(v.s) + 1,
                              equal(v.drop(v.drop(v.s, v.k), v.i), v.drop(v.s, v.k + v.i))));
      },
      [](const Vocabulary& v) {  // a member may occur twice
        return forall({v.s, v.k}, v.theory.counts(v.s)[v.k] <= 1);
      }};
  for (std::size_t slip = 0; slip < slips.size(); ++slip) {
    Prelude prelude(ElementKind::Integer);
    plant(prelude, slips[slip]);
    EXPECT_THAT(prelude.false_axioms(1), ElementsAre("planted")) << "slip " << slip;
  }
}

}  // namespace
}  // namespace b17::goals
