// A submission, its task and the reference, ready to run on the interpreter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/running.hpp"
#include "grading/progress.hpp"

namespace b17::referee {

struct RunLimits {
  std::size_t inputs = 25;           // for each spec
  std::uint64_t steps = 20'000'000;  // for each run
};

// A spec is given as the task's, and inputs come from the task alone, so a submitter sways neither.
class Harness {
 public:
  Harness(Pipeline& pipeline, ModulePtr task, ModulePtr submission, ModulePtr reference,
          RunLimits limits, Progress& progress);

  const RunLimits& limits() const { return limits_; }
  const ModulePtr& submission() const { return submission_; }
  const ModulePtr& reference() const { return reference_; }
  Progress& progress() { return progress_; }

  // `size` is the length to aim for, or 0 for small inputs.
  std::vector<Values> inputs(const Item& spec, std::size_t count, std::size_t size);
  Truth admits(const Item& spec, const Values& arguments,
               std::uint64_t steps = RunOptions().max_steps);
  // Whether some `ensures` is certainly false of these results.
  bool breaks_contract(const Item& spec, const Values& arguments, const Values& results);

  Trace run(const Item& spec, const Values& arguments, std::uint64_t steps);
  // Nothing if the reference lacks a def on the way.
  std::optional<Trace> run_reference(const Item& spec, const Values& arguments);

 private:
  Pipeline& pipeline_;
  ModulePtr task_;
  ModulePtr submission_;
  ModulePtr reference_;
  RunLimits limits_;
  Progress& progress_;
  std::unique_ptr<CheckedProgram> task_program_;
  std::unique_ptr<CheckedProgram> program_;
  std::unique_ptr<CheckedProgram> reference_program_;
};

// Elements, and fields of data values, at any depth.
std::size_t length_of(const Values& input);
// Trimmed, and short enough to quote in a reason.
std::string brief(std::string_view text);
// Such as `abs -3`.
std::string call_text(const Item& spec, const Values& input);
std::string panics_unlike_reference(const Item& spec, const Values& input);

}  // namespace b17::referee
