// Notices that a file has changed on disk. Not every client says so, and none says so at once.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <utility>

namespace b17::lsp {

class Stamps {
 public:
  // Of a file that is being relied on, which need not exist. The first note of a path counts.
  void note(const std::string& path);
  bool has_any_changed() const;
  void clear() { stamps_.clear(); }

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  static Stamp stamp_of(const std::string& path);

  std::map<std::string, Stamp> stamps_;
};

}  // namespace b17::lsp
