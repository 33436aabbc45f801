#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "b17/kit/edge_values.hpp"
#include "b17/kit/shrinker.hpp"
#include "b17/kit/typed_values.hpp"
#include "b17/testing.hpp"

namespace b17 {
namespace {

// Counts two numbers down from 2, and gives the rows that were tried.
std::vector<std::string> tried_by(Shrinker shrinker) {
  std::vector<std::string> tried;
  shrinker.simpler = [](std::size_t, const Value& value) {
    return value.as_integer() == 0 ? Values() : Values{Value::integer(value.as_integer() - 1)};
  };
  shrinker.is_interesting = [&](const Values& row) {
    tried.push_back(print(row[0]) + print(row[1]));
    return row[1].as_integer() > 0;
  };
  const Values row = shrinker.shrink({Value::integer(2), Value::integer(2)});
  tried.push_back("gives " + print(row[0]) + print(row[1]));
  return tried;
}

TEST(Shrinker, KeepsOnlyInterestingRowsInEitherOrder) {
  using ::testing::ElementsAre;
  EXPECT_THAT(tried_by({.max_tries = 9}), ElementsAre("12", "02", "01", "00", "gives 01"));
  EXPECT_THAT(tried_by({.max_tries = 9, .order = Shrinker::Order::RoundRobin}),
              ElementsAre("12", "11", "01", "00", "00", "gives 01"));
}

TEST(Shrinker, StopsAtEitherBudget) {
  using ::testing::ElementsAre;
  EXPECT_THAT(tried_by({.max_tries = 1}), ElementsAre("12", "gives 12"));
  EXPECT_THAT(tried_by({.max_tries = 9, .is_spent = [] { return true; }}), ElementsAre("gives 22"));
}

TEST(EdgeValues, CornersCoverEverySignAndBothEnds) {
  const ModulePtr module = testing::load_items("");
  const Type i64 = module->types().make(TypeKind::I64);
  std::set<std::string> rows;
  for (const Type first : {i64, module->types().make(TypeKind::Vec, {i64})}) {
    for (const Values& row : corner_rows(*module, {first, i64}, 128, 0)) {
      rows.insert(print(row[0]) + " " + print(row[1]));
    }
  }
  EXPECT_THAT(
      rows, ::testing::IsSupersetOf({"7 2", "-7 2", "7 -2", "-7 -2", "1 0",
                                     "-9223372036854775808 -1", "(seq-lit) 9223372036854775807"}));
}

TEST(EdgeValues, LieOnBothSidesOfOverflow) {
  const ModulePtr module = testing::load_items("");
  const Values edges = overflow_edges(module->types().make(TypeKind::I64));
  const auto has_last_that_fits = [&](const auto& operation) {
    return std::ranges::any_of(edges, [&](const Value& edge) {
      const Integer next = edge.as_integer() + 1;
      return operation(edge.as_integer()).fits_i64() && !operation(next).fits_i64() &&
             std::ranges::count(edges, Value::integer(next)) == 1;
    });
  };
  EXPECT_TRUE(has_last_that_fits([](const Integer& x) { return x + x; }));
  EXPECT_TRUE(has_last_that_fits([](const Integer& x) { return x * x; }));
}

TEST(TypedValues, FollowTheConstructorAndTheTypeArguments) {
  const ModulePtr module = testing::load_items(R"(
    (data either (x y) (left (a x)) (right (n i64) (b y)))
    (lemma l (params (e (either i64 bool)) (m (map int bool))) (body)))");
  const auto& parameters = module->find("l")->parameters;
  const Value right = Value::data("right", {Value::integer(0), Value::boolean(true)});
  EXPECT_EQ(constructor_index(parameters[0]->type, right), 1);
  EXPECT_EQ(print(part_type(*module, parameters[0]->type, right, 1)), "bool");
  EXPECT_EQ(print(member_type(*module, parameters[1]->type)), "(tuple int bool)");
}

}  // namespace
}  // namespace b17
