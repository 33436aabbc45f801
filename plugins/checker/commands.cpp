#include "commands.hpp"

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "b17/kit/formats.hpp"
#include "b17/kit/targets.hpp"
#include "b17/support/files.hpp"
#include "b17/views.hpp"

namespace b17::checker {
namespace {

void write_diagnostics(const Diagnostics& diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) write_stdout(print(diagnostic));
}

Exit run_check(const Invocation& invocation) {
  const std::string format =
      invocation.choice("format", {"text", "json", "sarif"}).value_or("text");
  Diagnostics all;
  for (const Target& target : find_targets(invocation.pipeline, invocation.arguments)) {
    const Diagnostics diagnostics = target.is_linked()
                                        ? target.diagnostics
                                        : check_target(invocation.pipeline, target).diagnostics;
    all.insert(all.end(), diagnostics.begin(), diagnostics.end());
    if (format != "text") continue;
    write_diagnostics(diagnostics);
    if (!has_errors(diagnostics)) write_stdout(fmt::format("{}: ok\n", target.source->name));
  }
  if (format == "json") write_stdout(pretty_json(to_json(all), 2) + "\n");
  if (format == "sarif") write_stdout(pretty_json(to_sarif(all), 2) + "\n");
  return has_errors(all) ? Exit::Rejected : Exit::Success;
}

std::string hash_lines(const Module& module, const Tree& tree) {
  const std::string_view name = view::Module(tree.root()).name.text();
  std::string lines;
  for (const Item* item : module.items_of(tree)) {
    lines += fmt::format("{} {} {} {} {}\n", name, keyword(item->kind), item->short_name,
                         item->spec_hash, item->impl_hash.empty() ? "-" : item->impl_hash);
  }
  return lines;
}

Exit run_hash(const Invocation& invocation) {
  Exit exit = Exit::Success;
  for (const Target& target : find_targets(invocation.pipeline, invocation.arguments)) {
    if (target.is_linked()) {
      write_stdout(hash_lines(*target.linked, *target.tree));
      continue;
    }
    const Checked checked = check_target(invocation.pipeline, target);
    if (checked.module) {
      write_stdout(hash_lines(*checked.module, checked.module->tree()));
    } else {
      write_diagnostics(checked.diagnostics);
      exit = Exit::Rejected;
    }
  }
  return exit;
}

}  // namespace

Command check_command() {
  return {.name = "check",
          .arguments = "PATH...",
          .flags = {{"format", "FORMAT", "text (the default), json or sarif"}},
          .run = run_check};
}

Command hash_command() { return {.name = "hash", .arguments = "FILE...", .run = run_hash}; }

}  // namespace b17::checker
