#include "diagnosis/floor_division.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <set>
#include <string_view>
#include <utility>

#include "b17/kit/mistakes.hpp"
#include "b17/support/text.hpp"
#include "diagnosis/data_flow.hpp"

namespace b17::verifier {
namespace {

// Where the comment starts that directly follows the term on its line.
std::optional<std::size_t> comment_after(std::string_view text, Term term) {
  const std::size_t at = text.find_first_not_of(" \t)", term.span().end);
  if (at == std::string_view::npos || !text.substr(at).starts_with("//")) return {};
  return at;
}

// A number or a variable that no prose follows.
bool starts_with_operand(std::string_view comment, const Item& item) {
  const std::string_view word = comment.substr(0, comment.find_first_of(" \t+-*/%<>=!&|,;{})"));
  if (word.empty()) return false;
  const std::string_view rest = trim(comment.substr(word.size()));
  if (!rest.empty() && (reading::is_lower(rest[0]) || reading::is_upper(rest[0]))) return false;
  return std::ranges::all_of(word, reading::is_digit) ||
         std::ranges::any_of(item.variables, [&](const auto& each) { return each->name == word; });
}

}  // namespace

Diagnostics comments_like_divisors(const Module& module, const Item& item) {
  const Tree& tree = item.declaration.tree();
  if (tree.spelling() != Spelling::Infix) return {};
  const std::string_view text = tree.source()->text;
  Diagnostics warnings;
  std::set<std::size_t> seen;
  walk(item.declaration, [&](Term term) {
    const auto start = comment_after(text, term);
    if (!start || !is_expression(term.kind())) return;
    // After a constant, a comment such as `// 24 * 60` usually explains its value.
    const Type type = module.type_of(term);
    if (!type || !type.is_integer() || variables_in(module, term).empty()) return;
    const std::string_view rest = text.substr(*start + 2);
    const std::string_view comment = trim(rest.substr(0, rest.find('\n')));
    if (!starts_with_operand(comment, item) || !seen.insert(*start).second) return;
    Diagnostic warning = diagnostic_at(
        term, "W-DIVISION",
        fmt::format("`//` starts a comment, so this is not divided by {}", reading::quote(comment)),
        "write `/` to divide, or move the comment to a line of its own");
    warning.severity = Severity::Warning;
    warnings.push_back(std::move(warning));
  });
  return warnings;
}

}  // namespace b17::verifier
