// The roles that lead from text to a checked module.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/diagnostics.hpp"
#include "b17/module.hpp"
#include "b17/stage.hpp"

namespace b17 {

struct Parsed {
  TreePtr tree;  // null if there are errors
  Diagnostics diagnostics;
};

class Parser : public Stage {
 public:
  static constexpr std::string_view kRole = "parser";
  virtual Parsed parse(SourcePtr source, Subset subset) const = 0;
  // A source that holds one expression, which becomes the tree's root.
  virtual Parsed parse_expression(SourcePtr source, Subset subset) const = 0;
  // The readable layout of a term that starts in column `indent` + 1, with no final newline.
  virtual std::string format(Term term, std::size_t indent) const = 0;
};

// Reads the infix spelling. A Parser hands it each source that is spelt so, and so no other stage
// need ask for it. Its trees hold sugar, which the checker resolves.
class InfixParser : public Stage {
 public:
  static constexpr std::string_view kRole = "parser-infix";
  virtual Parsed parse(SourcePtr source) const = 0;
  virtual Parsed parse_expression(SourcePtr source) const = 0;
};

struct Checked {
  ModulePtr module;  // null if there are errors
  Diagnostics diagnostics;
  // If there are errors, what the checker could make of the module, for an editor. A node may lack
  // its meaning or have an Invalid type, and hashes may be empty, so no other stage may be given
  // it.
  ModulePtr partial;
};

class Checker : public Stage {
 public:
  static constexpr std::string_view kRole = "checker";
  // Tier 0 and the hashes. The items of `uses`, which lists a module after those that it needs,
  // come into scope as the core library's do.
  virtual Checked check(TreePtr tree, const std::vector<TreePtr>& uses) const = 0;
  // The core library as a module of its own, so that its laws can be proved.
  virtual ModulePtr core_library(Subset subset) const = 0;
};

struct Rewritten {
  std::optional<std::string> text;  // nothing, to leave the module as it is
  Diagnostics diagnostics;          // warnings that say what changed, with their edits
};

// Runs before proving. Its output is checked again, and may differ only in its proofs.
class Rewriter : public Stage {
 public:
  static constexpr std::string_view kRole = "rewriter";
  virtual Rewritten rewrite(const ModulePtr& module) = 0;
};

}  // namespace b17
