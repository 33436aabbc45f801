// Between `file:` URIs and paths.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace b17::lsp {

// Nothing unless it names a file of this machine. The path is normal.
std::optional<std::string> path_of_uri(std::string_view uri);
std::string uri_of_path(const std::string& path);
// Absolute, and with no link among its folders, so that two paths of one file compare equal.
std::string normal_path(const std::string& path);

}  // namespace b17::lsp
