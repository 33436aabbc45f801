// One module, rebuilt from its task and a submission.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/dependencies.hpp"
#include "b17/kit/roles/referee.hpp"
#include "b17/pipeline.hpp"

namespace b17::referee {

struct Assembly {
  Standing standing = Standing::Unparsed;  // Unproved at best
  SourcePtr source;
  std::uint32_t submitted_from = 0;  // the byte at which the task's text ends
  TreePtr tree;                      // unless it is refused before tier 0
  ModulePtr module;
  Diagnostics diagnostics;
};

// Throws UsageError if the task fails tier 0, or has no code for the mode to freeze.
ModulePtr load_task(Pipeline& pipeline, const Target& task, GradingMode mode);

// The text of a task's module as a submitter may see it, which is without its defs.
std::string posed_text(Pipeline& pipeline, const Module& task);

// The first step, which gives a tree. Its source is called `name`, with the extension of the
// submission's spelling.
Assembly join_submission(Pipeline& pipeline, const Module& task, std::string_view submission,
                         GradingMode mode, const std::string& name);
// The same for a module that a submission adds to its task.
Assembly parse_added_module(Pipeline& pipeline, SourcePtr source, std::string_view name);
// The second step. The result sees `uses` in place of the modules that the task uses. An added
// module has no task.
void check_assembly(Pipeline& pipeline, const Module* task, GradingMode mode,
                    const std::vector<TreePtr>& uses, Assembly& assembly);

}  // namespace b17::referee
