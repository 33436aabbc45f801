#include "settings.hpp"

#include <fmt/format.h>
#include <z3.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <limits>
#include <string_view>

#include "b17/support/text.hpp"
#include "context.hpp"

namespace b17::smt_z3 {
namespace {

// Z3 keeps a limit in 32 bits.
constexpr std::int64_t kMaxBudget = std::numeric_limits<std::uint32_t>::max();

// These would override an attempt, or make a cached answer depend on the machine's load.
constexpr std::array<std::string_view, 8> kReserved = {
    "rlimit",          "timeout",     "solver.timeout",  "memory_max_size",
    "smt.random_seed", "smt.threads", "sat.random_seed", "parallel.enable"};

// What Z3's global table holds, which all stages in a process share.
Parameters& applied() {
  static Parameters parameters;
  return parameters;
}

void reset_parameters() {
  Z3_global_param_reset_all();
  applied().clear();
}

bool is_word(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](unsigned char letter) {
    return std::islower(letter) != 0 || std::isdigit(letter) != 0 || letter == '.' || letter == '_';
  });
}

// Z3's objection, if any. Only its command language reports one; the C call merely warns.
std::string objection_to(const std::string& name, const std::string& value) {
  Z3_string current = nullptr;
  Z3_toggle_warning_messages(false);
  if (!Z3_global_param_get(name.c_str(), &current)) return "it has no such parameter";
  const Context context;
  Z3_set_error_handler(context, nullptr);
  const std::string command = fmt::format("(set-option :{} {})", name, value);
  const std::string reply = Z3_eval_smtlib2_string(context, command.c_str());
  reset_parameters();
  return reply.find("(error") == std::string::npos ? ""
                                                   : fmt::format("`{}` is no value for it", value);
}

Parameters read_parameters(const Options& options) {
  Parameters parameters;
  for (const std::string& name : options.keys()) {
    const std::string value = options.text(name).value_or("");
    if (std::ranges::find(kReserved, name) != kReserved.end()) {
      options.fail(name, fmt::format("`{}` can't be set here: a verdict may depend only on this "
                                     "stage's `budget` and the verifier's `seeds`",
                                     name));
    }
    const std::string objection =
        is_word(name) && is_word(value)
            ? objection_to(name, value)
            : "a name or value holds only lowercase letters, digits, `.` and `_`";
    if (!objection.empty()) {
      options.fail(name, fmt::format("Z3 refuses `{}`: {}; `z3 -p` lists its parameters",
                                     shorten(name, 80), objection));
    }
    parameters.emplace_back(name, value);
  }
  return parameters;
}

// Before 4.9 the default arithmetic overruns its budget on nonlinear goals.
bool needs_older_arithmetic() {
  unsigned major = 0;
  unsigned minor = 0;
  unsigned unused = 0;
  Z3_get_version(&major, &minor, &unused, &unused);
  return major == 4 && minor < 9;
}

// Z3 makes a whole burst of instances between two looks at its budget. Each may take 10 kB, and one
// burst gigabytes, so their number has a bound of its own, which is as reproducible as the budget.
std::uint64_t instance_limit(std::uint64_t budget) { return 20'000 + budget / 320; }

Parameters parameters_for(const Settings& settings, const smt::Attempt& attempt,
                          std::uint64_t budget, const Traits& traits) {
  Parameters parameters;
  if (needs_older_arithmetic()) parameters.emplace_back("smt.arith.solver", "2");
  if (attempt.rung == kMatchingRung) parameters.emplace_back("smt.candidate_models", "true");
  // An instance that is built on a few others waits until nothing else is left to try, so a
  // matching loop can't starve a short proof.
  if (attempt.rung == kPreprocessingRung) parameters.emplace_back("smt.qi.eager_threshold", "4");
  if (attempt.rung != kDefaultsRung) {
    // The bit-blaster refuses this one.
    if (!traits.has_bit_vectors) parameters.emplace_back("auto_config", "false");
    parameters.emplace_back("smt.mbqi", "false");
  } else {
    // On a false goal each round takes longer than the last, for few units, so the budget alone
    // would let one run for a minute. Where every quantifier has a trigger, the first rungs have
    // left it little to find.
    parameters.emplace_back("smt.mbqi.max_iterations", traits.needs_models ? "40" : "8");
  }
  parameters.emplace_back("smt.qi.max_instances", std::to_string(instance_limit(budget)));
  parameters.insert(parameters.end(), settings.parameters.begin(), settings.parameters.end());
  if (attempt.seed != 0) {
    parameters.emplace_back("smt.random_seed", std::to_string(attempt.seed));
    parameters.emplace_back("sat.random_seed", std::to_string(attempt.seed));
  }
  if (attempt.count_instances) parameters.emplace_back("smt.qi.profile", "true");
  return parameters;
}

}  // namespace

Settings read_settings(const Options& options) {
  Settings settings;
  if (const auto budget = options.integer("budget", 1, kMaxBudget)) {
    settings.budget = *budget;
    settings.bit_vector_budget = std::min(settings.bit_vector_budget, settings.budget);
  }
  if (const auto bits = options.integer("bit_vector_budget", 0, kMaxBudget)) {
    settings.bit_vector_budget = *bits;
  }
  settings.first_budget = std::min(settings.first_budget, settings.budget);
  if (const auto first = options.integer("first_budget", 1, kMaxBudget)) {
    settings.first_budget = *first;
  }
  if (const auto quick = options.integer("quick_budget", 1, kMaxBudget))
    settings.quick_budget = *quick;
  settings.parameters = read_parameters(options.map("parameters"));
  return settings;
}

void configure(const Settings& settings, const smt::Attempt& attempt, std::uint64_t budget,
               const Traits& traits) {
  Parameters wanted = parameters_for(settings, attempt, budget, traits);
  if (wanted == applied()) return;
  reset_parameters();
  for (const auto& [name, value] : wanted) Z3_global_param_set(name.c_str(), value.c_str());
  applied() = std::move(wanted);
}

}  // namespace b17::smt_z3
