#include "settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

#include "child.hpp"

namespace b17::smt_cvc5 {
namespace {

constexpr std::int64_t kMaxBudget = std::numeric_limits<std::int64_t>::max();
constexpr std::int64_t kFirstBudget = 200'000;
constexpr std::int64_t kBudget = 500'000;
constexpr std::int64_t kBitVectorBudget = 500'000;

// These would override an attempt, or make a cached answer depend on the machine's load.
constexpr std::array<std::string_view, 7> kReserved = {
    "rlimit", "rlimit-per",     "reproducible-resource-limit", "tlimit", "tlimit-per",
    "seed",   "sat-random-seed"};

Parameters read_parameters(const Options& options) {
  Parameters parameters;
  for (const std::string& name : options.keys()) {
    if (std::ranges::find(kReserved, name) != kReserved.end()) {
      options.fail(name, fmt::format("`{}` can't be set here: a verdict may depend only on this "
                                     "stage's `budget` and the verifier's `seeds`",
                                     name));
    }
    const std::string value = options.text(name).value_or("");
    const smt::Answer trial = in_child([&](cvc5::Solver& solver) {
      solver.setOption(name, value);
      return smt::Answer{.status = smt::Status::GaveUp};
    });
    if (trial.status == smt::Status::Error) {
      options.fail(name, fmt::format("{}; `cvc5 --help` lists its options", trial.detail));
    }
    parameters.emplace_back(name, value);
  }
  return parameters;
}

}  // namespace

Settings read_settings(const Options& options) {
  const std::int64_t budget = options.integer("budget", 1, kMaxBudget).value_or(kBudget);
  const std::int64_t first_budget =
      options.integer("first_budget", 1, kMaxBudget).value_or(std::min(kFirstBudget, budget));

  // Our axioms are written for their triggers; any other way to instantiate them wanders off.
  // Unless terms go to theories by type, two arrays are never proved equal from their elements.
  const Parameters matching = {
      {"user-pat", "strict"}, {"cbqi", "false"}, {"theoryof-mode", "type"}};
  Parameters enumeration = matching;
  enumeration.emplace_back("enum-inst", "true");

  // With nothing to instantiate, the second rung searches in another order.
  const Parameters other_search = {{"decision", "internal"}, {"nl-ext-tplanes-interleave", "true"}};

  Settings settings = {
      {{"matching", static_cast<std::uint64_t>(first_budget)}, matching, {}},
      {{"enumeration", static_cast<std::uint64_t>(budget)}, enumeration, other_search}};
  settings.front().rung.bit_vector_budget =
      static_cast<std::uint64_t>(options.integer("bit_vector_budget", 0, kMaxBudget)
                                     .value_or(std::min(kBitVectorBudget, budget)));
  for (const auto& parameter : read_parameters(options.map("parameters"))) {
    for (Configuration& each : settings) {
      each.parameters.push_back(parameter);
      each.ground_parameters.push_back(parameter);
    }
  }
  return settings;
}

}  // namespace b17::smt_cvc5
