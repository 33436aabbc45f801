// Which module uses which: by its `use` lines, or with none of those, by the manifest.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/views.hpp"
#include "dependencies/packages.hpp"

namespace b17::project {

inline constexpr const char* kUsesCode = "E-USES";

struct Member {
  std::string name;  // its path, as in `util` or `dependency.util`
  Target target;
  TreePtr tree;                   // null unless it parses
  ModulePtr checked;              // a checked module that holds its items, if there is one
  std::vector<std::size_t> sees;  // the members that it uses, directly or not, in order
  bool has_warnings = false;      // from the parser

  bool is_own() const { return target.source->package.empty(); }
  // Whether its items have their module's name before theirs, as in B17-2.
  bool is_namespace() const { return target.subset == Subset::Two; }
  // Where a diagnostic about the whole module points. It must have a tree.
  Term name_term() const { return view::Module(tree->root()).name; }
};

// Parses the project's modules, and those of its dependencies that they reach. Each comes after
// those that it uses, and otherwise as listed. A mistake in a manifest's `uses` is a UsageError.
std::vector<Member> order_modules(Pipeline& pipeline, const std::vector<Package>& packages);

}  // namespace b17::project
