#include "reporter.hpp"

#include <fmt/core.h>

#include <utility>

#include "b17/kit/spelling.hpp"
#include "b17/support/text.hpp"

namespace b17::checker {
namespace {

// A search reads every visible name, so searching for each error would take quadratic time.
constexpr std::size_t kMaxSearches = 50;
constexpr std::size_t kMaxQuoted = 60;

}  // namespace

Diagnostic& Reporter::error(Term at, std::string_view code, std::string message, std::string help) {
  if (mutes_ > 0) return dropped_ = {};
  return diagnostics_.emplace_back(
      diagnostic_at(at, std::string(code), std::move(message), std::move(help)));
}

void Reporter::unknown_name(Term name, std::string_view code, std::string message, std::string help,
                            const std::function<NameList()>& candidates) {
  Diagnostic& diagnostic = error(name, code, std::move(message), std::move(help));
  if (!may_search()) return;
  if (const auto nearest = nearest_name(name.text(), candidates())) {
    diagnostic.help = fmt::format("did you mean `{}`?", *nearest);
    diagnostic.suggestions.push_back(replacing(name, *nearest));
  }
}

bool Reporter::may_search() { return mutes_ == 0 && ++searches_ <= kMaxSearches; }

void Reporter::wrong_count(Term form, std::string_view rule, std::size_t given, std::string help) {
  error(form, kWrongType, fmt::format("{}, not {}", rule, given), std::move(help));
}

Diagnostics Reporter::take() {
  sort_by_position(diagnostics_);
  return std::move(diagnostics_);
}

Splice replacing(Term term, std::string text) {
  return {term.span().begin, term.span().end, std::move(text)};
}

std::string quoted(Term term) { return fmt::format("`{}`", shorten(show(term), kMaxQuoted)); }

bool is_infix(Term term) { return term.tree().spelling() == Spelling::Infix; }

std::string spelt(Term at, std::string_view infix, std::string_view s_expression) {
  return std::string(is_infix(at) ? infix : s_expression);
}

std::string line_of(Term term, Term seen_from) {
  if (&term.tree() == &seen_from.tree()) return fmt::format("line {}", term.position().line);
  return fmt::format("line {} of {}", term.position().line, term.tree().source()->name);
}

}  // namespace b17::checker
