#include "members.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "b17/kit/linking.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"

namespace b17::project {
namespace {

// Whether it is a type's, and its spelling.
using Name = std::pair<bool, std::string_view>;

std::vector<Name> declared_by(const Tree& tree) {
  std::vector<Name> names;
  for (const Term item : view::Module(tree.root()).items) {
    names.emplace_back(item.kind() == Kind::Data, view::Item(item).name.text());
    if (item.kind() != Kind::Data) continue;
    for (const Term constructor : view::Data(item).constructors) {
      names.emplace_back(false, view::Constructor(constructor).name.text());
    }
  }
  return names;
}

bool is_type_parameter(Term name) {
  const Term item = name.item();
  return item.kind() == Kind::Data &&
         std::ranges::any_of(view::Data(item).parameters,
                             [&](Term parameter) { return parameter.text() == name.text(); });
}

// The name by which a term refers to an item, or no term.
Term reference_in(Term term) {
  if (is_one_of(term.kind(), Kind::Call, Kind::Apply)) return view::Call(term).callee;
  if (term.kind() == Kind::AppliedType) return term.head();
  return term.kind() == Kind::NamedType && !is_type_parameter(term) ? term : Term();
}

// A slip in `exports` would leave the item that was meant with no need of a signature.
void check_exports(Member& member) {
  if (!member.tree || !member.target.exports) return;
  std::vector<std::string_view> names;
  for (const Term item : view::Module(member.tree->root()).items) {
    names.push_back(view::Item(item).name.text());
  }
  for (const std::string& name : *member.target.exports) {
    if (std::ranges::count(names, name) > 0) continue;
    const auto nearest = nearest_name(name, names);
    member.target.diagnostics.push_back(
        diagnostic_at(member.name_term(), kUsesCode,
                      fmt::format("b17.yaml says that `{}` exports {}, which it does not declare",
                                  member.name, backquoted(name)),
                      nearest ? fmt::format("did you mean `{}`?", *nearest)
                              : "restore it, or take it out of `exports`"));
  }
}

class MemberReader {
 public:
  MemberReader(Pipeline& pipeline, std::vector<Member> members)
      : pipeline_(pipeline), members_(std::move(members)) {
    for (std::size_t at = 0; at < members_.size(); ++at) {
      const Member& member = members_[at];
      numbers_.emplace(member.target.source, at);
      if (!member.tree || member.is_namespace() || !member.is_own()) continue;
      for (const Name& name : declared_by(*member.tree)) homes_[name].insert(at);
    }
  }

  std::vector<Member> run() && {
    for (std::size_t at = 0; at < members_.size(); ++at) {
      if (!members_[at].tree) continue;
      check_name(members_[at]);
      if (!members_[at].is_namespace() && members_[at].is_own()) check_flat_names(at);
    }
    const Diagnostics clashes = link_members();
    std::vector<bool> failed;
    for (std::size_t at = 0; at < members_.size(); ++at) {
      Member& member = members_[at];
      if (member.tree && !member.checked) {
        check_used(at, failed);
        if (member.target.diagnostics.empty()) member.checked = check_alone(at);
      }
      failed.push_back(!member.checked);
    }
    if (std::ranges::count(failed, true) == 0) blame_clashes(clashes);
    pass_on_dependencies_errors();
    std::erase_if(members_, [](const Member& member) { return !member.is_own(); });
    for (Member& member : members_) check_exports(member);
    return std::move(members_);
  }

 private:
  // One check serves all the members that are in order. A member that it blames is left out of the
  // next try, with those that use it, to be checked alone. Gives what the first try found.
  Diagnostics link_members() {
    constexpr std::size_t kMostTries = 8;
    std::vector<bool> left_out;
    left_out.reserve(members_.size());
    for (const Member& member : members_) {
      left_out.push_back(!member.tree || !member.target.diagnostics.empty());
    }
    Diagnostics first;
    for (std::size_t tries = 0; tries < kMostTries; ++tries) {
      const std::vector<TreePtr> trees = trees_to_link(left_out);
      if (trees.empty()) break;
      const Checked linked = link_modules(pipeline_, trees);
      if (tries == 0) first = linked.diagnostics;
      if (linked.module) {
        for (const TreePtr& tree : trees) share(numbers_.at(tree->source()), linked);
        break;
      }
      for (std::size_t at = 0; at < members_.size(); ++at) {
        const SourcePtr& source = members_[at].target.source;
        if (std::ranges::count(linked.diagnostics, source, &Diagnostic::source) > 0) {
          left_out[at] = true;
        }
      }
    }
    return first;
  }

  // Also leaves out each member that uses one that is left out.
  std::vector<TreePtr> trees_to_link(std::vector<bool>& left_out) const {
    std::vector<TreePtr> trees;
    bool any_left_out = false;
    for (std::size_t at = 0; at < members_.size(); ++at) {
      const auto is_left_out = [&](std::size_t used) -> bool { return left_out[used]; };
      if (any_left_out && std::ranges::any_of(members_[at].sees, is_left_out)) {
        left_out[at] = true;
      }
      any_left_out = any_left_out || left_out[at];
      if (!left_out[at]) trees.push_back(members_[at].tree);
    }
    return trees;
  }

  void share(std::size_t at, const Checked& linked) {
    Member& member = members_[at];
    if (!mentions_only_what_it_sees(at, *linked.module)) return;
    member.checked = linked.module;
    // A command shows warnings by checking the member again.
    if (has_warnings_ || !linked.diagnostics.empty()) return;
    member.target.tree = member.tree;
    member.target.linked = linked.module;
  }

  // In the linked module it could name the items of any member before it.
  bool mentions_only_what_it_sees(std::size_t at, const Module& linked) const {
    const auto is_seen = [&](const Item* other) {
      const auto home = numbers_.find(other->declaration.tree().source());
      return home == numbers_.end() || is_visible(home->second, at);
    };
    return std::ranges::all_of(linked.items_of(*members_[at].tree), [&](const Item* item) {
      return std::ranges::all_of(item->spec_mentions, is_seen) &&
             std::ranges::all_of(item->impl_mentions, is_seen);
    });
  }

  bool is_visible(std::size_t home, std::size_t from) const {
    return home == from || std::ranges::binary_search(members_[from].sees, home);
  }

  ModulePtr check_alone(std::size_t at) const {
    const Member& member = members_[at];
    return pipeline_.get<Checker>().check(member.tree, member.target.used_trees).module;
  }

  static void check_name(Member& member) {
    if (module_path(*member.tree) == member.name) return;
    member.target.diagnostics.push_back(
        diagnostic_at(member.name_term(), kUsesCode,
                      fmt::format("b17.yaml lists this module as `{}`",
                                  member.name.substr(member.name.find('.') + 1)),
                      "give it the same name in both places"));
  }

  // Whether the manifest tells the truth about what a B17-1 module needs.
  void check_flat_names(std::size_t at) {
    Member& member = members_[at];
    const std::vector<std::size_t>& sees = members_[at].sees;
    // What a module that doesn't parse declares is unknown.
    if (std::ranges::any_of(sees, [&](std::size_t used) { return !members_[used].tree; })) return;
    const auto is_seen = [&](std::size_t home) { return is_visible(home, at); };
    std::set<std::size_t> wanted;
    walk(member.tree->root(), [&](Term term) {
      const Term name = reference_in(term);
      const auto homes = name ? homes_.find({is_type(term.kind()), name.text()}) : homes_.end();
      if (homes == homes_.end() || std::ranges::any_of(homes->second, is_seen)) return;
      if (!wanted.insert(*homes->second.begin()).second) return;
      const std::string& home = members_[*homes->second.begin()].name;
      member.target.diagnostics.push_back(
          diagnostic_at(name, kUsesCode,
                        fmt::format("`{}` is in the module `{}`, which `{}` does not use",
                                    name.text(), home, member.name),
                        fmt::format("add `{}` to this module's `uses` in b17.yaml", home)));
    });
  }

  // One line in place of the used module's own errors, which are shown once, with that module.
  void check_used(std::size_t at, const std::vector<bool>& failed) {
    const std::vector<std::size_t>& sees = members_[at].sees;
    const auto used = std::ranges::find_if(sees, [&](std::size_t other) { return failed[other]; });
    if (used == sees.end()) return;
    members_[at].target.diagnostics.push_back(
        diagnostic_at(members_[at].name_term(), kUsesCode,
                      fmt::format("this module uses `{}`, which does not pass `b17c check`",
                                  members_[*used].name),
                      fmt::format("mend {} first", members_[*used].target.source->name)));
  }

  // Modules that each pass can still clash, since all go into one program.
  void blame_clashes(const Diagnostics& clashes) {
    for (const Diagnostic& clash : clashes) {
      for (Member& member : members_) {
        if (member.target.source == clash.source) member.target.diagnostics.push_back(clash);
      }
    }
  }

  // A dependency's module has no turn of its own, so its first user shows its errors.
  void pass_on_dependencies_errors() {
    for (std::size_t at = 0; at < members_.size(); ++at) {
      const Member& used = members_[at];
      if (used.is_own() || (used.checked && used.target.diagnostics.empty())) continue;
      const auto user = std::ranges::find_if(members_, [&](const Member& member) {
        return member.is_own() && std::ranges::binary_search(member.sees, at);
      });
      std::ranges::move(check_target(pipeline_, used.target).diagnostics,
                        std::back_inserter(user->target.diagnostics));
    }
  }

  Pipeline& pipeline_;
  std::vector<Member> members_;
  std::map<Name, std::set<std::size_t>> homes_;
  std::map<SourcePtr, std::size_t> numbers_;
  bool has_warnings_ = std::ranges::any_of(members_, &Member::has_warnings);
};

}  // namespace

std::vector<Member> read_members(Pipeline& pipeline, const std::vector<Package>& packages) {
  return MemberReader(pipeline, order_modules(pipeline, packages)).run();
}

}  // namespace b17::project
