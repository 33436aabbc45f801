// What items rest on.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "b17/kit/dependencies.hpp"
#include "b17/module.hpp"

namespace b17::verifier {

// The other items that these mention, directly or not, in order of discovery.
std::vector<const Item*> reached_from(const std::vector<const Item*>& items);

// What a report on the module of this tree calls an item. Where a project is linked, even the
// module's own items have their full names.
inline std::string_view name_in(const Tree& tree, const Item& item) {
  return &item.declaration.tree() == &tree ? item.short_name : item.name;
}

// What the author of one item calls another.
inline std::string_view name_for(const Item& reader, const Item& item) {
  return &item.declaration.tree() == &reader.declaration.tree() ? item.short_name
                                                                : item.written_name;
}

// The externs that these items of the tree are or rest on, sorted.
std::vector<std::string> extern_names(const Tree& tree, const std::vector<const Item*>& items);

}  // namespace b17::verifier
