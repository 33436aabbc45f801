#include "workspace/stamps.hpp"

#include <algorithm>

namespace b17::lsp {

void Stamps::note(const std::string& path) {
  if (!stamps_.contains(path)) stamps_.emplace(path, stamp_of(path));
}

bool Stamps::has_any_changed() const {
  return std::ranges::any_of(
      stamps_, [](const auto& noted) { return stamp_of(noted.first) != noted.second; });
}

Stamps::Stamp Stamps::stamp_of(const std::string& path) {
  std::error_code ignored;
  return {std::filesystem::last_write_time(path, ignored),
          std::filesystem::file_size(path, ignored)};
}

}  // namespace b17::lsp
