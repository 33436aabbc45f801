// Asking about a module by way of a copy that has one more item.
#pragma once

#include <functional>
#include <string>

#include "b17/kit/targets.hpp"

namespace b17 {

// Checks the module with the item that `write` gives added last. It is handed a name that occurs
// nowhere in the module, and neither does any name that starts with it.
inline Checked check_with_probe(Pipeline& pipeline, const Module& module,
                                const std::function<std::string(const std::string&)>& write) {
  std::string text = canonical_text(module.tree().root());
  std::string everything = text;
  for (const TreePtr& used : module.used_trees()) everything += used->source()->text;
  std::string name = "probe";
  while (everything.find(name) != std::string::npos) name += '_';
  text.insert(text.size() - 1, "\n" + write(name));
  return check_variant(pipeline, module, text);
}

}  // namespace b17
