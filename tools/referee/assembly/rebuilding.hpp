// The program that a submission makes of its task.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "assembly/submission.hpp"
#include "assembly/task.hpp"

namespace b17::referee {

struct Rebuilt {
  Standing standing = Standing::Unparsed;  // Unproved at best
  ModulePtr module;                        // sees every member; from NoDef on
  Diagnostics diagnostics;                 // before NoDef
  std::vector<std::pair<SourcePtr, std::uint32_t>> submitted_from;  // of each assembled source
};

Rebuilt rebuild(Pipeline& pipeline, const Task& task, const Submission& submission);

}  // namespace b17::referee
