// `b17c lock`.
#include "lock_command.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "b17/kit/roles/signatures.hpp"
#include "b17/support/files.hpp"
#include "b17/support/text.hpp"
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

// Letting a pin go is what a reviewer most needs to see, so each change gets a line.
std::string changes(const std::vector<Pin>& before, const std::vector<Pin>& after) {
  std::string lines;
  for (const Pin& pin : after) {
    const auto old = std::ranges::find(before, pin.name, &Pin::name);
    if (old != before.end() && old->spec == pin.spec) continue;
    lines +=
        fmt::format("pinned {}{}\n", pin.name, old == before.end() ? "" : ", which has changed");
  }
  for (const Pin& pin : before) {
    if (std::ranges::find(after, pin.name, &Pin::name) != after.end()) continue;
    lines += fmt::format("unpinned {}, which is gone or no longer signed\n", pin.name);
  }
  return lines;
}

Exit run_lock(const Invocation& invocation) {
  const std::string manifest = manifest_of(invocation);
  const std::string path = lockfile_path(manifest);
  const std::vector<Pin> before = read_lockfile(path).value_or(Lockfile()).pins;
  const Signatures& signatures = invocation.pipeline.get<Signatures>();
  std::vector<Pin> pins;
  std::size_t unsigned_specs = 0;
  for (const Member& member : read_members(invocation.pipeline, manifest)) {
    const Checked checked = check_target(invocation.pipeline, member.target);
    if (!checked.module) {
      for (const Diagnostic& diagnostic : checked.diagnostics) write_stdout(print(diagnostic));
      return Exit::Rejected;
    }
    for (const SignatureStatus& status :
         signatures.status(*checked.module, invocation.text("allowed-signers"))) {
      if (status.spec->origin != Origin::Own) continue;
      if (status.is_signed) {
        pins.push_back({member.name, std::string(status.spec->name), status.spec->spec_hash});
      } else {
        ++unsigned_specs;
      }
    }
  }
  // By name, so that moving an item doesn't change the file.
  std::ranges::sort(pins, {}, &Pin::name);
  write_atomically(path, lockfile_text(pins));
  write_stdout(fmt::format("{}{}: {} pinned, {} not signed\n", changes(before, pins), path,
                           count_of(pins.size(), "spec"), unsigned_specs));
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
