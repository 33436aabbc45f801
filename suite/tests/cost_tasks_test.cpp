// The bound of each task in suite/cost rules out a solution that is right but slow. That the
// references and the slow solutions prove as they stand is their label.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <string>
#include <vector>

#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "programs.hpp"

namespace b17::suite {
namespace {

std::vector<std::string> cost_task_names() {
  std::vector<std::string> names;
  for (const Program& program : programs_below("cost", ".babel")) {
    const std::filesystem::path path = program.name;
    if (path.parent_path() == "cost") names.push_back(path.stem());
  }
  return names;
}

// A file's first spec is its task, and `cost` is that spec's last clause.
std::string first_cost_clause(const std::string& text) {
  const std::size_t start = text.find("\n  cost ");
  return text.substr(start, text.find(';', start) - start);
}

// From the first of the lines `MODULE spec NAME SPEC_HASH IMPL_HASH`.
std::string first_spec_hash(const std::string& path) {
  for (const std::string& line : split(testing::run_b17c({"hash", path}).out, '\n')) {
    const std::vector<std::string> words = split(line, ' ');
    if (words.at(1) == "spec") return words.at(3);
  }
  ADD_FAILURE() << path << " has no spec";
  return path;
}

class CostTask : public ::testing::TestWithParam<std::string> {};

TEST_P(CostTask, RulesOutTheSlowSolutionByItsCostAlone) {
  const std::string task = Program{"cost/" + GetParam() + ".babel"}.path();
  std::string slow = read_file(Program{"cost/slow/" + GetParam() + ".babel"}.path());
  const std::string honest = first_cost_clause(slow);
  slow.replace(slow.find(honest), honest.size(), first_cost_clause(read_file(task)));
  const TemporaryFolder folder;
  const std::string path = folder.write(GetParam() + ".babel", slow);
  ASSERT_EQ(first_spec_hash(path), first_spec_hash(task)) << "more than the cost differs";

  const char* const effort = std::getenv("B17_ALL_RUNGS") == nullptr ? "quick" : "full";
  const ProcessResult result =
      testing::run_b17c({"verify", "--no-cache", "--effort", effort, path});
  EXPECT_EQ(result.exit_code, 1) << result.err;
  EXPECT_THAT(error_codes(result.out, path), ::testing::ElementsAre("E-PROOF-COST")) << result.out;
}

INSTANTIATE_TEST_SUITE_P(Suite, CostTask, ::testing::ValuesIn(cost_task_names()),
                         [](const auto& test) { return test.param; });

TEST(CostTasks, AreTen) { EXPECT_EQ(cost_task_names().size(), 10U); }

std::string run_query(const std::string& file, std::vector<std::string> call) {
  call.insert(call.begin(), {"run", "--steps", Program{"cost/queries/" + file}.path()});
  const ProcessResult result = testing::run_b17c(call);
  return result.out + result.err;
}

// A balanced search tree of the keys from `low` up to `high`.
std::string search_tree(int low, int high) {
  if (low == high) return "Nil";
  const int key = (low + high) / 2;
  return fmt::format("Node({}, {}, {})", key, search_tree(low, key), search_tree(key + 1, high));
}

TEST(BorrowingQueries, ASearchFollowsOnePath) {
  const std::string tree = search_tree(0, 63);
  EXPECT_EQ(run_query("bst_search.babel", {"search", tree, "31"}), "steps 0\nok true\n");
  EXPECT_EQ(run_query("bst_search.babel", {"search", tree, "62"}), "steps 5\nok true\n");
  EXPECT_EQ(run_query("bst_search.babel", {"search", tree, "63"}), "steps 6\nok false\n");
}

// A segment tree whose elements are their indices.
std::string segment_tree(int low, int high) {
  if (high == low + 1) return fmt::format("Tree({0}, {0}, {1}, none, none)", low, high);
  const int middle = (low + high) / 2;
  return fmt::format("Tree({}, {}, {}, some({}), some({}))", high - 1, low, high,
                     segment_tree(low, middle), segment_tree(middle, high));
}

TEST(BorrowingQueries, ARangeTakesAtMostFourNodesOfALevel) {
  const std::string tree = segment_tree(0, 64);
  const std::string file = "segmenttree_query.babel";
  EXPECT_EQ(run_query(file, {"query", tree, "0", "64"}), "steps 1\nok 63\n");
  EXPECT_EQ(run_query(file, {"query", tree, "20", "21"}), "steps 7\nok 20\n");
  EXPECT_EQ(run_query(file, {"query", tree, "1", "63"}), "steps 21\nok 62\n");
}

}  // namespace
}  // namespace b17::suite
