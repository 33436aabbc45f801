// One grading, from the command line's paths to its result. Nothing here limits time or memory.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "assembly/rebuilding.hpp"
#include "assembly/submission.hpp"
#include "assembly/task.hpp"
#include "b17/command.hpp"
#include "grading/examination.hpp"
#include "grading/grade.hpp"
#include "grading/progress.hpp"

namespace b17::referee {

class Grading {
 public:
  // Reads the task, the reference and the submission's bytes. Throws UsageError.
  Grading(const Invocation& invocation, RunLimits limits, Progress& progress);

  // What is graded, and by what.
  json::object context() const;
  // What stands for that if the constructor never ends.
  static json::object unread_context(const Invocation& invocation);
  // Of all that the units' results depend on.
  std::string inputs_digest() const;
  // A record for each of the task's specs, or of its laws, as it stands if nothing is proved.
  json::array unjudged(Kind kind) const;
  json::array posed_externs() const { return names_of_externs(task_.specs()); }

  // Joins the submission to the task and runs tier 0. Gives the number of units of work.
  std::size_t assemble();
  // These two come after `assemble`.
  void do_share(Work& work) const;
  Grade conclude(const Work& work) const;

 private:
  ModulePtr load_reference() const;
  Grade refuse() const;

  const Invocation& invocation_;
  Pipeline& pipeline_;
  RunLimits limits_;
  Progress& progress_;
  Task task_;
  ModulePtr reference_;
  Submission submission_;
  Rebuilt rebuilt_;
  std::optional<Examination> examination_;
};

}  // namespace b17::referee
