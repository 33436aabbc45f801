// The suite's tasks against their references: two accounts of each problem, written apart.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "b17/stages/running.hpp"
#include "b17/testing.hpp"
#include "references/graphs.hpp"
#include "references/reference.hpp"
#include "tasks.hpp"

namespace b17::gym::references {
namespace {

using ::testing::HasSubstr;
using ::testing::Optional;

constexpr RunOptions kLimits{.max_steps = 20'000'000, .max_depth = 5'000};

std::vector<std::string> task_files() {
  std::vector<std::string> paths = testing::programs_in("suite/accept");
  for (const std::string& path : testing::programs_in("suite/b17-1/accept")) paths.push_back(path);
  return paths;
}

std::string stem_of(const std::string& path) { return std::filesystem::path(path).stem(); }

std::vector<std::string> cost_files() {
  std::vector<std::string> paths;
  for (const auto& path : files_in(testing::source_path("suite/cost"), kInfixExtension))
    paths.push_back(path);
  return paths;
}

Values input_of(std::string_view task, std::uint64_t seed, InputSize size) {
  SplitMix64 random(seed);
  return find_reference(task)->generate(random, size);
}

class TaskReference : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    ASSERT_NE(reference, nullptr) << name << " needs a reference in tools/gym/references";
    spec = first_spec(*module);
  }

  std::unique_ptr<Program> load_on(std::string_view backend) {
    for (Executor* executor : pipeline.all<Executor>()) {
      if (executor->backend_name() == backend) return executor->load(module);
    }
    throw std::runtime_error(fmt::format("the pipeline has no executor `{}`", backend));
  }

  // False if some clause fails, and true only if each is known to hold.
  Truth ensured(const Values& arguments, const Values& results) {
    Truth all = Truth::True;
    for (const Term clause : spec->postconditions) {
      const Truth truth = checked->holds(*spec, clause, arguments, results, {});
      if (truth == Truth::False) return truth;
      if (truth == Truth::Unknown) all = truth;
    }
    return all;
  }

  // Results one small edit away from these, spread over all such edits.
  std::vector<Values> near_misses(const Values& results) {
    constexpr std::size_t kAboutAsMany = 10;
    std::vector<Values> misses;
    for (std::size_t at = 0; at < results.size(); ++at) {
      const Values edits = pipeline.get<InputSource>().neighbours(*module, spec->results[at]->type,
                                                                  results[at], false);
      for (std::size_t k = 0; k < edits.size(); k += 1 + edits.size() / kAboutAsMany) {
        misses.emplace_back(results)[at] = edits[k];
      }
    }
    return misses;
  }

  const std::string name =
      (GetParam().ends_with(kInfixExtension) ? "cost/" : "") + stem_of(GetParam());
  const Reference* reference = find_reference(name);
  const ModulePtr module = testing::load_file(GetParam());
  const Item* spec = nullptr;
  const TemporaryFolder folder;
  Pipeline pipeline{folder.write("quick.yaml",
                                 "extends: default\nstages:\n  - {use: backend-rust, with: "
                                 "{optimize: false, cache: built}}\n")};
  const std::unique_ptr<CheckedProgram> checked = pipeline.get<Evaluator>().load(module);
};

TEST_P(TaskReference, AgreesWithBothExecutors) {
  const auto interpreted = load_on("interp");
  const auto compiled = load_on("rust");
  // That a graph is connected is a claim about all paths, which no run can decide.
  const bool decidable = name != "prim" && name != "kruskal";
  for (std::uint64_t seed = 1; seed <= 25; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const Values arguments =
        input_of(name, seed, seed % 5 == 0 ? InputSize::Large : InputSize::Small);
    const Truth admitted = checked->admits(*spec, arguments, kLimits);
    ASSERT_TRUE(decidable ? admitted == Truth::True : admitted != Truth::False) << int(admitted);
    const Trace trace = interpreted->run(*spec, arguments, kLimits);
    ASSERT_EQ(trace.outcome, Outcome::Ok) << outcome_line(trace);
    EXPECT_EQ(reference->check(arguments, trace.results), std::nullopt);
    const Trace native = compiled->run(*spec, arguments, kLimits);
    ASSERT_EQ(native.outcome, Outcome::Ok) << outcome_line(native);
    EXPECT_TRUE(native.results == trace.results);
  }
}

TEST_P(TaskReference, RejectsPlantedResultsAsTheSpecDoes) {
  for (std::uint64_t seed = 1; seed <= 10; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    const Values arguments = input_of(name, seed, InputSize::Small);
    int rejected = 0;
    for (const Values& miss : near_misses(checked->run(*spec, arguments, kLimits).results)) {
      const bool accepted = !reference->check(arguments, miss);
      rejected += accepted ? 0 : 1;
      EXPECT_NE(ensured(arguments, miss), accepted ? Truth::False : Truth::True)
          << print(Value::sequence(miss));
    }
    EXPECT_GT(rejected, 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Suite, TaskReference, ::testing::ValuesIn(task_files()),
                         [](const auto& instance) { return stem_of(instance.param); });
INSTANTIATE_TEST_SUITE_P(Cost, TaskReference, ::testing::ValuesIn(cost_files()),
                         [](const auto& instance) { return stem_of(instance.param); });

TEST(References, KnowNoOtherTask) { EXPECT_EQ(find_reference("fib_iter"), nullptr); }

TEST(References, DrawLargeGraphsAtTheStatedSizes) {
  for (const char* task : {"bfs", "dijkstra", "bellman_ford", "prim", "kruskal"}) {
    EXPECT_EQ(graph_of(input_of(task, 1, InputSize::Large)[0]).size, 200) << task;
  }
  for (const char* task : {"edmond_karp", "push_relabel"}) {
    EXPECT_EQ(graph_of(input_of(task, 1, InputSize::Large)[0]).size, 40) << task;
  }
}

// The interpreter can't decide the clauses below, or no small edit gives such a result.

Value edges_value(const std::vector<Arc>& arcs) {
  Values edges;
  for (const Arc& arc : arcs) {
    edges.push_back(Value::tuple({value_of(arc.from), value_of(arc.to), value_of(arc.weight)}));
  }
  return Value::sequence(edges);
}

TEST(References, TakeAnyLightestSpanningTreeAndNoOther) {
  const Graph graph{3, {{0, 1, 1}, {1, 0, 1}, {1, 2, 1}, {2, 0, 5}}};
  const auto objection = [&](const std::vector<Arc>& tree) {
    return find_reference("prim")->check({weighted_graph_value(graph)}, {edges_value(tree)});
  };
  EXPECT_EQ(objection({{0, 1, 1}, {1, 2, 1}}), std::nullopt);
  EXPECT_EQ(objection({{1, 2, 1}, {1, 0, 1}}), std::nullopt);
  EXPECT_THAT(objection({{0, 1, 1}, {2, 0, 5}}), Optional(HasSubstr("the lightest has 2")));
  EXPECT_THAT(objection({{0, 1, 1}, {1, 0, 1}}), Optional(HasSubstr("close a cycle")));
  EXPECT_THAT(objection({{0, 1, 1}, {2, 1, 1}}), Optional(HasSubstr("no such edge")));
}

TEST(References, AllowEitherAnswerOnlyForAnUnreachedNegativeCycle) {
  const Value none = option_of(std::nullopt);
  const Value stays_put = option_of(Value::sequence({option_of(value_of(0)), none}));
  const auto objection = [](const std::vector<Arc>& arcs, const Value& result) {
    const Values arguments{weighted_graph_value({2, arcs}), value_of(0)};
    return find_reference("bellman_ford")->check(arguments, {result});
  };
  EXPECT_EQ(objection({{1, 1, -1}}, none), std::nullopt);
  EXPECT_EQ(objection({{1, 1, -1}}, stays_put), std::nullopt);
  EXPECT_THAT(objection({{1, 0, -1}}, none), Optional(HasSubstr("no cycle is negative")));
  EXPECT_THAT(objection({{0, 0, -1}}, stays_put), Optional(HasSubstr("reaches a negative cycle")));
}

TEST(References, RejectAPalindromeThatIsNotLongest) {
  const Value pair = Value::tuple({value_of(0), value_of(2)});
  const Reference* reference = find_reference("longest_palindrome_substring");
  EXPECT_EQ(reference->check({value_of(Numbers{7, 7, 1, 2})}, {pair}), std::nullopt);
  EXPECT_EQ(reference->check({value_of(Numbers{7, 7, 1, 7})}, {pair}),
            "returned (tuple 0 2), but the longest palindrome has length 3");
}

}  // namespace
}  // namespace b17::gym::references
