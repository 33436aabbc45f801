// A whole spec or lemma in English, by rule.
#pragma once

#include <string>
#include <vector>

#include "b17/module.hpp"

namespace b17::spec {

// The items that a contract reaches, nearest first, short of what `std` keeps to itself.
std::vector<const Item*> definitions_to_read(const Item& subject);

// Each part is a list of lines. An entry of a list is indented, and starts with `- `.
struct English {
  std::vector<std::string> statement;
  std::vector<std::string> definitions;
  std::vector<std::string> notes;
};
English english_parts(const Module& module, const Item& item);

// With the ghost-fns and data types that it reaches, so that it can be read alone. It has no final
// newline.
std::string in_english(const Module& module, const Item& item);

}  // namespace b17::spec
