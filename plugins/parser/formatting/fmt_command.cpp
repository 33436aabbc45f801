#include "formatting/fmt_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "b17/kit/infix_text.hpp"
#include "b17/kit/targets.hpp"
#include "b17/pipeline.hpp"
#include "b17/stages/front.hpp"
#include "b17/support/files.hpp"
#include "formatting/conversion.hpp"

namespace b17::parser {
namespace {

std::string laid_out_infix(const Parser& parser, const Tree& tree, bool is_canonical) {
  const Source& source = *tree.source();
  std::string text = is_canonical ? canonical_infix(source.text)
                                  : lay_out_infix(source.text, InfixPart::Items) + '\n';
  if (text == source.text || text.size() > kMaxSourceBytes) return text;
  // The layout reads tokens by itself, so the parser confirms that it has changed none.
  const Parsed again = parser.parse(make_source(source.name, text), Subset::Two);
  if (!again.tree || print(again.tree->root()) != print(tree.root())) {
    throw Fault(fmt::format("{}: laying it out would change the program, so it is left as it is",
                            source.name));
  }
  return text;
}

// Nothing, after printing the diagnostics, if it doesn't parse.
std::optional<std::string> formatted(const Invocation& invocation, const SourcePtr& source,
                                     Subset subset) {
  const Parser& parser = invocation.pipeline.get<Parser>();
  const Parsed parsed = parser.parse(source, subset);
  for (const Diagnostic& diagnostic : parsed.diagnostics) write_stdout(print(diagnostic));
  if (!parsed.tree) return std::nullopt;
  const bool is_canonical = invocation.has("canonical");
  if (parsed.tree->spelling() == Spelling::Infix)
    return laid_out_infix(parser, *parsed.tree, is_canonical);
  const Term module = parsed.tree->root();
  return is_canonical ? canonical_text(module) : parser.format(module, 0) + "\n";
}

void note(const Source& source, std::string_view text) {
  fmt::print(stderr, "{}: note: {}\n", source.name, text);
}

// The text that a file should have. A conversion is a file of its own, beside its original.
struct Result {
  std::string path;
  std::optional<std::string> text;
  std::optional<std::string> present;  // what the file holds, if it exists
  bool is_conversion = false;
};

Result result_for(const Invocation& invocation, const Target& target) {
  const Source& source = *target.source;
  const Spelling own = spelling_of(source);
  const auto to = invocation.choice("to", {"babel", "b17"});
  const Spelling wanted = to == "babel" ? Spelling::Infix : Spelling::SExpression;
  if (to && wanted != own) {
    Conversion conversion = convert(invocation.pipeline, target);
    for (const Diagnostic& diagnostic : conversion.diagnostics) write_stdout(print(diagnostic));
    for (const std::string& text : conversion.notes) note(source, text);
    Result result{name_in(source.name, wanted), std::move(conversion.text), std::nullopt, true};
    if (result.text && invocation.has("canonical")) {
      result.text = formatted(invocation, make_source(result.path, *result.text), Subset::Two);
    }
    std::error_code ignored;
    if (std::filesystem::is_regular_file(result.path, ignored))
      result.present = read_source(result.path)->text;
    return result;
  }
  if (own == Spelling::Infix && invocation.has("canonical") && invocation.has("write") &&
      count_infix_comments(source.text) > 0) {
    throw UsageError(fmt::format(
        "{} has comments, which its canonical bytes leave out; drop --write to print those",
        source.name));
  }
  return {
      source.name,
      formatted(invocation, target.source, target.subset.value_or(invocation.pipeline.subset())),
      source.text};
}

void write_result(const Result& result, const std::string& text) {
  if (result.is_conversion && result.present) {
    throw UsageError(fmt::format(
        "{} is there already, with other text; move it away or delete it first", result.path));
  }
  if (text.size() > kMaxSourceBytes) {
    throw UsageError(fmt::format(
        "{}: laid out, it would pass the limit of {} MiB, so it is left as it is; use --canonical",
        result.path, kMaxSourceBytes >> 20U));
  }
  write_atomically(result.path, text);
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
    const Result result = result_for(invocation, target);
    const std::optional<std::string>& text = result.text;
    const bool differs = text != result.present;
    if (!text) {
      exit = Exit::Rejected;
    } else if (invocation.has("write")) {
      if (differs) write_result(result, *text);
    } else if (!invocation.has("check")) {
      write_stdout(*text);
      mid_line = !text->ends_with('\n');
    } else if (differs) {
      write_stdout(result.is_conversion ? fmt::format("{}: not the conversion of {}\n", result.path,
                                                      target.source->name)
                                        : fmt::format("{}: not formatted\n", result.path));
      exit = Exit::Rejected;
    }
  }
  return exit;
}

}  // namespace

Command fmt_command() {
  return {
      "fmt",
      "FILE...",
      {{"canonical", "", "use the canonical bytes instead of the readable layout"},
       {"to", "babel|b17", "convert to that spelling; with --write, into a new file beside each"},
       {"write", "", "replace each file, atomically, instead of printing it"},
       {"check", "", "list the files that would change, and exit 1 if there are any"}},
      run_fmt};
}

}  // namespace b17::parser
