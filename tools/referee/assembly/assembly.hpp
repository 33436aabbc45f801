// One module, rebuilt from its task and a submission.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/roles/referee.hpp"
#include "b17/pipeline.hpp"

namespace b17::referee {

struct Assembly {
  Standing standing = Standing::Unparsed;  // Unproved at best
  SourcePtr source;
  std::uint32_t submitted_from = 0;  // the byte at which the task's text ends
  ModulePtr module;
  Diagnostics diagnostics;
};

// Throws UsageError if the task fails tier 0, or has no code for the mode to freeze.
ModulePtr load_task(Pipeline& pipeline, const Target& task, GradingMode mode);

// The result is called `name`, and sees `uses` in place of the modules that the task uses.
Assembly assemble(Pipeline& pipeline, const Module& task, std::string_view submission,
                  GradingMode mode, const std::string& name, const std::vector<TreePtr>& uses);

inline bool lacks_def(const Item& item) { return item.kind == Kind::Spec && !item.def; }

}  // namespace b17::referee
