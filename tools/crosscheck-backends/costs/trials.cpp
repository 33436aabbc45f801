#include "costs/trials.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "comparison.hpp"
#include "costs/programs.hpp"
#include "soundness.hpp"

namespace b17::crosscheck_backends::costs {
namespace {

constexpr std::size_t kRuns = 16;

std::optional<std::string> miscount(CheckedProgram& evaluator, const Item& def,
                                    const Values& input) {
  const Trace checked = evaluator.run(def, input, {.check = true, .count_cost = true});
  if (checked.outcome == Outcome::Limit) return std::nullopt;
  if (checked.outcome != Outcome::Ok && checked.outcome != Outcome::Panic) {
    return "the language's rules give its count, yet: " + outcome_line(checked);
  }
  const Trace plain = evaluator.run(def, input, {.count_cost = true});
  if (plain.cost == checked.cost) return std::nullopt;
  return fmt::format("it takes {} steps, and {} when it is checked", plain.cost.value_or(0).str(),
                     checked.cost.value_or(0).str());
}

}  // namespace

void try_defs(Pipeline& pipeline, const ModulePtr& module, bool thorough, std::uint64_t seed,
              Tally& tally) {
  const std::unique_ptr<CheckedProgram> evaluator = pipeline.get<Evaluator>().load(module);
  Tally proofs;
  // Most of these defs are false on purpose, and a false product takes a whole budget to give up.
  Soundness soundness(pipeline.get<Verifier>(), module, thorough, proofs,
                      thorough ? Effort::Full : Effort::Quick);
  for (const Item* def : own_defs(*module)) {
    if (!def->is_public) continue;
    ++tally.counts["costed"];
    const std::vector<Values> inputs = pipeline.get<InputSource>().inputs(
        module, *def, *evaluator, {.count = kRuns, .seed = ++seed, .solve = false});
    const std::int64_t proved = proofs.count("verified");
    soundness.check(*def, inputs, *evaluator);
    if (!def->name.starts_with(kExact)) continue;
    ++tally.counts["exact"];
    tally.counts["exact_proved"] += proofs.count("verified") - proved;
    for (const Values& input : inputs) {
      ++tally.counts["counted_runs"];
      const std::optional<std::string> detail = miscount(*evaluator, *def, input);
      if (!detail) continue;
      proofs.findings.push_back({.kind = "miscount",
                                 .file = module->source()->name,
                                 .def = std::string(def->name),
                                 .input = terms_of(*module, *def, input),
                                 .detail = *detail,
                                 .arguments = input});
      break;
    }
  }
  tally.findings.insert(tally.findings.end(), proofs.findings.begin(), proofs.findings.end());
}

}  // namespace b17::crosscheck_backends::costs
