// Checked runs of one module, by the pipeline's evaluator on its input source's values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "b17/goals.hpp"
#include "b17/stages/running.hpp"
#include "session.hpp"
#include "subject.hpp"

namespace b17::verifier {

// What a run calls the check that a goal stands for. Several goals may share one.
Check check_of(const GoalSite& site);
// Whether the run ended by breaking a check.
bool is_fault(const Trace& trace);

// A value with shared parts can be exponentially long, so results and reports cut it here.
inline constexpr std::size_t kLongestValueText = 1U << 16U;

// The stages are loaded only once a goal is unproved.
class Runner {
 public:
  Runner(Session& session, Subject subject);

  const Tree& tree() const { return subject_.tree(); }
  const Module& module() const { return *subject_.module; }
  // Null if the pipeline has none.
  InputSource* source() { return session_.pipeline.find<InputSource>(); }
  // None without an evaluator and an input source, or if a parameter has no value to run on.
  std::vector<Values> inputs(const Item& item, const InputRequest& request);
  // Only those on which the `requires` is soon decided.
  std::vector<Values> cheap_inputs(const Item& item, const InputRequest& request);
  // As InputSource::costliest.
  std::vector<CountedRun> costliest(const Item& item, std::uint64_t fuel);
  // Whether they may come from the item's callers, of which each member of a project sees others.
  bool inputs_depend_on_member(const Item& item);
  // Nothing if it can't run: there is no evaluator, or it reaches a spec with no def.
  std::optional<Trace> run(const Item& item, const Values& arguments, const RunOptions& options);
  Truth admits(const Item& item, const Values& arguments, const RunOptions& options);
  Truth holds(const Item& item, Term clause, const Values& arguments, const Values& results,
              const RunOptions& options);
  // Whether each parameter's type has values that a run takes.
  bool takes_values(const Item& item);

  // Both name types as the subject's file does. The second is as outcome_line, with each result
  // cut.
  std::vector<std::string> argument_texts(const Item& item, const Values& input);
  std::string short_outcome_line(const Item& item, const Trace& trace);

 private:
  CheckedProgram* program();
  Runner& alone();
  // The module whose names the subject's author knows, and the item there.
  std::pair<const Module*, const Item*> as_written(const Item& item);

  Session& session_;
  Subject subject_;
  std::unique_ptr<Runner> alone_;  // of a member that is checked alone
  std::shared_ptr<CheckedProgram> evaluated_;
  std::shared_ptr<CheckedProgram> program_;  // that, within the limits of the request
};

}  // namespace b17::verifier
