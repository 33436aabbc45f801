#include "lock_check.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "b17/kit/roles/signatures.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "b17/views.hpp"
#include "dependencies/pins.hpp"

namespace b17::project {
namespace {

constexpr const char* kRelock = "have a reviewer run `b17c lock`";

Diagnostic lock_error(Term at, std::string message, std::string help) {
  return diagnostic_at(at, std::string(ProjectReader::kLockCode), std::move(message),
                       std::move(help));
}

bool breaks_lock(const Member& member) {
  return std::ranges::count(member.target.diagnostics, ProjectReader::kLockCode,
                            &Diagnostic::code) > 0;
}

// Where an item is declared now, which need not be where it was locked.
struct Home {
  Member* member;
  Term declaration;

  Kind kind() const { return declaration.kind() == Kind::FnItem ? Kind::Spec : declaration.kind(); }

  void refuse(std::string message, std::string help, std::vector<std::string> notes = {}) const {
    Diagnostic error =
        lock_error(view::Item(declaration).name, std::move(message), std::move(help));
    error.notes = std::move(notes);
    member->target.diagnostics.push_back(std::move(error));
  }
};

class LockCheck {
 public:
  LockCheck(Pipeline& pipeline, const Lockfile& lockfile, std::vector<Member>& members)
      : pipeline_(pipeline), lockfile_(lockfile), members_(members) {
    for (Member& member : members_) {
      if (!member.tree) continue;
      for (const Term item : view::Module(member.tree->root()).items) {
        const bool is_function = is_one_of(item.kind(), Kind::FnItem, Kind::GhostFn);
        if (!is_one_of(item.kind(), Kind::Spec, Kind::Lemma) &&
            !(is_function && member.is_namespace())) {
          continue;
        }
        // A pin of B17-1 has the short name, and still finds a module that has become B17-2.
        const std::string name(view::Item(item).name.text());
        homes_[name].push_back({&member, item});
        homes_[member.name + "." + name].push_back({&member, item});
      }
    }
  }

  void run() {
    for (const Pin& pin : lockfile_.pins) check_pin(pin);
    for (const LockedModule& module : lockfile_.modules) {
      check_level(module);
      for (const std::string& name : module.exports) check_export(module.name, name);
    }
    // `fetch` alone writes a lockfile that says nothing of the project's own modules.
    if (lockfile_.is_old || !lockfile_.modules.empty()) {
      for (Member& member : members_) check_externs(member);
    }
    if (lockfile_.is_old) check_old_lockfile();
    fail_users();
  }

 private:
  // Several modules may declare a name. The project then fails, but each may still be named alone.
  std::span<const Home> homes_of(const std::string& name) const {
    const auto found = homes_.find(name);
    return found == homes_.end() ? std::span<const Home>() : found->second;
  }

  // Null if its module fails `check`, and so has no hashes.
  static const Item* item_at(const Home& home) {
    const ModulePtr& module = home.member->checked;
    if (!module) return nullptr;
    for (const Item* item : module->items_of(*home.member->tree)) {
      const bool has_name = item->short_name == view::Item(home.declaration).name.text();
      if (has_name && item->kind == home.kind()) return item;
    }
    return nullptr;
  }

  void refuse_missing(const std::string& module, std::string message,
                      std::vector<std::string> notes = {}) {
    const auto listed = std::ranges::find(members_, module, &Member::name);
    Member& member = listed == members_.end() ? members_.back() : *listed;
    if (!member.tree) return;
    Diagnostic error = lock_error(member.name_term(), std::move(message),
                                  "restore it, or run `b17c lock` to let it go");
    error.notes = std::move(notes);
    member.target.diagnostics.push_back(std::move(error));
  }

  static void refuse_changed(const Item& item, const Home& home, std::vector<std::string> notes) {
    home.refuse(fmt::format("the {} `{}` has changed since it was locked", kind_word(item),
                            item.short_name),
                "restore it and what it mentions, or have it signed again and run `b17c lock`",
                std::move(notes));
  }

  void check_pin(const Pin& pin) {
    bool is_declared = false;
    for (const Home& home : homes_of(pin.full_name())) {
      if (home.kind() != pin.kind()) continue;
      is_declared = true;
      check_contract(pin, home);
      if (home.member->name != pin.module) check_moved_level(pin, home);
    }
    if (is_declared) return;
    refuse_missing(
        pin.module,
        fmt::format("b17.lock pins the {} `{}` of `{}`, which is gone",
                    pin.kind() == Kind::GhostFn ? "function" : keyword(pin.kind()), pin.name,
                    pin.module),
        pin.contract ? contract_changes(pin.contract->lines, {}) : std::vector<std::string>());
  }

  static void check_contract(const Pin& pin, const Home& home) {
    const Item* item = item_at(home);
    if (item == nullptr) return;
    if (item->spec_hash == pin.spec &&
        (!pin.contract || has_recorded_names(*pin.contract, *home.member->checked, *item))) {
      return;
    }
    const std::vector<std::string> now = record_contract(*item).lines;
    std::vector<std::string> notes =
        contract_changes(pin.contract ? pin.contract->lines : std::vector<std::string>(), now);
    if (!pin.contract) {
      notes.insert(notes.begin(), "b17.lock is of an old format, and did not record how it read");
    }
    refuse_changed(*item, home, std::move(notes));
  }

  void check_moved_level(const Pin& pin, const Home& home) const {
    const auto locked = std::ranges::find(lockfile_.modules, pin.module, &LockedModule::name);
    const Level level = *home.member->target.level;
    if (locked == lockfile_.modules.end() || level >= locked->level) return;
    home.refuse(fmt::format("`{}` was locked at level {}, and has moved to a module of level {}",
                            pin.name, level_name(locked->level), level_name(level)),
                fmt::format("raise this module's `level` in b17.yaml, or {}", kRelock));
  }

  void check_level(const LockedModule& locked) {
    const auto member = std::ranges::find(members_, locked.name, &Member::name);
    if (member == members_.end() || !member->tree || member->target.level >= locked.level) return;
    member->target.diagnostics.push_back(lock_error(
        member->name_term(),
        fmt::format("b17.lock pins the level of `{}` at {}, and b17.yaml lowers it to {}",
                    locked.name, level_name(locked.level), level_name(*member->target.level)),
        fmt::format("restore its `level` in b17.yaml, or {}", kRelock)));
  }

  // A false assumption proves any contract, with no pin changed.
  void check_externs(Member& member) const {
    if (!member.checked) return;
    for (const Item* item : member.checked->items_of(*member.tree)) {
      if (!is_assumed(*item)) continue;
      const auto pin = lockfile_.externs.find(fmt::format("{}.{}", member.name, item->short_name));
      if (pin != lockfile_.externs.end() && pin->second == item->spec_hash) continue;
      Home{&member, item->declaration}.refuse(
          fmt::format("the extern `{}` is an assumption, and {} since the project was locked",
                      item->short_name, pin == lockfile_.externs.end() ? "is new" : "has changed"),
          fmt::format("restore what was there, or {}", kRelock),
          contract_changes({}, record_contract(*item).lines));
    }
  }

  // An item that is no longer exported would need no signature.
  void check_export(const std::string& module, const std::string& name) {
    const auto member = std::ranges::find(members_, module, &Member::name);
    const bool is_namespace = member != members_.end() && member->is_namespace();
    const std::span<const Home> homes = homes_of(is_namespace ? module + "." + name : name);
    const bool is_pinned = std::ranges::any_of(lockfile_.pins, [&](const Pin& pin) {
      return pin.name == name && (!pin.is_of_b17_2() || pin.module == module);
    });
    if (homes.empty() && !is_pinned) {
      refuse_missing(module, fmt::format("b17.lock pins the export `{}` of `{}`, which is gone",
                                         name, module));
    }
    for (const Home& home : homes) {
      // Without a list, only the loss of `pub` does this, which a pin reports as a change.
      if (!home.member->target.exports && is_pinned && is_namespace) continue;
      if (is_exported(home.member->target.exports, home.declaration)) continue;
      home.refuse(fmt::format("`{}` was exported when it was locked, and no longer is", name),
                  fmt::format("list it under this module's `exports` in b17.yaml, or {}", kRelock));
    }
  }

  // A newer signature may know the names that an old pin doesn't. So stripping a lockfile down to
  // version 1 hides no change of names.
  std::map<const Item*, std::vector<std::string>> renamed_since_signed() const {
    std::map<const Item*, std::vector<std::string>> renamed;
    const Signatures* signatures = pipeline_.find<Signatures>();
    std::set<const Module*> asked;
    for (const Member& member : members_) {
      if (signatures == nullptr || !member.checked) continue;
      if (!asked.insert(member.checked.get()).second) continue;
      for (SignatureStatus& status : signatures->status(*member.checked, std::nullopt)) {
        if (status.has_other_names) renamed[status.spec] = std::move(status.changes);
      }
    }
    return renamed;
  }

  void check_old_lockfile() {
    const auto renamed = renamed_since_signed();
    std::map<const Member*, std::vector<std::string>> with_data;
    for (const Pin& pin : lockfile_.pins) {
      // There were no `exports` then, so each spec was one.
      check_export(pin.module, pin.name);
      for (const Home& home : homes_of(pin.name)) {
        const Item* item = item_at(home);
        if (item == nullptr || item->spec_hash != pin.spec) continue;
        if (const auto found = renamed.find(item); found != renamed.end()) {
          refuse_changed(*item, home, found->second);
        } else if (reaches_declared_data(*item)) {
          with_data[home.member].push_back(backquoted(pin.name));
        }
      }
    }
    for (Member& member : members_) {
      if (member.tree) warn_of_old_lockfile(member, with_data[&member]);
    }
  }

  static void warn_of_old_lockfile(Member& member, const std::vector<std::string>& with_data) {
    std::vector<std::string> doubts;
    if (!with_data.empty()) {
      doubts.push_back("the names of the data types, constructors and fields behind " +
                       join(with_data, ", "));
    }
    if (member.target.level != Level::L3) {
      doubts.push_back(
          fmt::format("this module's low level, {}", level_name(*member.target.level)));
    }
    if (doubts.empty()) return;
    Diagnostic warning = diagnostic_at(
        member.name_term(), std::string(ProjectReader::kOldLockCode),
        "b17.lock is of an old format, and can't vouch for " + join(doubts, ", or for "),
        "to renew it, have a reviewer check that and run `b17c lock`");
    warning.severity = Severity::Warning;
    member.target.diagnostics.push_back(std::move(warning));
  }

  // One line each, since the details are shown once, with the used module.
  void fail_users() {
    std::map<SourcePtr, const Member*> broken;
    for (const Member& member : members_) {
      if (breaks_lock(member)) broken[member.target.source] = &member;
    }
    if (broken.empty()) return;
    for (Member& member : members_) {
      const auto used = std::ranges::find_if(
          member.target.uses, [&](const SourcePtr& source) { return broken.contains(source); });
      if (used == member.target.uses.end() || !member.tree) continue;
      member.target.diagnostics.push_back(lock_error(
          member.name_term(),
          fmt::format("this module uses `{}`, which does not match b17.lock", broken[*used]->name),
          fmt::format("mend {} first", (*used)->name)));
    }
  }

  Pipeline& pipeline_;
  const Lockfile& lockfile_;
  std::vector<Member>& members_;
  std::map<std::string, std::vector<Home>> homes_;
};

}  // namespace

void check_lock(Pipeline& pipeline, const Lockfile& lockfile, std::vector<Member>& members) {
  for (Member& member : members) member.target.lockfile_sha256 = lockfile.sha256;
  LockCheck(pipeline, lockfile, members).run();
}

void check_dependencies(const std::vector<Package>& packages, const Lockfile& lockfile,
                        std::vector<Member>& members) {
  for (const Package& package : std::span(packages).subspan(1)) {
    const std::optional<Breach> breach = breach_by(package, lockfile);
    if (!breach) continue;
    const auto is_of_package = [&](const SourcePtr& used) {
      return used->package == package.name();
    };
    std::vector<Member*> users;
    for (Member& member : members) {
      if (std::ranges::any_of(member.target.uses, is_of_package)) users.push_back(&member);
    }
    // One that nothing uses is held against the project's last module, if all else is in order.
    if (users.empty() && std::ranges::none_of(members, breaks_lock))
      users.push_back(&members.back());
    for (Member* user : users) {
      if (!user->tree) continue;
      user->target.diagnostics.push_back(
          lock_error(user->name_term(), breach->message, breach->help));
    }
  }
}

Diagnostics check_dropped_module(const Lockfile& lockfile, const Manifest& manifest,
                                 const Tree& tree) {
  const Term name = view::Module(tree.root()).name;
  if (std::ranges::count(lockfile.pins, name.text(), &Pin::module) == 0 ||
      std::ranges::count(manifest.modules, name.text(), &Listed::name) > 0) {
    return {};
  }
  return {lock_error(
      name, fmt::format("b17.lock pins the module `{}`, which b17.yaml does not list", name.text()),
      fmt::format("list it again, or {}", kRelock))};
}

}  // namespace b17::project
