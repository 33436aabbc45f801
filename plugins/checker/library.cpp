#include "library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <utility>

#include "b17/errors.hpp"
#include "b17/support/files.hpp"
#include "b17/views.hpp"

namespace b17::checker {
namespace {

constexpr const char* kStdFolder = "library/std";

SourcePtr installed(const std::string& name, std::string_view package = {}) {
  return make_source(name, read_file(data_path(name)), std::string(package));
}

}  // namespace

void fail_on_library(const Diagnostics& diagnostics) {
  constexpr std::size_t kShown = 5;
  const bool is_std =
      diagnostics.front().source && diagnostics.front().source->package == kStdPackage;
  std::string message = fmt::format("the {} library is damaged; install the toolchain again\n",
                                    is_std ? "standard" : "core");
  for (std::size_t at = 0; at < std::min(diagnostics.size(), kShown); ++at)
    message += print(diagnostics[at]);
  throw UsageError(message);
}

TreePtr Library::parse(SourcePtr source, Subset subset) const {
  const Parsed parsed = pipeline_.get<Parser>().parse(std::move(source), subset);
  if (!parsed.tree) fail_on_library(parsed.diagnostics);
  return parsed.tree;
}

const std::vector<TreePtr>& Library::core(Subset subset) const {
  const std::scoped_lock lock(mutex_);
  std::vector<TreePtr>& trees = cores_.at(static_cast<std::size_t>(subset));
  if (trees.empty()) {
    // What B17-1 has stays B17-1, so that it keeps its hashes.
    const Subset frozen = std::min(subset, Subset::One);
    std::vector<TreePtr> parsed = {parse(installed("library/core.b17"), frozen)};
    if (has_feature(subset, Feature::Data))
      parsed.push_back(parse(installed("library/option.b17"), frozen));
    if (has_feature(subset, Feature::Control))
      parsed.push_back(parse(installed("library/result.b17"), subset));
    trees = std::move(parsed);
  }
  return trees;
}

std::string_view Library::hidden_name(std::string_view module, std::string_view name) {
  static std::mutex mutex;
  static std::set<std::string> names;
  const std::scoped_lock lock(mutex);
  return *names.insert(fmt::format("{}.{}", module, name)).first;
}

std::vector<std::string> Library::std_paths() {
  std::vector<std::string> paths = stems_in(data_path(kStdFolder), kInfixExtension);
  for (std::string& path : paths) path = fmt::format("{}.{}", kStdPackage, path);
  return paths;
}

// The file is read each time, so that a server that runs for long never checks against an old one.
TreePtr Library::std_module(const std::string& path) const {
  const std::string stem = path.substr(kStdPackage.size() + 1);
  SourcePtr source =
      installed(fmt::format("{}/{}{}", kStdFolder, stem, kInfixExtension), kStdPackage);
  const std::scoped_lock lock(mutex_);
  TreePtr& tree = std_modules_[path];
  if (!tree || tree->source()->text != source->text) tree = parse(std::move(source), Subset::Two);
  return tree;
}

std::vector<TreePtr> Library::std_modules_for(const std::vector<TreePtr>& trees) const {
  std::vector<TreePtr> modules;
  std::optional<std::vector<std::string>> unread;
  const std::function<void(const Tree&)> add_used = [&](const Tree& tree) {
    // In order of path, so that the order of a file's `use` lines changes nothing.
    std::set<std::string> paths;
    for (const Term use : view::uses_of(tree.root())) paths.insert(used_path(use));
    for (const std::string& path : paths) {
      if (!unread) unread = std_paths();
      if (std::erase(*unread, path) == 0) continue;
      TreePtr module = std_module(path);
      add_used(*module);
      modules.push_back(std::move(module));
    }
  };
  for (const TreePtr& tree : trees) add_used(*tree);
  return modules;
}

Library::Homes Library::index_std() const {
  Homes homes;
  for (const std::string& path : std_paths()) {
    const TreePtr tree = std_module(path);
    std::set<std::string_view> names;
    for (const Term item : view::Module(tree->root()).items) {
      if (is_one_of(item.kind(), Kind::Use, Kind::Def) || view::is_marked(item, "private"))
        continue;
      names.insert(view::Item(item).name.text());
      if (item.kind() != Kind::Data || view::is_marked(item, "opaque")) continue;
      for (const Term each : view::Data(item).constructors)
        names.insert(view::Constructor(each).name.text());
    }
    for (const std::string_view name : names) homes.emplace(name, path);
  }
  return homes;
}

std::vector<std::string> Library::std_paths_with(std::string_view name) const {
  std::call_once(indexed_, [&] {
    try {
      homes_ = index_std();
    } catch (const UsageError&) {
      homes_.clear();  // this only gives hints, and the damage is reported to whoever uses std
    }
  });
  std::vector<std::string> paths;
  for (auto [home, end] = homes_.equal_range(name); home != end; ++home)
    paths.push_back(home->second);
  return paths;
}

}  // namespace b17::checker
