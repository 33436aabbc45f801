// A whole spec or lemma in English, by rule.
#pragma once

#include <string>

#include "b17/module.hpp"

namespace b17::spec {

// With the ghost-fns and data types that it reaches, so that it can be read alone. It has no final
// newline.
std::string in_english(const Module& module, const Item& item);

}  // namespace b17::spec
