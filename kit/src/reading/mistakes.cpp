#include "b17/kit/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>

#include "b17/support/text.hpp"

namespace b17::reading {
namespace {

constexpr std::size_t kMaxSuggestionBytes = std::size_t{1} << 20U;
constexpr std::size_t kMaxQuotedBytes = 48;

Term innermost_term_at(Term term, std::uint32_t offset) {
  for (const Term child : term.children()) {
    if (child.span().begin > offset) break;
    if (offset < child.span().end) return innermost_term_at(child, offset);
  }
  return term;
}

// The tree has errors, so an item's name may be missing or misspelt.
bool is_named_item(Term term) {
  if (!term || !is_item(term.kind()) || term.size() < 2) return false;
  const std::string_view name = term[1].text();
  const bool is_later = term.tree().subset() == Subset::Two;
  const auto starts_name = [&](char c) {
    return is_lower(c) || (is_later && (is_upper(c) || c == '_'));
  };
  return !name.empty() && starts_name(name.front()) && std::ranges::all_of(name, [&](char c) {
    return starts_name(c) || is_digit(c) || c == '_';
  });
}

std::string node_at(const Tree* tree, const Span& span) {
  if (tree != nullptr && tree->root().kind() == Kind::Module) {
    const Term term = innermost_term_at(tree->root(), span.begin);
    if (is_named_item(term.item())) return node_id(term);
  }
  return fmt::format("module@{}:{}", span.position.line, span.position.column);
}

}  // namespace

void Mistakes::add(Mistake mistake) {
  if (full()) return;
  std::erase_if(mistake.suggestions,
                [](const Splice& splice) { return splice.text.size() > kMaxSuggestionBytes; });
  mistakes_.push_back(std::move(mistake));
}

void Mistakes::add_habit(std::string_view habit, Span span, std::optional<std::string> fix,
                         const std::function<Mistake()>& describe) {
  auto known = habits_.find(habit);
  if (known == habits_.end()) {
    if (full()) return;
    known = habits_.emplace(habit, Habit{mistakes_.size(), 0, {}}).first;
    add(describe());
  }
  Habit& seen = known->second;
  ++seen.occurrences;
  const bool in_reach =
      seen.fixes.empty() || span.end - seen.fixes.front().begin <= kMaxSuggestionBytes;
  if (fix && in_reach) seen.fixes.push_back(replacing(span, std::move(*fix)));
}

void Mistakes::sum_up(const Habit& habit) {
  Mistake& mistake = mistakes_[habit.mistake];
  if (habit.occurrences > 1) {
    mistake.notes.push_back(fmt::format("this occurs {} times in the file", habit.occurrences));
  }
  if (!habit.fixes.empty()) mistake.suggestions.push_back(merge(source_->text, habit.fixes));
}

Diagnostics Mistakes::finish(const Tree* tree) && {
  for (const auto& [name, habit] : habits_) sum_up(habit);
  Diagnostics diagnostics;
  for (Mistake& mistake : mistakes_) {
    Diagnostic& diagnostic = diagnostics.emplace_back();
    diagnostic.code = "E-PARSE-001";
    diagnostic.source = source_;
    diagnostic.span = mistake.span;
    diagnostic.node = mistake.node.empty() ? node_at(tree, mistake.span) : std::move(mistake.node);
    diagnostic.message = std::move(mistake.message);
    diagnostic.help = std::move(mistake.help);
    diagnostic.notes = std::move(mistake.notes);
    diagnostic.suggestions = std::move(mistake.suggestions);
  }
  sort_by_position(diagnostics);
  if (full()) {
    diagnostics.back().notes.push_back(fmt::format("parsing stops at {} errors", kMaxMistakes));
  }
  return diagnostics;
}

Splice merge(std::string_view text, const std::vector<Splice>& splices) {
  Splice whole{splices.front().begin, splices.front().begin, {}};
  for (const Splice& splice : splices) {
    whole.text += text.substr(whole.end, splice.begin - whole.end);
    whole.text += splice.text;
    whole.end = splice.end;
  }
  return whole;
}

Splice replacing(const Span& span, std::string text) {
  return {span.begin, span.end, std::move(text)};
}

std::string quote(std::string_view text) {
  const std::size_t line_end = text.find_first_of("\r\n");
  const std::string shown = shorten(text.substr(0, line_end), kMaxQuotedBytes);
  const bool cut = line_end != std::string_view::npos && !shown.ends_with("...");
  return fmt::format("`{}{}`", printable(shown), cut ? " ..." : "");
}

}  // namespace b17::reading
