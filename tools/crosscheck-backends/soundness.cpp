#include "soundness.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "comparison.hpp"

namespace b17::crosscheck_backends {

Soundness::Soundness(Verifier& verifier, ModulePtr module, bool thorough, Tally& tally)
    : verifier_(verifier), module_(std::move(module)), thorough_(thorough), tally_(tally) {}

bool Soundness::is_verified(const Item& item) {
  if (item.origin == Origin::Core) return true;
  if (const auto known = verified_.find(&item); known != verified_.end()) return known->second;
  const auto holds = [&](const Item* other) { return other == &item || is_verified(*other); };
  // With no cache, so that every answer is today's and no folder is left behind.
  const VerifyRequest request{.solving = {.jobs = 1, .use_cache = false},
                              .items = std::vector{&item},
                              .explain = false,
                              .quick = !thorough_,
                              .stop_early = true};
  const bool verified = std::ranges::all_of(item.spec_mentions, holds) &&
                        std::ranges::all_of(item.impl_mentions, holds) &&
                        verifier_.verify(module_, request).verified;
  return verified_[&item] = verified;
}

void Soundness::check(const Item& def, const std::vector<Values>& inputs,
                      CheckedProgram& evaluator) {
  if (!is_verified(def)) return;
  ++tally_.counts["verified"];
  for (const Values& arguments : inputs) {
    if (evaluator.admits(def, arguments, {}) != Truth::True) continue;
    const Trace trace = evaluator.run(def, arguments, {.check = true});
    ++tally_.counts["checked_runs"];
    if (trace.outcome != Outcome::Err && trace.outcome != Outcome::Contract) continue;
    tally_.findings.push_back({.kind = "unsound",
                               .file = module_->source()->name,
                               .def = std::string(def.name),
                               .input = terms_of(arguments),
                               .detail = "every goal is proved, yet: " + outcome_line(trace)});
    return;
  }
}

}  // namespace b17::crosscheck_backends
