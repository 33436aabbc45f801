// A project's modules, with what only the project as a whole can hold against each.
#pragma once

#include <string>
#include <vector>

#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/views.hpp"

namespace b17::project {

struct Member {
  std::string name;
  Target target;
  TreePtr tree;       // null unless it parses
  ModulePtr checked;  // a checked module that holds its items, if there is one

  // Where a diagnostic about the whole module points. It must have a tree.
  Term name_term() const { return view::Module(tree->root()).name; }
};

// Each after those that it uses. The lockfile plays no part.
std::vector<Member> read_members(Pipeline& pipeline, const std::string& manifest_path);

}  // namespace b17::project
