#include "b17/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string_view>
#include <utility>

#include "b17/support/text.hpp"

namespace b17 {
namespace {

// Canonical files put a whole item on a line, so only this much around the place is shown.
constexpr std::size_t kBytesBefore = 60;
constexpr std::size_t kBytesAfter = 100;
constexpr std::size_t kLongestValue = 200;

bool continues_code_point(char byte) { return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U; }

std::size_t code_points(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, continues_code_point));
}

// Keeps a source's control characters, C1 included, from driving the terminal.
std::string without_controls(std::string_view text) {
  std::string shown;
  for (const char byte : text) {
    const auto code = static_cast<unsigned char>(byte);
    if (shown.ends_with('\xc2') && code >= 0x80 && code < 0xa0) {
      shown.back() = ' ';
    } else {
      shown += code < 0x20 || code == 0x7f ? ' ' : byte;
    }
  }
  return shown;
}

std::string source_excerpt(std::string_view text, const Span& span) {
  const std::size_t at = std::min<std::size_t>(span.begin, text.size());
  std::string_view before = text.substr(0, at);
  before.remove_prefix(before.rfind('\n') + 1);
  if (before.starts_with("\xef\xbb\xbf")) before.remove_prefix(3);
  std::string_view after = text.substr(at, kBytesAfter + 4);
  after = after.substr(0, after.find_first_of("\r\n"));
  if (before.empty() && after.empty()) return {};

  std::string lead;
  if (before.size() > kBytesBefore) {
    before.remove_prefix(before.size() - kBytesBefore);
    while (!before.empty() && continues_code_point(before.front())) before.remove_prefix(1);
    lead = "...";
  }
  lead += without_controls(before);
  const std::string rest = shorten(after, kBytesAfter);
  const std::size_t width = code_points(std::string_view(rest).substr(0, span.end - span.begin));
  return fmt::format("  {}{}\n  {}^{}\n", lead, without_controls(rest),
                     std::string(code_points(lead), ' '),
                     std::string(std::max<std::size_t>(width, 1) - 1, '~'));
}

std::string proof_lines(const ProofDetail& proof) {
  std::string text = fmt::format("  goal: {}\n", shorten(proof.goal, 2 * kLongestValue));
  if (!proof.failing_part.empty()) {
    text += fmt::format("  fails at: {}\n", shorten(proof.failing_part, 2 * kLongestValue));
  }
  if (const auto& example = proof.counterexample) {
    std::vector<std::string> bindings;
    bindings.reserve(example->names.size());
    for (std::size_t i = 0; i < example->names.size(); ++i) {
      const std::string value = example->texts.empty() ? print(example->values[i], kLongestValue)
                                                       : shorten(example->texts[i], kLongestValue);
      bindings.push_back(example->names[i] + " = " + value);
    }
    const bool reproduced = example->reproduced.value_or(false);
    text += fmt::format("  {}: {}\n", reproduced ? "counterexample" : "candidate input",
                        bindings.empty() ? "(no parameters)" : join(bindings, ", "));
    if (reproduced)
      text += fmt::format("  run: {}\n", shorten(example->outcome, 2 * kLongestValue));
  }
  return text;
}

}  // namespace

Diagnostic diagnostic_at(Term term, std::string code, std::string message, std::string help) {
  return {.code = std::move(code),
          .source = term.tree().source(),
          .span = term.span(),
          .node = node_id(term),
          .message = std::move(message),
          .help = std::move(help)};
}

bool has_errors(const Diagnostics& diagnostics) {
  return std::ranges::any_of(diagnostics, [](const Diagnostic& diagnostic) {
    return diagnostic.severity == Severity::Error;
  });
}

void sort_by_position(Diagnostics& diagnostics) {
  std::ranges::stable_sort(diagnostics, {},
                           [](const Diagnostic& diagnostic) { return diagnostic.span.position; });
}

std::string readable_message(const Diagnostic& diagnostic) {
  constexpr std::string_view kGoalCode = "E-PROOF-";
  constexpr std::string_view kError = "error: ";
  if (!diagnostic.proof || !diagnostic.code.starts_with(kGoalCode)) return diagnostic.message;
  const ProofDetail& proof = *diagnostic.proof;
  const std::string goal = fmt::format("the {} goal", diagnostic.code.substr(kGoalCode.size()));
  if (diagnostic.message != fmt::format("{} is {}", goal, proof.verdict)) return diagnostic.message;
  if (proof.status == "refuted") return goal + " is refuted: a run breaks it";
  if (proof.status == "out of budget") return goal + " could not be proved within the budget";
  if (proof.status == "unproved") return goal + " could not be proved";
  if (proof.verdict.starts_with(kError)) {
    return fmt::format("a solver failed on {}: {}", goal, proof.verdict.substr(kError.size()));
  }
  return diagnostic.message;
}

std::string print(const Diagnostic& diagnostic) {
  const Source* source = diagnostic.source.get();
  std::string text =
      fmt::format("{}:{}:{}: {}: {}\n", source != nullptr ? without_controls(source->name) : "-",
                  diagnostic.span.position.line, diagnostic.span.position.column, diagnostic.code,
                  without_controls(readable_message(diagnostic)));
  if (source != nullptr) text += source_excerpt(source->text, diagnostic.span);
  if (diagnostic.proof) text += proof_lines(*diagnostic.proof);
  for (const std::string& note : diagnostic.notes) {
    text += fmt::format("  note: {}\n", without_controls(note));
  }
  if (!diagnostic.help.empty())
    text += fmt::format("  help: {}\n", without_controls(diagnostic.help));
  return text;
}

}  // namespace b17
