// The modules that are installed with the toolchain: the core library and the standard one.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "b17/pipeline.hpp"
#include "b17/stages/front.hpp"

namespace b17::checker {

// It parses a file when that is first asked for. Safe to use from several threads.
class Library {
 public:
  explicit Library(Pipeline& pipeline) : pipeline_(pipeline) {}

  // The laws first.
  const std::vector<TreePtr>& core(Subset subset) const;

  // `MODULE.NAME`, which is kept for good, since a module may outlive the library.
  static std::string_view hidden_name(std::string_view module, std::string_view name);

  // The paths of std's modules, such as `std.map`, sorted.
  static std::vector<std::string> std_paths();
  // The modules of std that these trees use, directly or not, each after those that it uses.
  std::vector<TreePtr> std_modules_for(const std::vector<TreePtr>& trees) const;
  // The paths of those that have a public item or a constructor of this name.
  std::vector<std::string> std_paths_with(std::string_view name) const;

 private:
  using Homes = std::multimap<std::string, std::string, std::less<>>;

  TreePtr parse(SourcePtr source, Subset subset) const;
  TreePtr std_module(const std::string& path) const;
  Homes index_std() const;

  Pipeline& pipeline_;
  mutable std::mutex mutex_;
  mutable std::array<std::vector<TreePtr>, kSubsets.size()> cores_;  // by subset
  mutable std::map<std::string, TreePtr> std_modules_;               // by path
  mutable std::once_flag indexed_;
  mutable Homes homes_;  // paths, by the names in them
};

// For diagnostics in one of its files.
[[noreturn]] void fail_on_library(const Diagnostics& diagnostics);

}  // namespace b17::checker
