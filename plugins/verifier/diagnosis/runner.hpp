// Checked runs of one module, by the pipeline's evaluator on its input source's values.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "b17/goals.hpp"
#include "b17/stages/running.hpp"
#include "session.hpp"

namespace b17::verifier {

// What a run calls the check that a goal stands for. Several goals may share one.
Check check_of(const GoalSite& site);
// Whether the run ended by breaking a check.
bool is_fault(const Trace& trace);

// The stages are loaded only once a goal is unproved.
class Runner {
 public:
  Runner(Session& session, ModulePtr module);

  const Module& module() const { return *module_; }
  // Null if the pipeline has none.
  InputSource* source() { return session_.pipeline.find<InputSource>(); }
  // None without an evaluator and an input source, or if a parameter has no value to run on.
  std::vector<Values> inputs(const Item& item, const InputRequest& request);
  // Nothing if it can't run: there is no evaluator, or it reaches a spec with no def.
  std::optional<Trace> run(const Item& item, const Values& arguments, RunOptions options);
  Truth admits(const Item& item, const Values& arguments, RunOptions options);
  Truth holds(const Item& item, Term clause, const Values& arguments, const Values& results,
              RunOptions options);
  // Whether each parameter's type has values that a run takes.
  bool takes_values(const Item& item);

 private:
  CheckedProgram* program();

  Session& session_;
  ModulePtr module_;
  std::unique_ptr<CheckedProgram> program_;
};

}  // namespace b17::verifier
