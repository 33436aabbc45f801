#include "manifest.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <optional>
#include <string_view>
#include <utility>

#include "b17/options.hpp"
#include "b17/support/text.hpp"

namespace b17::project {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kManifestVersion = "1";
constexpr std::size_t kMaxModules = 1'000;
constexpr std::size_t kLongestQuote = 80;

std::string quote(std::string_view text) {
  return fmt::format("`{}`", shorten(text, kLongestQuote));
}

Level level_in(const Options& map, Level otherwise) {
  const auto name = map.choice("level", {"L0", "L1", "L2", "L3", "L2-S", "L3-S"});
  return name ? parse_level(*name).value() : otherwise;
}

std::string name_in(const Options& entry) {
  const std::string name = entry.text("name").value_or("");
  if (name.empty()) entry.fail("name", "a module needs its `name`");
  if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
    entry.fail(
        "name",
        fmt::format(
            "{} is not a module's name; give the word after `(module`, and a path under `file`",
            quote(name)));
  }
  return name;
}

// A project stays inside its folder, so that a copy of the folder is a copy of the project.
std::string path_in(const Options& entry, const std::string& name, const fs::path& folder) {
  const std::string written = entry.text("file").value_or(name + ".b17");
  const fs::path file = fs::path(written).lexically_normal();
  if (file.is_absolute() || (!file.empty() && *file.begin() == "..")) {
    entry.fail("file", fmt::format("{} leaves the project's folder; move the module into it",
                                   quote(written)));
  }
  const fs::path path = folder == "." ? file : folder / file;
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) {
    entry.fail("file",
               fmt::format("there is no file {} for the module `{}`; {}", quote(written), name,
                           written.find('\\') == std::string::npos
                               ? "create it, or give its path under `file`"
                               : "write paths with `/`"));
  }
  return path;
}

class DependencyOrder {
 public:
  DependencyOrder(std::vector<Options> entries, const fs::path& folder, Level level)
      : entries_(std::move(entries)), places_(entries_.size()) {
    std::map<fs::path, std::string> owners;
    for (const Options& entry : entries_) {
      entry.allow_only({"name", "file", "uses", "level", "exports"});
      const std::string name = name_in(entry);
      if (!numbers_.emplace(name, written_.size()).second) {
        entry.fail("name", fmt::format("the module `{}` is listed twice; delete one", name));
      }
      written_.push_back(
          {name, path_in(entry, name, folder), level_in(entry, level), {}, entry.list("exports")});
      const auto [owner, added] = owners.emplace(fs::canonical(written_.back().path), name);
      if (!added) {
        entry.fail("file", fmt::format("`{}` has the same file as `{}`; a file holds one module",
                                       name, owner->second));
      }
    }
  }

  std::vector<Listed> sorted() && {
    for (std::size_t number = 0; number < written_.size(); ++number) place(number);
    return std::move(sorted_);
  }

 private:
  std::size_t number_of(const std::string& name, const Options& user) const {
    if (const auto found = numbers_.find(name); found != numbers_.end()) return found->second;
    std::vector<std::string_view> names;
    names.reserve(written_.size());
    for (const Listed& module : written_) names.push_back(module.name);
    const auto nearest = nearest_name(name, names);
    user.fail("uses", fmt::format("no module is called {}; {}", quote(name),
                                  nearest ? fmt::format("did you mean `{}`?", *nearest)
                                          : "list it under `modules`"));
  }

  void refuse_cycle(std::size_t used, const Options& user) const {
    std::string cycle;
    for (auto at = std::ranges::find(open_, used); at != open_.end(); ++at) {
      cycle += written_[*at].name + " -> ";
    }
    if (cycle.empty()) return;
    user.fail("uses", fmt::format("modules use each other in a cycle: {}{}; move what they share "
                                  "into a module of its own",
                                  cycle, written_[used].name));
  }

  std::size_t place(std::size_t number) {
    if (places_[number]) return *places_[number];
    const Options& entry = entries_[number];
    open_.push_back(number);
    std::vector<std::size_t> sees;
    for (const std::string& name : entry.list("uses").value_or(std::vector<std::string>())) {
      const std::size_t used = number_of(name, entry);
      refuse_cycle(used, entry);
      const std::size_t at = place(used);
      if (std::ranges::binary_search(sees, at)) continue;
      std::vector<std::size_t> more;
      std::ranges::set_union(sees, sorted_[at].sees, std::back_inserter(more));
      more.insert(std::ranges::lower_bound(more, at), at);
      sees = std::move(more);
    }
    open_.pop_back();
    places_[number] = sorted_.size();
    sorted_.push_back(written_[number]);
    sorted_.back().sees = std::move(sees);
    return *places_[number];
  }

  std::vector<Options> entries_;
  std::vector<std::optional<std::size_t>> places_;  // in `sorted_`
  std::vector<Listed> written_;
  std::map<std::string, std::size_t> numbers_;  // in `written_`
  std::vector<std::size_t> open_;               // the chain of uses that is being followed
  std::vector<Listed> sorted_;
};

}  // namespace

Manifest read_manifest(const std::string& path, Subset subset) {
  const Options top = Options::read_file(path);
  if (const auto version = top.text("version"); version && version != kManifestVersion) {
    top.fail("version", fmt::format("this b17c reads version {} of a manifest, not {}; update b17c",
                                    kManifestVersion, quote(*version)));
  }
  top.allow_only({"version", "subset", "level", "modules"});
  if (const auto number = top.integer("subset", 0, 1)) subset = static_cast<Subset>(*number);
  std::vector<Options> entries = top.maps("modules");
  if (entries.empty())
    top.fail("modules", "a project needs a module, as in `modules: [{name: main}]`");
  if (entries.size() > kMaxModules) {
    top.fail("modules", fmt::format("a project has at most {} modules; split it", kMaxModules));
  }
  return {subset, DependencyOrder(std::move(entries), fs::path(path).parent_path(),
                                  level_in(top, Level::L3))
                      .sorted()};
}

}  // namespace b17::project
