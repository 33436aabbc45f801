// `b17c lock`.
#include "lock_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "b17/kit/roles/signatures.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "dependencies/pins.hpp"
#include "lockfile.hpp"
#include "members.hpp"

namespace b17::project {
namespace {

// Letting something go is what a reviewer most needs to see, so each change gets a line.
std::string pin_changes(const std::vector<Pin>& before, const std::vector<Pin>& after) {
  std::string lines;
  for (const Pin& pin : after) {
    const auto old = std::ranges::find(before, pin.full_name(), &Pin::full_name);
    if (old == before.end()) {
      lines += fmt::format("pinned {}\n", pin.full_name());
    } else if (old->spec != pin.spec ||
               (old->contract && (old->contract->names != pin.contract->names ||
                                  old->contract->ghost_fns != pin.contract->ghost_fns))) {
      lines += fmt::format("pinned {}, which has changed\n", pin.full_name());
      if (!old->contract) continue;
      for (const std::string& note : contract_changes(old->contract->lines, pin.contract->lines)) {
        lines += fmt::format("  {}\n", note);
      }
    }
  }
  for (const Pin& pin : before) {
    if (std::ranges::find(after, pin.full_name(), &Pin::full_name) != after.end()) continue;
    lines += fmt::format("unpinned {}, which is gone or no longer signed\n", pin.full_name());
  }
  return lines;
}

std::string module_changes(const std::vector<LockedModule>& before,
                           const std::vector<Member>& members) {
  std::string lines;
  for (const Member& member : members) {
    const auto old = std::ranges::find(before, member.name, &LockedModule::name);
    const Level was = old == before.end() ? Level::L3 : old->level;
    if (was != member.target.level) {
      lines += fmt::format("pinned the level of {} at {}{}\n", member.name,
                           level_name(*member.target.level),
                           old == before.end() ? "" : fmt::format(", from {}", level_name(was)));
    }
    if (old == before.end() || !member.target.exports) continue;
    for (const std::string& name : old->exports) {
      if (std::ranges::count(*member.target.exports, name) > 0) continue;
      lines += fmt::format("{} no longer exports {}\n", member.name, name);
    }
  }
  return lines;
}

std::string extern_changes(const Lockfile& before, const Lockfile& after) {
  std::string lines;
  for (const auto& [name, hash] : after.externs) {
    const auto old = before.externs.find(name);
    if (old != before.externs.end() && old->second == hash) continue;
    lines += fmt::format("assumes the extern {}{}\n", name,
                         old == before.externs.end() ? "" : ", which has changed");
  }
  return lines;
}

void add_member(const Member& member, const SignatureAudit& audit, Lockfile& lockfile) {
  LockedModule module{.name = member.name, .level = *member.target.level};
  const Exports& exports = member.target.exports;
  for (const SignatureStatus& status : audit.statuses) {
    const Item& item = *status.spec;
    if (is_assumed(item)) {
      lockfile.externs.emplace(fmt::format("{}.{}", member.name, item.short_name), item.spec_hash);
    }
    if (status.is_signed) {
      lockfile.pins.push_back(
          {member.name, std::string(item.short_name), item.spec_hash, record_contract(item)});
    }
    // With no list, an unsigned spec may be a helper, which a later list is free to leave out.
    if (is_exported(exports, item.declaration) && (exports || status.is_signed)) {
      module.exports.emplace_back(item.short_name);
    }
  }
  std::ranges::sort(module.exports);
  lockfile.modules.push_back(std::move(module));
}

// `2 specs`, or `2 specs and 1 lemma`.
std::string count_pins(const std::vector<Pin>& pins) {
  const auto count = [&](Kind kind) {
    return static_cast<std::size_t>(std::ranges::count(pins, kind, &Pin::kind));
  };
  std::string words = count_of(count(Kind::Spec), "spec");
  const std::size_t lemmas = count(Kind::Lemma);
  if (const std::size_t functions = count(Kind::GhostFn); functions > 0) {
    words += (lemmas > 0 ? ", " : " and ") + count_of(functions, "function");
  }
  return lemmas == 0 ? words : words + " and " + count_of(lemmas, "lemma");
}

// A folder is pinned as it now is. Files that came by git keep their pin, which only `fetch` moves.
bool pin_dependencies(const std::vector<Package>& packages, const Lockfile& before,
                      Lockfile& after) {
  for (const Package& package : std::span(packages).subspan(1)) {
    if (!package.comes_by_git()) {
      after.dependencies.push_back({package.name(), package.sha256});
    } else if (const std::optional<Breach> breach = breach_by(package, before)) {
      write_stdout(breach_text(*breach, packages.front().manifest.value().path));
      return false;
    } else {
      after.dependencies.push_back(*pin_of(before, package.origin));
    }
  }
  std::ranges::sort(after.dependencies, {}, &DependencyPin::name);
  return true;
}

Exit run_lock(const Invocation& invocation) {
  const std::string manifest = manifest_of(invocation);
  const std::string path = lockfile_path(manifest);
  const Lockfile before = read_lockfile(path).value_or(Lockfile());
  const Signatures& signatures = invocation.pipeline.get<Signatures>();
  const std::vector<Package> packages = read_packages(manifest, invocation.pipeline.subset());
  Lockfile after;
  if (!pin_dependencies(packages, before, after)) return Exit::Rejected;
  const std::vector<Member> members = read_members(invocation.pipeline, packages);
  std::string warnings;
  std::ptrdiff_t not_signed = 0;
  for (const Member& member : members) {
    const Checked checked = check_target(invocation.pipeline, member.target);
    if (!checked.module) {
      for (const Diagnostic& diagnostic : checked.diagnostics) write_stdout(print(diagnostic));
      return Exit::Rejected;
    }
    const SignatureAudit audit =
        signatures.audit(*checked.module, invocation.text("allowed-signers"));
    add_member(member, audit, after);
    not_signed += std::ranges::count(audit.required(member.target.exports), false,
                                     &SignatureStatus::is_signed);
    for (const SignatureStatus& status : audit.statuses) {
      if (status.warning) warnings += print(*status.warning);
    }
  }
  // By name, so that moving an item or a module doesn't change the file.
  std::ranges::sort(after.pins, {}, &Pin::full_name);
  std::ranges::sort(after.modules, {}, &LockedModule::name);
  write_atomically(path, lockfile_text(after));
  // The old lockfile's text is anybody's.
  const std::string changes =
      printable(dependency_changes(before.dependencies, after.dependencies) +
                pin_changes(before.pins, after.pins) + module_changes(before.modules, members) +
                extern_changes(before, after));
  write_stdout(fmt::format("{}{}{}: {} pinned, {} not signed\n", warnings, changes, path,
                           count_pins(after.pins), not_signed));
  return Exit::Success;
}

}  // namespace

Command lock_command() {
  return {.name = "lock",
          .arguments = "[PROJECT]",
          .flags = {{"allowed-signers", "FILE", "count only signatures by these SSH keys"}},
          .run = run_lock};
}

}  // namespace b17::project
