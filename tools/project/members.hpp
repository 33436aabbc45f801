// A project's modules, with what only the project as a whole can hold against each.
#pragma once

#include <string>
#include <vector>

#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"

namespace b17::project {

struct Member {
  std::string name;
  Target target;
  TreePtr tree;      // null unless it parses
  ModulePtr hashed;  // a checked module that holds its items, if there is one
};

// Each after those that it uses. The lockfile plays no part.
std::vector<Member> read_members(Pipeline& pipeline, const std::string& manifest_path);

}  // namespace b17::project
