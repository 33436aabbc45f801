// A task of one module or many, and what a submission makes of it.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "b17/kit/roles/referee.hpp"
#include "b17/pipeline.hpp"

namespace b17::referee {

struct Task {
  struct Member {
    std::string file;  // relative to `folder`; a submitted folder has it at the same place
    ModulePtr module;
  };

  Task(Pipeline& pipeline, const std::string& path, GradingMode grading_mode);

  // A source's name as results show it, which doesn't depend on where the task is kept.
  std::string file_of(const Source& source) const;
  // The specs that it poses.
  std::vector<const Item*> specs() const;

  GradingMode mode;
  bool is_project = false;
  std::string folder;
  std::vector<Member> members;  // each after those that it uses
  ModulePtr whole;              // sees every member
};

struct Rebuilt {
  Standing standing = Standing::Unparsed;  // Unproved at best
  ModulePtr module;                        // sees every member; from NoDef on
  Diagnostics diagnostics;                 // before NoDef
  std::vector<std::pair<SourcePtr, std::uint32_t>> submitted_from;  // of each assembled source
};

// `texts` has what was submitted for each member, which may be nothing.
Rebuilt rebuild(Pipeline& pipeline, const Task& task, const std::vector<std::string>& texts);

}  // namespace b17::referee
