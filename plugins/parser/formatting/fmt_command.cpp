#include "formatting/fmt_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/front.hpp"
#include "b17/support/files.hpp"

namespace b17::parser {
namespace {

// Nothing, after printing the diagnostics, if it doesn't parse.
std::optional<std::string> formatted(const Invocation& invocation, const Target& target) {
  const Parser& parser = invocation.pipeline.get<Parser>();
  const Parsed parsed =
      parser.parse(target.source, target.subset.value_or(invocation.pipeline.subset()));
  for (const Diagnostic& diagnostic : parsed.diagnostics) write_stdout(print(diagnostic));
  if (!parsed.tree) return std::nullopt;
  const Term module = parsed.tree->root();
  return invocation.has("canonical") ? canonical_text(module) : parser.format(module, 0) + "\n";
}

void rewrite_file(const Source& source, const std::string& text) {
  if (text.size() > kMaxSourceBytes) {
    throw UsageError(fmt::format(
        "{}: laid out, it would pass the limit of {} MiB, so it is left as it is; use --canonical",
        source.name, kMaxSourceBytes >> 20U));
  }
  write_atomically(source.name, text);
}

void check_flags(const Invocation& invocation) {
  if (!invocation.has("write")) return;
  if (invocation.has("check")) {
    throw UsageError("--check changes nothing and --write does: give only one of them");
  }
  if (std::ranges::count(invocation.arguments, "-") > 0) {
    throw UsageError("--write can't rewrite standard input: leave it out to print the result");
  }
}

Exit run_fmt(const Invocation& invocation) {
  check_flags(invocation);
  Exit exit = Exit::Success;
  bool mid_line = false;  // canonical bytes have no final newline
  for (const Target& target : find_targets(invocation.pipeline, invocation.arguments)) {
    if (std::exchange(mid_line, false)) write_stdout("\n");
    const std::optional<std::string> text = formatted(invocation, target);
    const bool differs = text != target.source->text;
    if (!text) {
      exit = Exit::Rejected;
    } else if (invocation.has("write")) {
      if (differs) rewrite_file(*target.source, *text);
    } else if (!invocation.has("check")) {
      write_stdout(*text);
      mid_line = !text->ends_with('\n');
    } else if (differs) {
      write_stdout(fmt::format("{}: not formatted\n", target.source->name));
      exit = Exit::Rejected;
    }
  }
  return exit;
}

}  // namespace

Command fmt_command() {
  return {"fmt",
          "FILE...",
          {{"canonical", "", "use the canonical bytes instead of the readable layout"},
           {"write", "", "replace each file, atomically, instead of printing it"},
           {"check", "", "list the files that would change, and exit 1 if there are any"}},
          run_fmt};
}

}  // namespace b17::parser
