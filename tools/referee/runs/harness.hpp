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
  const ModulePtr& task() const { return task_; }
  const ModulePtr& submission() const { return submission_; }
  const ModulePtr& reference() const { return reference_; }
  Progress& progress() { return progress_; }

  // `size` is the length to aim for, or 0 for small inputs. There are none for a def that can't
  // run.
  std::vector<Values> inputs(const Item& spec, std::size_t count, std::size_t size);
  Truth admits(const Item& spec, const Values& arguments,
               std::uint64_t steps = RunOptions().max_steps);
  // Whether some `ensures` is certainly false of these results.
  bool breaks_contract(const Item& spec, const Values& arguments, const Values& results);

  Trace run(const Item& spec, const Values& arguments, std::uint64_t steps);
  // Nothing if the reference lacks a def on the way.
  std::optional<Trace> run_reference(const Item& spec, const Values& arguments,
                                     std::optional<std::uint64_t> steps = std::nullopt);

  // Whether a run that ends so has given no result where the contract lets it off: by a panic, or
  // with the effect `diverge`, by not ending.
  static bool is_way_out(const Item& spec, const Trace& trace);
  // Whether the reference returns where such a run, of at most `steps`, did not. Slow code is no
  // fault, so a run that met its limit counts only if the reference needs a tiny part of that.
  static bool is_shirking(const Trace& trace, const Trace& reference, std::uint64_t steps);
  std::string shirking_text(const Item& spec, const Values& input, const Trace& trace) const;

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
// Whether the submission's def for a spec of the task stays clear of files, streams and the host.
bool is_runnable(const Module& submission, const Item& spec);
// Such as `abs -3`, or in infix `abs(-3)`. The spec is the module's.
std::string call_text(const Module& module, const Item& spec, const Values& input);

}  // namespace b17::referee
