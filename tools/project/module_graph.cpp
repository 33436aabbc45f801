#include "module_graph.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17::project {
namespace {

// Following uses recurses, and each module lists all that it sees.
constexpr std::size_t kMaxModulesInAll = 2'000;

bool is_of_std(std::string_view path) { return path.substr(0, path.find('.')) == kStdPackage; }

std::string path_in_package(const Package& package, const std::string& name) {
  const bool is_whole = package.name().empty() || name.find('.') != std::string::npos;
  return is_whole ? name : fmt::format("{}.{}", package.name(), name);
}

class ModuleGraph {
 public:
  ModuleGraph(Pipeline& pipeline, const std::vector<Package>& packages)
      : pipeline_(pipeline), packages_(packages) {
    for (const Package& package : packages) {
      if (!package.manifest) continue;
      auto source = package.sources.begin();
      for (const Listed& listed : package.manifest->modules) {
        const std::string path = path_in_package(package, listed.name);
        nodes_.emplace(path, Node{path, &package, &*package.manifest, &listed, *source++});
      }
    }
  }

  std::vector<Member> run() && {
    for (const Listed& listed : packages_.front().manifest.value().modules) {
      place(nodes_.at(listed.name));
    }
    return std::move(members_);
  }

 private:
  struct Node {
    std::string path;
    const Package* package;
    const Manifest* manifest;
    const Listed* listed;
    SourcePtr source;
    std::optional<std::size_t> place;  // in `members_`
  };

  std::size_t place(Node& node) {
    if (node.place) return *node.place;
    if (open_.size() + members_.size() == kMaxModulesInAll) {
      node.listed->entry.fail(
          "name", fmt::format("a program has at most {} modules in all", kMaxModulesInAll));
    }
    Member member = parse(node);
    std::vector<Term> uses = member.tree ? view::uses_of(member.tree->root()) : std::vector<Term>();
    std::erase_if(uses, [](Term use) { return is_of_std(view::Use(use).path()); });
    open_.push_back(&node);
    if (uses.empty()) {
      follow_manifest(node, member);
    } else {
      for (const Term use : uses) follow_use(node, use, member);
      check_agreement(node, uses, member);
    }
    open_.pop_back();
    for (const std::size_t used : member.sees) {
      member.target.uses.push_back(members_[used].target.source);
      member.target.used_trees.push_back(members_[used].tree);
    }
    if (std::ranges::count(member.target.used_trees, TreePtr()) > 0)
      member.target.used_trees.clear();
    members_.push_back(std::move(member));
    return node.place.emplace(members_.size() - 1);
  }

  Member parse(const Node& node) const {
    const bool is_infix = spelling_of(*node.source) == Spelling::Infix;
    const Subset subset = is_infix ? Subset::Two : node.manifest->subset;
    const Parsed parsed = pipeline_.get<Parser>().parse(node.source, subset);
    return {.name = node.path,
            .target = {.source = node.source,
                       .subset = subset,
                       .level = node.listed->level,
                       .exports = node.listed->exports},
            .tree = parsed.tree,
            .has_warnings = parsed.tree && !parsed.diagnostics.empty()};
  }

  void see(Node& used, Member& member) {
    const std::size_t at = place(used);
    if (std::ranges::binary_search(member.sees, at)) return;
    std::vector<std::size_t> more;
    std::ranges::set_union(member.sees, members_[at].sees, std::back_inserter(more));
    more.insert(std::ranges::lower_bound(more, at), at);
    member.sees = std::move(more);
  }

  // Empty unless using this module would close a cycle.
  std::string cycle_through(const Node& used) const {
    std::string cycle;
    for (auto at = std::ranges::find(open_, &used); at != open_.end(); ++at) {
      cycle += (*at)->path + " -> ";
    }
    return cycle.empty() ? cycle : "modules use each other in a cycle: " + cycle + used.path;
  }

  static std::optional<std::string> nearest_module(const Manifest& manifest,
                                                   std::string_view name) {
    std::vector<std::string_view> names;
    names.reserve(manifest.modules.size());
    for (const Listed& listed : manifest.modules) names.push_back(listed.name);
    return nearest_name(name, names);
  }

  void follow_manifest(const Node& node, Member& member) {
    const Options& entry = node.listed->entry;
    for (const std::string& name : node.listed->uses.value_or(std::vector<std::string>())) {
      const bool is_foreign = name.find('.') != std::string::npos;
      if (is_foreign && member.is_namespace()) {
        if (member.tree && !is_of_std(name)) refuse_unwritten_use(name, member);
        continue;
      }
      const auto used = nodes_.find(path_in_package(*node.package, name));
      if (is_foreign || used == nodes_.end()) {
        const auto nearest = nearest_module(*node.manifest, name);
        entry.fail("uses", fmt::format("no module is called {}; {}", backquoted(name),
                                       nearest ? fmt::format("did you mean `{}`?", *nearest)
                                               : "list it under `modules`"));
      }
      if (const std::string cycle = cycle_through(used->second); !cycle.empty()) {
        entry.fail("uses", fmt::format("{}; {}", cycle, kBreakTheCycle));
      }
      see(used->second, member);
    }
  }

  void follow_use(const Node& node, Term use, Member& member) {
    const auto refuse = [&](std::string_view code, std::string message, std::string help) {
      member.target.diagnostics.push_back(diagnostic_at(view::Use(use).names, std::string(code),
                                                        std::move(message), std::move(help)));
    };
    const Term names = view::Use(use).names;
    const Package* home = names.size() == 1 ? node.package : dependency_of(node, names[0].text());
    if (home == nullptr) {
      return refuse(kUsesCode, fmt::format("there is no dependency `{}`", names[0].text()),
                    "list it under `dependencies` in b17.yaml; a module of this project needs no "
                    "name before its own");
    }
    if (!home->manifest) {
      return refuse(ProjectReader::kLockCode,
                    fmt::format("the dependency `{}` has not been fetched", home->name()),
                    "run `b17c fetch`");
    }
    const auto used = nodes_.find(used_path(use));
    if (used == nodes_.end()) {
      return refuse(
          kUsesCode,
          fmt::format("{} lists no module `{}`", home->manifest->path, names.back().text()),
          advice_for(names, *home->manifest));
    }
    if (std::string cycle = cycle_through(used->second); !cycle.empty()) {
      return refuse(kUsesCode, std::move(cycle), kBreakTheCycle);
    }
    see(used->second, member);
  }

  // Null unless the module's own manifest names it.
  const Package* dependency_of(const Node& node, std::string_view name) const {
    if (std::ranges::count(node.manifest->dependencies, name, &Dependency::name) == 0)
      return nullptr;
    return &*std::ranges::find(packages_, name, &Package::name);
  }

  static std::string advice_for(Term names, const Manifest& manifest) {
    const std::string name(names.back().text());
    if (names.size() > 2) return "a path is `MODULE` or `DEPENDENCY.MODULE`";
    if (names.size() == 1 &&
        std::ranges::count(manifest.dependencies, name, &Dependency::name) > 0) {
      return fmt::format("that is a dependency; name one of its modules, as in `use {}.MODULE;`",
                         name);
    }
    std::error_code ignored;
    const std::string file = name + std::string(kInfixExtension);
    if (names.size() == 1 && std::filesystem::exists(data_path("library/std/" + file), ignored)) {
      return fmt::format("write `use std.{}` for the standard library's, or list your own", name);
    }
    const auto nearest = nearest_module(manifest, name);
    if (nearest) return fmt::format("did you mean `{}`? If not, list it under `modules`", *nearest);
    return fmt::format("add `- name: {}` under its `modules`", name);
  }

  static void refuse_unwritten_use(const std::string& name, Member& member) {
    member.target.diagnostics.push_back(diagnostic_at(
        member.name_term(), kUsesCode,
        fmt::format("b17.yaml says that this module uses {}, and it has no such `use`",
                    printable(backquoted(name))),
        kDropUses));
  }

  static void check_agreement(const Node& node, const std::vector<Term>& uses, Member& member) {
    const std::optional<std::vector<std::string>>& listed = node.listed->uses;
    if (!listed) return;
    std::set<std::string> written;
    for (const Term use : uses) {
      const std::string path = view::Use(use).path();
      written.insert(path);
      if (std::ranges::count(*listed, path) > 0) continue;
      member.target.diagnostics.push_back(diagnostic_at(
          use, kUsesCode, fmt::format("`{}` is not among this module's `uses` in b17.yaml", path),
          kDropUses));
    }
    for (const std::string& name : *listed) {
      if (!is_of_std(name) && !written.contains(name)) refuse_unwritten_use(name, member);
    }
  }

  static constexpr const char* kBreakTheCycle = "move what they share into a module of its own";
  static constexpr const char* kDropUses =
      "delete its `uses` from b17.yaml, since `use` lines need no repeating";

  Pipeline& pipeline_;
  const std::vector<Package>& packages_;
  std::map<std::string, Node> nodes_;  // by path
  std::vector<const Node*> open_;      // the chain of uses that is being followed
  std::vector<Member> members_;
};

}  // namespace

std::vector<Member> order_modules(Pipeline& pipeline, const std::vector<Package>& packages) {
  return ModuleGraph(pipeline, packages).run();
}

}  // namespace b17::project
