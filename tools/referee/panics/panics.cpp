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

// A callee that has no def, such as an extern, may do whatever its effects allow.
bool may_panic(const Item& spec) {
  return !panics_behind(spec).empty() ||
         std::ranges::any_of(with_callees(spec), [](const Item* callee) {
           return !callee->def && callee->effects.panic;
         });
}

std::optional<PanicFinding> find_shirked_input(Harness& harness, const Item& spec, const Item& own,
                                               const Item& reference) {
  NearbyInputs nearby(
      *harness.task(), spec, harness.inputs(spec, kStartingInputs, 0),
      constants_behind(*harness.submission(), own, *harness.reference(), reference));
  const std::uint64_t steps = harness.limits().steps;
  std::uint64_t spent = 0;
  for (std::size_t tries = 0; tries < kNearbyInputs && spent < kFullRuns * steps; ++tries) {
    std::optional<Values> input = nearby.next();
    if (!input) break;
    // The `requires` is asked last, as it may cost the most. A run that breaks it just faults.
    const Trace trace = harness.run(spec, *input, steps);
    spent += trace.steps + length_of(*input);
    if (!Harness::is_way_out(spec, trace)) continue;
    const std::optional<Trace> expected = harness.run_reference(spec, *input);
    if (expected) spent += expected->steps;
    if (!expected || !Harness::is_shirking(trace, *expected, steps)) continue;
    const Truth admitted = harness.admits(spec, *input, steps);
    if (admitted == Truth::Unknown) spent += steps;
    if (admitted != Truth::True) continue;
    const bool diverges = trace.outcome != Outcome::Panic;
    return PanicFinding{
        diagnostic_at(own.def, diverges ? "E-PROOF-TERM" : "E-PANIC",
                      harness.shirking_text(spec, *input, trace), "return a result for this input"),
        true, diverges};
  }
  return std::nullopt;
}

std::optional<PanicFinding> find_unproved_end(Pipeline& pipeline, const Harness& harness,
                                              const Item& spec, const VerifyRequest& proving) {
  const Module& submission = *harness.submission();
  const Module& solution = *harness.reference();
  const Item& own = *submission.find(spec.name);
  const Item& reference = *solution.find(spec.name);
  // One call of an extern, even a dead one, would take it out of the runs that show divergence.
  const bool evades_runs = !is_runnable(submission, spec) && is_runnable(solution, spec);
  if (!reference.def && !evades_runs) return std::nullopt;
  const Truth ends = verifies_without_divergence(pipeline, submission, own, proving);
  if (ends == Truth::True) return std::nullopt;
  const Truth should = evades_runs
                           ? Truth::True
                           : verifies_without_divergence(pipeline, solution, reference, proving);
  if (should == Truth::False) return std::nullopt;
  return PanicFinding{
      diagnostic_at(
          own.def, "E-PROOF-TERM",
          fmt::format("`{}` is not proved to end, and {}", own.name,
                      evades_runs ? "it can't be run, as it calls the host" : "the reference is"),
          "make it verify without the effect `diverge`"),
      ends != Truth::Unknown && should != Truth::Unknown, true};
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

bool may_shirk(const Item& spec) { return may_panic(spec) || spec.effects.diverge; }

std::optional<PanicFinding> find_forbidden_panic(Pipeline& pipeline, Harness& harness,
                                                 const Item& spec, const VerifyRequest& proving) {
  const Module& submission = *harness.submission();
  const Item& own = *submission.find(spec.name);
  const Item& reference = *harness.reference()->find(spec.name);
  if (!may_shirk(own)) return std::nullopt;

  if (own.effects.diverge) {
    if (auto finding = find_unproved_end(pipeline, harness, spec, proving)) return finding;
  }
  const bool is_run = is_runnable(submission, spec);
  const bool is_compared = reference.def && is_run && is_runnable(*harness.reference(), spec);
  if (is_compared && may_shirk(reference)) {
    auto finding = find_shirked_input(harness, spec, own, reference);
    if (finding || may_panic(reference)) return finding;
  }
  const bool must_not_panic = reference.def && !may_panic(reference);
  if (!may_panic(own) || (spec.panic_condition && !must_not_panic)) return std::nullopt;

  const std::optional<OpenPanic> open = find_open_panic(pipeline, submission, own, proving);
  if (!open) return std::nullopt;
  if (!must_not_panic && is_run && open->trusted &&
      !verifies_without_panics(pipeline, submission, own, proving))
    return std::nullopt;
  const char* cause = is_run ? "it meets its contract without one" : "no run can show where";
  Diagnostic diagnostic = diagnostic_at(
      open->statement, "E-PANIC",
      fmt::format("`{}` has a panic that is not proved unreachable, and {}", spec.name,
                  must_not_panic ? "the reference has none" : cause),
      "return a result there instead, or prove that no input gets there; in a helper, from the "
      "helper's own `requires`");
  if (!open->reached_by.empty())
    diagnostic.notes.push_back(fmt::format("`{}` gets there", open->reached_by));
  return PanicFinding{std::move(diagnostic), open->trusted};
}

}  // namespace b17::referee
