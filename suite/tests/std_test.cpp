// The standard library proves, and its collections run as C++'s own do.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "b17/testing.hpp"

namespace b17::suite {
namespace {

using ::testing::HasSubstr;
using Numbers = std::vector<int>;

std::vector<std::string> std_modules() {
  std::vector<std::string> names;
  for (const auto& file :
       std::filesystem::directory_iterator(testing::source_path("library/std"))) {
    if (file.path().extension() == ".babel") names.push_back(file.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

class StdModule : public ::testing::TestWithParam<std::string> {};

// Users trust std without proving it, so this is the only place where it is proved.
TEST_P(StdModule, IsProved) {
  const ProcessResult result = testing::run_b17c(
      {"verify", "--no-cache", "--seeds", std::getenv("B17_LONG") == nullptr ? "0" : "5",
       testing::source_path("library/std/" + GetParam() + ".babel")});
  EXPECT_EQ(result.exit_code, 0) << result.out << result.err;
  EXPECT_THAT(result.out, ::testing::Not(HasSubstr("W-VACUOUS")));
}

TEST_P(StdModule, StatesTheCostOfEachFunction) {
  const ModulePtr module =
      testing::load_file(testing::source_path("library/std/" + GetParam() + ".babel"));
  for (const Item* item : module->own_items()) {
    const bool runs = item->kind == Kind::Spec || (item->is_pure && !item->is_constant);
    EXPECT_TRUE(item->cost || !runs || !item->is_public) << item->name;
  }
}

INSTANTIATE_TEST_SUITE_P(Library, StdModule, ::testing::ValuesIn(std_modules()),
                         [](const auto& test) { return test.param; });

// Two in three steps add a number below `limit`, so a collection grows as it churns.
Numbers script(int steps, int limit) {
  std::minstd_rand random(steps);
  Numbers numbers;
  for (int step = 0; step < steps; ++step) {
    const int number = static_cast<int>(random() % static_cast<unsigned>(limit));
    numbers.push_back(random() % 3 == 0 ? -1 - number : number);
  }
  return numbers;
}

void expect_result(const std::string& function, const Numbers& steps, const std::string& expected) {
  for (const char* const backend : {"interp", "rust"}) {
    const ProcessResult result = testing::run_b17c(
        {"run", "--backend", backend, testing::source_path("suite/std/exercise.babel"), function,
         fmt::format("{}", steps)});
    EXPECT_EQ(result.out, "ok " + expected + "\n") << function << " on " << backend << result.err;
  }
}

TEST(StdRuns, MapsAgreeWithStdMap) {
  const Numbers steps = script(900, 200);
  std::map<int, int> model;
  Numbers displaced;
  for (const int step : steps) {
    const int position = static_cast<int>(displaced.size());
    const auto former = model.extract(step >= 0 ? step : -1 - step);
    displaced.push_back(former ? former.mapped() : -1);
    if (step >= 0) model[step] = position;
  }
  const std::vector<std::pair<int, int>> entries(model.begin(), model.end());
  for (const char* const function : {"hash_map", "ordered_map"}) {
    expect_result(function, steps, fmt::format("({}, {})", displaced, entries));
  }
}

TEST(StdRuns, HeapAgreesWithMultiset) {
  const Numbers steps = script(400, 100);
  std::multiset<int> model;
  Numbers popped;
  for (const int step : steps) {
    if (step >= 0) {
      model.insert(step);
    } else if (!model.empty()) {
      popped.push_back(model.extract(model.begin()).value());
    }
  }
  expect_result("priority_queue", steps, fmt::format("{}", popped));
}

TEST(StdRuns, DequeAgreesWithStdDeque) {
  const Numbers steps = script(400, 1000);
  std::deque<int> model;
  Numbers popped;
  for (const int step : steps) {
    const bool at_front = step % 2 == 0;
    if (step >= 0) {
      model.insert(at_front ? model.begin() : model.end(), step);
    } else if (!model.empty()) {
      const auto end = at_front ? model.begin() : model.end() - 1;
      popped.push_back(*end);
      model.erase(end);
    }
  }
  expect_result("double_ended", steps, fmt::format("({}, {})", popped, model));
}

TEST(StdRuns, SortAgreesWithStdSort) {
  Numbers falling = script(100, 30);
  std::ranges::sort(falling, std::greater());
  for (const Numbers& numbers : {Numbers(), script(500, 1000), script(300, 3), falling}) {
    Numbers all = numbers;
    std::ranges::sort(all);
    const std::set<int> once(all.begin(), all.end());
    expect_result("in_order", numbers, fmt::format("({}, [{}])", all, fmt::join(once, ", ")));
  }
}

}  // namespace
}  // namespace b17::suite
