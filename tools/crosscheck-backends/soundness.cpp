#include "soundness.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "comparison.hpp"

namespace b17::crosscheck_backends {

Soundness::Soundness(Verifier& verifier, ModulePtr module, bool thorough, Tally& tally,
                     Effort effort)
    : verifier_(verifier),
      module_(std::move(module)),
      thorough_(thorough),
      tally_(tally),
      effort_(effort) {}

bool Soundness::is_verified(const Item& item) {
  if (item.origin == Origin::Core) return true;
  if (const auto known = verified_.find(&item); known != verified_.end()) return known->second;
  // The members of a recursive group rest on each other, so they stand or fall together.
  const std::vector<const Item*> group = item.group.empty() ? std::vector{&item} : item.group;
  const auto holds = [&](const Item* other) {
    return std::ranges::count(group, other) != 0 || is_verified(*other);
  };
  const auto is_supported = [&](const Item* member) {
    return std::ranges::all_of(member->spec_mentions, holds) &&
           std::ranges::all_of(member->impl_mentions, holds);
  };
  // With no cache, so that every answer is today's and no folder is left behind.
  const VerifyRequest request{.solving = {.jobs = 1, .use_cache = false},
                              .items = group,
                              .explain = false,
                              .quick = !thorough_,
                              .stop_early = true,
                              .effort = effort_};
  const bool verified =
      std::ranges::all_of(group, is_supported) && verifier_.verify(module_, request).verified;
  for (const Item* member : group) verified_[member] = verified;
  return verified;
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
                               .input = terms_of(*module_, def, arguments),
                               .detail = "every goal is proved, yet: " + outcome_line(trace),
                               .arguments = arguments});
    return;
  }
}

}  // namespace b17::crosscheck_backends
