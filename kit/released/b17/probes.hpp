// Probes written as text, as version 0.1 released them. New code uses b17/kit/variants.hpp.
#pragma once

#include <functional>
#include <string>

#include "b17/kit/targets.hpp"
#include "b17/kit/variants.hpp"

namespace b17 {

// Checks the module with the item that `write` gives added last. It is handed a name that occurs
// nowhere in the module, and neither does any name that starts with it.
inline Checked check_with_probe(Pipeline& pipeline, const Module& module,
                                const std::function<std::string(const std::string&)>& write) {
  std::string text = canonical_text(module.tree().root());
  text.insert(text.size() - 1, "\n" + write(probe_name(module)));
  return check_variant(pipeline, module, text);
}

}  // namespace b17
