#include "recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <limits>
#include <optional>
#include <utility>

#include "b17/support/process.hpp"

namespace b17::smt_process {
namespace {

// Z3 keeps a limit in 32 bits, and would take a larger one for a small one.
constexpr std::int64_t kMaxBudget = std::numeric_limits<std::uint32_t>::max();

std::vector<std::string> arguments_in(const Options& options) {
  return options.list("arguments").value_or(std::vector<std::string>{});
}

std::string read_program(const Options& options) {
  const std::optional<std::string> command = options.text("command");
  if (!command) options.fail("command", "smt-process needs a `command`, such as `command: z3`");
  const bool is_path = command->find('/') != std::string::npos;
  const std::optional<std::string> found =
      find_program(is_path ? *options.path("command") : *command);
  if (!found) {
    options.fail("command", fmt::format("`{}` is no executable{}; install it or give its path, and "
                                        "list what it takes under `arguments`",
                                        *command, is_path ? "" : " on PATH"));
  }
  return *found;
}

std::vector<Step> read_steps(const Options& options, std::uint64_t usual_budget) {
  std::vector<Step> steps;
  for (const Options& each : options.maps("rungs")) {
    each.allow_only({"name", "budget", "arguments", "preamble"});
    Rung rung{each.text("name").value_or(fmt::format("rung {}", steps.size() + 1)), usual_budget};
    if (const auto budget = each.integer("budget", 1, kMaxBudget)) rung.budget = *budget;
    steps.push_back({std::move(rung), arguments_in(each), each.text("preamble").value_or("")});
  }
  if (steps.empty()) options.fail("rungs", "`rungs` is empty; list at least one, or leave it out");
  return steps;
}

void read_budgets(const Options& options, std::vector<Step>& steps) {
  if (const auto budget = options.integer("budget", 1, kMaxBudget)) {
    steps.back().rung.budget = *budget;
    for (Step& step : steps) step.rung.budget = std::min<std::uint64_t>(step.rung.budget, *budget);
    std::uint64_t& bits = steps.front().rung.bit_vector_budget;
    bits = std::min<std::uint64_t>(bits, *budget);
  }
  if (const auto bits = options.integer("bit_vector_budget", 0, kMaxBudget)) {
    steps.front().rung.bit_vector_budget = *bits;
  }
  if (const auto first = options.integer("first_budget", 1, kMaxBudget)) {
    steps.front().rung.budget = *first;
  }
}

}  // namespace

Recipe read_recipe(const Options& options) {
  Recipe recipe = dialect(options.choice("dialect", {"z3", "cvc5", "generic"}).value_or("generic"));
  recipe.program = read_program(options);
  // The user's come first: they may name the script that the program runs.
  const std::vector<std::string> arguments = arguments_in(options);
  recipe.arguments.insert(recipe.arguments.begin(), arguments.begin(), arguments.end());
  recipe.version_arguments = options.list("version_arguments").value_or(recipe.version_arguments);
  recipe.preamble += options.text("preamble").value_or("");
  recipe.logic = options.text("logic").value_or(recipe.logic);
  if (options.has("check")) recipe.bit_vector_check.clear();
  recipe.check = options.text("check").value_or(recipe.check);
  recipe.units_command = options.text("units_command").value_or(recipe.units_command);
  recipe.units_key = options.text("units_key").value_or(recipe.units_key);
  if (!recipe.units_command.empty() && recipe.units_key.empty()) {
    options.fail("units_command", "`units_command` needs a `units_key`: the word before the count");
  }
  const std::uint64_t bit_vector_budget = recipe.steps.front().rung.bit_vector_budget;
  if (options.has("rungs")) recipe.steps = read_steps(options, recipe.steps.back().rung.budget);
  recipe.steps.front().rung.bit_vector_budget = bit_vector_budget;
  read_budgets(options, recipe.steps);
  return recipe;
}

}  // namespace b17::smt_process
