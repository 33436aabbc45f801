// `b17c lock`.
#include "lock_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "b17/kit/roles/signatures.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
#include "b17/support/wording.hpp"
#include "lockfile.hpp"
#include "members.hpp"

namespace b17::project {
namespace {

std::string manifest_of(const Invocation& invocation) {
  namespace fs = std::filesystem;
  fs::path path = invocation.arguments.empty() ? "" : invocation.arguments.front();
  if (path.filename() != ProjectReader::kManifestName) path /= ProjectReader::kManifestName;
  std::error_code ignored;
  if (fs::exists(path, ignored)) return path;
  throw UsageError(fmt::format("there is no {}; give a project's folder", path.string()));
}

// Letting something go is what a reviewer most needs to see, so each change gets a line.
std::string pin_changes(const std::vector<Pin>& before, const std::vector<Pin>& after) {
  std::string lines;
  for (const Pin& pin : after) {
    const auto old = std::ranges::find(before, pin.name, &Pin::name);
    if (old == before.end()) {
      lines += fmt::format("pinned {}\n", pin.name);
    } else if (old->spec != pin.spec ||
               (old->contract && (old->contract->names != pin.contract->names ||
                                  old->contract->ghost_fns != pin.contract->ghost_fns))) {
      lines += fmt::format("pinned {}, which has changed\n", pin.name);
      if (!old->contract) continue;
      for (const std::string& note : contract_changes(old->contract->lines, pin.contract->lines)) {
        lines += fmt::format("  {}\n", note);
      }
    }
  }
  for (const Pin& pin : before) {
    if (std::ranges::find(after, pin.name, &Pin::name) != after.end()) continue;
    lines += fmt::format("unpinned {}, which is gone or no longer signed\n", pin.name);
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

void add_member(const Member& member, const SignatureAudit& audit, Lockfile& lockfile) {
  LockedModule module{.name = member.name, .level = *member.target.level};
  const Exports& exports = member.target.exports;
  for (const SignatureStatus& status : audit.statuses) {
    const Item& item = *status.spec;
    if (status.is_signed) {
      lockfile.pins.push_back(
          {member.name, std::string(item.name), item.spec_hash, record_contract(item)});
    }
    // With no list, an unsigned spec may be a helper, which a later list is free to leave out.
    if (is_exported(exports, item.declaration) && (exports || status.is_signed)) {
      module.exports.emplace_back(item.name);
    }
  }
  std::ranges::sort(module.exports);
  lockfile.modules.push_back(std::move(module));
}

// `2 specs`, or `2 specs and 1 lemma`.
std::string count_pins(const std::vector<Pin>& pins) {
  const auto lemmas = static_cast<std::size_t>(std::ranges::count(pins, Kind::Lemma, &Pin::kind));
  return count_of(pins.size() - lemmas, "spec") +
         (lemmas == 0 ? "" : " and " + count_of(lemmas, "lemma"));
}

Exit run_lock(const Invocation& invocation) {
  const std::string manifest = manifest_of(invocation);
  const std::string path = lockfile_path(manifest);
  const Lockfile before = read_lockfile(path).value_or(Lockfile());
  const Signatures& signatures = invocation.pipeline.get<Signatures>();
  const std::vector<Member> members = read_members(invocation.pipeline, manifest);
  Lockfile after;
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
  std::ranges::sort(after.pins, {}, &Pin::name);
  std::ranges::sort(after.modules, {}, &LockedModule::name);
  write_atomically(path, lockfile_text(after));
  // The old lockfile's text is anybody's.
  const std::string changes =
      printable(pin_changes(before.pins, after.pins) + module_changes(before.modules, members));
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
