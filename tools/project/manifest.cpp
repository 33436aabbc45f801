#include "manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "b17/kit/targets.hpp"
#include "b17/support/wording.hpp"
#include "dependencies/git.hpp"

namespace b17::project {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxModules = 1'000;

Level level_in(const Options& map, Level otherwise) {
  const auto name = map.choice("level", {"L0", "L1", "L2", "L3", "L2-S", "L3-S"});
  return name ? parse_level(*name).value() : otherwise;
}

bool is_plain_name(std::string_view name) {
  return std::ranges::all_of(name, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
  });
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

class ModuleList {
 public:
  // A manifest that may be older than the infix spelling means `NAME.b17`, whatever lies beside it.
  ModuleList(fs::path folder, Level level, bool knows_infix)
      : folder_(std::move(folder)), level_(level), knows_infix_(knows_infix) {}

  std::vector<Listed> read(const std::vector<Options>& entries) const {
    std::vector<Listed> modules;
    std::map<fs::path, std::string> owners;
    for (const Options& entry : entries) {
      entry.allow_only({"name", "file", "uses", "level", "exports"});
      const std::string name = name_in(entry);
      if (std::ranges::count(modules, name, &Listed::name) > 0) {
        entry.fail("name", fmt::format("the module `{}` is listed twice; delete one", name));
      }
      const fs::path file = file_in(entry, name);
      modules.push_back({name, file, folder_ == "." ? file : folder_ / file,
                         level_in(entry, level_), entry.list("uses"), entry.list("exports"),
                         entry});
      const auto [owner, added] = owners.emplace(fs::canonical(folder_ / file), name);
      if (!added) {
        entry.fail("file", fmt::format("`{}` has the same file as `{}`; a file holds one module",
                                       name, owner->second));
      }
    }
    return modules;
  }

 private:
  static std::string name_in(const Options& entry) {
    const std::string name = entry.text("name").value_or("");
    if (name.empty()) entry.fail("name", "a module needs its `name`");
    if (!is_plain_name(name)) {
      entry.fail("name", fmt::format("{} is not a module's name; give the word after `module`, "
                                     "and a path under `file`",
                                     backquoted(name)));
    }
    return name;
  }

  std::string default_file(const Options& entry, const std::string& name) const {
    std::string infix = name + std::string(kInfixExtension);
    std::string canonical = name + std::string(kSExpressionExtension);
    if (!is_file(folder_ / canonical)) {
      if (is_file(folder_ / infix)) return infix;
      entry.fail("file", fmt::format("there is no file {} or {} for the module `{}`; create one, "
                                     "or give its path under `file`",
                                     backquoted(canonical), backquoted(infix), name));
    }
    if (knows_infix_ && is_file(folder_ / infix)) {
      entry.fail("file", fmt::format("both {} and {} exist; delete one, or give it under `file`",
                                     backquoted(canonical), backquoted(infix)));
    }
    return canonical;
  }

  // A project stays inside its folder, so that a copy of the folder is a copy of the project.
  fs::path file_in(const Options& entry, const std::string& name) const {
    const std::optional<std::string> written = entry.text("file");
    if (!written) return default_file(entry, name);
    fs::path file = fs::path(*written).lexically_normal();
    if (file.is_absolute() || (!file.empty() && *file.begin() == "..")) {
      entry.fail("file", fmt::format("{} leaves the project's folder; move the module into it",
                                     backquoted(*written)));
    }
    if (is_file(folder_ / file)) return file;
    entry.fail("file", fmt::format("there is no file {} for the module `{}`; {}",
                                   backquoted(*written), name,
                                   written->find('\\') == std::string::npos
                                       ? "create it, or give its path under `file`"
                                       : "write paths with `/`"));
  }

  fs::path folder_;
  Level level_;
  bool knows_infix_;
};

Dependency dependency_in(const Options& entry, const fs::path& folder) {
  entry.allow_only({"name", "path", "git", "rev"});
  Dependency dependency{.name = entry.text("name").value_or(""),

                        .git = entry.text("git").value_or(""),
                        .rev = entry.text("rev").value_or(""),
                        .entry = entry};
  if (dependency.name.empty() || !is_plain_name(dependency.name)) {
    entry.fail("name", "a dependency needs a `name` of letters, digits and `_`, for `use NAME.m;`");
  }
  if (dependency.name == kStdPackage) {
    entry.fail("name", "`std` is the standard library, which needs no entry; choose another name");
  }
  if (entry.has("path") == entry.has("git")) {
    entry.fail("path", "a dependency needs either a `path` or a `git` URL");
  }
  if (entry.has("path")) {
    if (entry.has("rev")) entry.fail("rev", "only a dependency with a `git` URL has a `rev`");
    // Not simplified, since `..` after a link is not the folder before it.
    const fs::path path = entry.text("path").value_or("");
    dependency.path = folder == "." ? path : folder / path;
    if (path.empty()) entry.fail("path", "give the folder of a project");
    return dependency;
  }
  if (!is_git_url(dependency.git)) {
    entry.fail("git",
               fmt::format("{} is not a git URL; give one that starts with https://, ssh://, "
                           "git://, http:// or file://, or user@host:path, or a folder",
                           printable(backquoted(dependency.git))));
  }
  if (entry.has("rev") && !is_git_revision(dependency.rev)) {
    entry.fail("rev", fmt::format("{} is not a branch, a tag or a commit's full hash",
                                  printable(backquoted(dependency.rev))));
  }
  return dependency;
}

std::vector<Dependency> dependencies_in(const Options& top, const fs::path& folder) {
  std::vector<Dependency> dependencies;
  for (const Options& entry : top.maps("dependencies")) {
    dependencies.push_back(dependency_in(entry, folder));
    const std::string& name = dependencies.back().name;
    if (std::ranges::count(dependencies, name, &Dependency::name) == 1) continue;
    entry.fail("name", fmt::format("the dependency `{}` is listed twice; delete one", name));
  }
  return dependencies;
}

}  // namespace

Manifest read_manifest(const std::string& path, Subset subset) {
  const Options top = Options::read_file(path);
  const std::optional<std::string> version = top.text("version");
  if (version && version != "1" && version != "2") {
    top.fail("version",
             fmt::format("this b17c reads versions 1 and 2 of a manifest, not {}; update b17c",
                         backquoted(*version)));
  }
  top.allow_only({"version", "subset", "level", "modules", "dependencies"});
  if (version == "1" && top.has("dependencies")) {
    top.fail("dependencies", "a manifest with `dependencies` is of `version: 2`");
  }
  const auto number = top.integer("subset", 0, std::ssize(kSubsets) - 1);
  if (number) subset = static_cast<Subset>(*number);
  const std::vector<Options> entries = top.maps("modules");
  if (entries.empty())
    top.fail("modules", "a project needs a module, as in `modules: [{name: main}]`");
  if (entries.size() > kMaxModules) {
    top.fail("modules", fmt::format("a project has at most {} modules; split it", kMaxModules));
  }
  const bool knows_infix = version == "2" || (number && subset == Subset::Two);
  const fs::path folder = fs::path(path).parent_path();
  const ModuleList list(folder, level_in(top, Level::L3), knows_infix);
  return {path, subset, list.read(entries), dependencies_in(top, folder)};
}

std::string manifest_of(const Invocation& invocation) {
  fs::path path = invocation.arguments.empty() ? "" : invocation.arguments.front();
  if (path.filename() != ProjectReader::kManifestName) path /= ProjectReader::kManifestName;
  std::error_code ignored;
  if (fs::exists(path, ignored)) return path;
  throw UsageError(fmt::format("there is no {}; give a project's folder", path.string()));
}

}  // namespace b17::project
