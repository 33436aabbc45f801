// Markdown that also reads well as plain text.
#pragma once

#include <string>
#include <vector>

#include "b17/kit/roles/documenter.hpp"

namespace b17::doc {

std::string module_page(const ModuleDoc& module);
// Its items alone.
std::string item_pages(const ModuleDoc& module);
// Each module's purpose, and the names of its items.
std::string library_index(const std::vector<ModuleDoc>& modules);

}  // namespace b17::doc
