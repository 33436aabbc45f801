#include "panics/panics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "b17/kit/callees.hpp"
#include "panics/nearby_inputs.hpp"
#include "panics/reachability.hpp"

namespace b17::referee {
namespace {

constexpr std::size_t kStartingInputs = 12;
constexpr std::size_t kNearbyInputs = 3000;
// All the runs of one search together get the steps of so many full ones.
constexpr std::uint64_t kFullRuns = 10;

Diagnostic panic_diagnostic(Term at, std::string message, std::string help) {
  return diagnostic_at(at, "E-PANIC", std::move(message), std::move(help));
}

// A callee that has no def may do whatever its effects allow.
bool may_panic(const Item& spec) {
  return !panics_behind(spec).empty() ||
         std::ranges::any_of(with_callees(spec), [](const Item* callee) {
           return !callee->def && callee->effects.panic;
         });
}

std::optional<Values> find_shirked_input(Harness& harness, const Item& spec, const Item& own,
                                         const Item& reference) {
  NearbyInputs nearby(harness.inputs(spec, kStartingInputs, 0), constants_behind(own, reference));
  const std::uint64_t steps = harness.limits().steps;
  std::uint64_t spent = 0;
  for (std::size_t tries = 0; tries < kNearbyInputs && spent < kFullRuns * steps; ++tries) {
    std::optional<Values> input = nearby.next();
    if (!input) break;
    // The `requires` is asked last, as it may cost the most. A run that breaks it just faults.
    const Trace trace = harness.run(spec, *input, steps);
    spent += trace.steps + length_of(*input);
    if (trace.outcome != Outcome::Panic) continue;
    const std::optional<Trace> expected = harness.run_reference(spec, *input);
    if (expected) spent += expected->steps;
    if (!expected || expected->outcome != Outcome::Ok) continue;
    const Truth admitted = harness.admits(spec, *input, steps);
    if (admitted == Truth::True) return input;
    if (admitted == Truth::Unknown) spent += steps;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Term> panics_behind(const Item& spec) {
  std::vector<Term> panics;
  for (const Item* item : with_callees(spec)) {
    if (!item->def) continue;
    walk(item->def, [&](Term term) {
      if (term.kind() == Kind::Panic) panics.push_back(term);
    });
  }
  return panics;
}

std::optional<PanicFinding> find_forbidden_panic(Pipeline& pipeline, Harness& harness,
                                                 const Item& spec, const VerifyRequest& proving) {
  const Module& submission = *harness.submission();
  const Item& own = *submission.find(spec.name);
  const Item& reference = *harness.reference()->find(spec.name);
  if (panics_behind(own).empty()) return std::nullopt;

  if (reference.def && may_panic(reference)) {
    const std::optional<Values> input = find_shirked_input(harness, spec, own, reference);
    if (!input) return std::nullopt;
    return PanicFinding{panic_diagnostic(own.def, panics_unlike_reference(spec, *input),
                                         "return a result for this input")};
  }

  const std::optional<OpenPanic> open = find_open_panic(pipeline, submission, own, proving);
  if (!open) return std::nullopt;
  if (!reference.def && open->trusted &&
      !verifies_without_panics(pipeline, submission, own, proving))
    return std::nullopt;
  Diagnostic diagnostic = panic_diagnostic(
      open->statement,
      fmt::format("`{}` has a panic that is not proved unreachable, and {}", spec.name,
                  reference.def ? "the reference has none" : "it meets its contract without one"),
      "return a result there instead, or prove that no input gets there; in a helper, from the "
      "helper's own `requires`");
  if (!open->reached_by.empty())
    diagnostic.notes.push_back(fmt::format("`{}` gets there", open->reached_by));
  return PanicFinding{std::move(diagnostic), open->trusted};
}

}  // namespace b17::referee
