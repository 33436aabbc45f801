// Where the toolchain's parts are. All is found from libb17.so, so the whole may be moved.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace b17 {

std::string installed_plugin_folder();
// The names, less that extension, of a folder's files that have it, sorted.
std::vector<std::string> stems_in(const std::string& folder, std::string_view extension);

}  // namespace b17
