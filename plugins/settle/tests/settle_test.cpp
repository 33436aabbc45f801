// The settler is trusted, so it is held against its proved rules, against brute force and against
// a solver.
#include <gmock/gmock.h>

#include <array>
#include <cstdlib>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "b17/stages/running.hpp"
#include "b17/stages/verifier.hpp"
#include "b17/support/arithmetic.hpp"
#include "b17/support/random.hpp"
#include "b17/testing.hpp"
#include "bit_ranges.hpp"
#include "rules.hpp"
#include "settler.hpp"

namespace b17::settle {
namespace {

using smt::Expr;
using smt::Op;

Value to_value(const Integer& number) { return Value::integer(number); }
Value to_value(const std::optional<Integer>& bound) {
  return bound ? Value::data("some", {to_value(*bound)}) : Value::data("none", {});
}
Value to_value(const Interval& range) {
  return Value::data("interval", {to_value(range.low), to_value(range.high)});
}

TEST(BitRanges, AreTheLeastAndGreatestResultsOfAByte) {
  using enum IntegerFunction::Operation;
  for (const IntegerFormat format : {IntegerFormat{8, false}, {8, true}}) {
    for (const auto operation : {And, Or, ShiftRight}) {
      for (const std::int64_t literal : {-3, 0, 4, 7, 12, 127}) {
        if (!format.holds(literal)) continue;
        std::set<std::int64_t> results;
        for (std::int64_t x = format.min().to_i64(); x <= format.max(); ++x) {
          const std::int64_t masked = operation == And ? x & literal : x | literal;
          results.insert(operation == ShiftRight ? x >> (literal & 7) : masked);
        }
        const Interval range = range_of_bits({.operation = operation, .format = format}, literal);
        const Interval tight{*results.begin(), *results.rbegin()};
        const bool is_whole = range.low == format.min() && range.high == format.max();
        EXPECT_TRUE((range.low == tight.low && range.high == tight.high) || is_whole) << literal;
      }
    }
  }
  EXPECT_EQ(range_of_bits({.operation = ShiftRight, .format = {8, false}}, 4).high, Integer(15));
  EXPECT_EQ(range_of_bits({.operation = And, .format = {}}, 255).high, Integer(255));
  EXPECT_FALSE(range_of_bits({.operation = Quotient}, 2).high.has_value());
}

class Rules : public ::testing::Test {
 protected:
  Integer number() {
    static constexpr std::array<std::int64_t, 5> kEdges = {0, 1, -1, kMinI64, kMaxI64};
    const Integer edge = kEdges[random_.below(kEdges.size())];
    const Integer near = static_cast<std::int64_t>(random_.below(15)) - 7;
    const Integer any = static_cast<std::int64_t>(random_.next());
    return std::array{edge, near, edge + near, any, any * any}[random_.below(5)];
  }
  std::optional<Integer> bound() {
    return random_.below(3) == 0 ? std::nullopt : std::optional(number());
  }
  Interval interval() { return {bound(), bound()}; }

  template <typename Result, typename... Arguments>
  void expect_twin(const char* name, const Result& result, const Arguments&... arguments) {
    const Trace trace =
        program_->run(*module_->find(name), {to_value(arguments)...}, {.check = true});
    EXPECT_EQ(outcome_line(trace), "ok " + print(to_value(result)))
        << name << " " << print(Value::sequence({to_value(arguments)...}));
  }

 private:
  SplitMix64 random_{17};
  ModulePtr module_ = testing::load_file(testing::source_path("suite/self/settle_rules.b17"));
  std::unique_ptr<CheckedProgram> program_ =
      testing::default_pipeline().get<Evaluator>().load(module_);
};

TEST_F(Rules, AgreeWithTheProvedOnes) {
  for (int draw = 0; draw < 3000 && !HasFailure(); ++draw) {
    const Integer k = number();
    const Integer n = number();
    const Interval a = interval();
    const Interval b = interval();
    expect_twin("least_multiple", least_multiple(k, a), k, a);
    expect_twin("hull", hull(a, b), a, b);
    expect_twin("overlap", overlap(a, b), a, b);
    expect_twin("weight", weight(k), k);
    if (k.sign() != 0) expect_twin("solve_for", solve_for(k, n), k, n);
    if (k.sign() > 0) expect_twin("floor_divide", floor_divide(n, k), n, k);
  }
}

// A tree of random facts about three integers, with random claims along it.
class RandomGoals {
 public:
  explicit RandomGoals(std::uint64_t seed) : random_(seed) {
    for (Expr& unknown : unknowns_) unknown = store().constant(smt::kInt, "x");
    for (FactId last = 0; last < 6; ++last) {
      const FactId previous = random_.below(4) == 0 ? last / 2 - 1 : last - 1;
      set.facts.push_back({formula(1), previous});
      for (int claim = 0; claim < 4; ++claim) {
        set.goals.push_back({.claim = formula(2), .facts = last});
      }
    }
  }

  // Whether some small values meet the goal's facts and break its claim.
  bool is_false(const Goal& goal) {
    for (int point = 0; point < kSide * kSide * kSide; ++point) {
      values_ = {point % kSide, point / kSide % kSide, point / kSide / kSide};
      for (std::int64_t& value : values_) value -= kSide / 2;
      bool reached = evaluate(goal.claim) == 0;
      for (FactId id = goal.facts; reached && id != kNoFact; id = set.facts[id].previous) {
        reached = evaluate(set.facts[id].formula) != 0;
      }
      if (reached) return true;
    }
    return false;
  }

  GoalSet set;

 private:
  static constexpr int kSide = 9;
  smt::Formulas& store() { return set.formulas; }
  Expr literal() { return store().number(static_cast<std::int64_t>(random_.below(7)) - 3); }

  Expr term(int depth) {
    const std::uint64_t shape = random_.below(depth == 0 ? 3 : 9);
    if (shape < 3) return shape == 0 ? literal() : unknowns_[random_.below(3)];
    const Expr a = term(depth - 1);
    const Expr b = shape == 5 ? literal() : term(depth - 1);
    if (shape == 3) return store().add(a, b);
    if (shape == 4) return store().subtract(a, b);
    if (shape <= 6) return store().multiply(a, b);
    return shape == 7 ? store().negate(a) : store().ite(store().less(a, literal()), a, b);
  }

  Expr formula(int depth) {
    const std::uint64_t shape = random_.below(depth == 0 ? 3 : 7);
    const Expr a = shape < 3 ? term(static_cast<int>(random_.below(2))) : formula(depth - 1);
    const Expr b = shape < 3 ? term(2) : formula(depth - 1);
    if (shape == 0) return store().less(a, b);
    if (shape == 1) return store().less_equal(a, b);
    if (shape == 2) return store().equal(a, b);
    if (shape == 3) return store().conjunction({a, b});
    if (shape == 4) return store().disjunction({a, b});
    return shape == 5 ? store().implies(a, b) : store().negation(a);
  }

  std::int64_t evaluate(Expr expr) {
    const auto operands = store().operands(expr);
    const auto at = [&](std::size_t i) { return evaluate(operands[i]); };
    const auto holds = [&](Expr operand) { return evaluate(operand) != 0; };
    switch (store().op(expr)) {
      case Op::True:
      case Op::False:
        return store().op(expr) == Op::True;
      case Op::Number:
        return store().number_of(expr).to_i64();
      case Op::Apply:
        return values_[store().node(expr).first];
      case Op::Not:
        return at(0) == 0;
      case Op::And:
        return std::ranges::all_of(operands, holds);
      case Op::Or:
        return std::ranges::any_of(operands, holds);
      case Op::Implies:
        return at(0) == 0 || at(1) != 0;
      case Op::Ite:
        return at(at(0) != 0 ? 1 : 2);
      case Op::Equal:
        return at(0) == at(1);
      case Op::Less:
        return at(0) < at(1);
      case Op::LessEqual:
        return at(0) <= at(1);
      case Op::Add:
        return at(0) + at(1);
      case Op::Subtract:
        return at(0) - at(1);
      case Op::Multiply:
        return at(0) * at(1);
      default:
        return -at(0);
    }
  }

  SplitMix64 random_;
  std::array<Expr, 3> unknowns_{};
  std::array<std::int64_t, 3> values_{};
};

TEST(Settler, SettlesNoRandomGoalThatSmallValuesBreak) {
  const std::uint64_t sets = std::getenv("B17_LONG") == nullptr ? 600 : 60'000;
  std::size_t settled = 0;
  std::size_t broken = 0;
  for (std::uint64_t seed = 0; seed < sets; ++seed) {
    RandomGoals goals(seed);
    const auto rules = RuleSettler().settle(goals.set);
    for (std::size_t goal = 0; goal < rules.size(); ++goal) {
      const bool is_false = goals.is_false(goals.set.goals[goal]);
      ASSERT_FALSE(is_false && !rules[goal].empty()) << "seed " << seed << ", goal " << goal;
      settled += rules[goal].empty() ? 0 : 1;
      broken += is_false ? 1 : 0;
    }
  }
  EXPECT_GT(settled, sets);
  EXPECT_GT(broken, sets);
}

std::vector<std::string_view> rules_for(std::string_view lemma) {
  const ModulePtr module = testing::load_items(lemma);
  const auto& generator = testing::default_pipeline().get<GoalGenerator>();
  return RuleSettler().settle(generator.generate(*module, *module->own_items().back(), {}));
}

TEST(Settler, KeepsTheVariablesOfTwoQuantifiersApart) {
  EXPECT_THAT(rules_for(R"(
    (ghost-fn all_positive () bool (body (forall ((j int)) (> j 0))))
    (lemma f (params)
      (ensures (forall ((i int)) (=> (> i 0) (> i -1)))
               (forall ((i int)) (=> (> i 0) (all_positive))))
      (body)))"),
              ::testing::ElementsAre("linear", ""));
}

TEST(Settler, SettlesHalfOfTheTasksAndZ3ProvesAllOfThose) {
  Pipeline& pipeline = testing::default_pipeline();
  std::vector<smt::Query> queries;
  std::size_t goal_count = 0;
  for (const std::string& path : testing::programs_in("suite/accept")) {
    const ModulePtr module = testing::load_file(path);
    for (const Item* item : module->own_items()) {
      const GoalSet set = pipeline.get<GoalGenerator>().generate(*module, *item, {});
      const auto rules = RuleSettler().settle(set);
      goal_count += rules.size();
      for (std::size_t goal = 0; goal < rules.size(); ++goal) {
        if (!rules[goal].empty()) queries.push_back(make_query(set, set.goals[goal]));
      }
    }
  }
  EXPECT_GT(2 * queries.size(), goal_count);
  std::vector<Question> questions;
  questions.reserve(queries.size());
  for (const smt::Query& query : queries) questions.push_back({&query, "z3"});
  for (const Reply& reply : pipeline.get<Verifier>().ask(questions, {.use_cache = false})) {
    EXPECT_EQ(reply.answer.status, smt::Status::Proved);
  }
}

}  // namespace
}  // namespace b17::settle
