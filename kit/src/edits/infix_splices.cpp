#include "edits/infix_splices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "b17/kit/infix_text.hpp"
#include "b17/support/text.hpp"
#include "edits/infix_outline.hpp"
#include "edits/pieces.hpp"
#include "spelling/infix_tokens.hpp"
#include "spelling/infix_words.hpp"
#include "spelling/infix_writer.hpp"

namespace b17::edits {
namespace {

constexpr auto kClauseOrder = std::to_array<std::string_view>(
    {"requires", "ensures", "invariant", "panics", "cost", "effects", "decreases"});

std::string_view source_of(Term term) { return term.tree().source()->text; }

std::uint32_t end_in(std::string_view text, std::string_view part) {
  return offset_in(text, part.substr(part.size()));
}

// The written item that a term came from. A `fn` is two items of the resolved tree.
ItemOutline written_item(Term term) {
  const std::uint32_t name = term.item()[1].span().begin;
  for (ItemOutline& item : infix_items(source_of(term))) {
    if (item.begin <= name && name < item.end) return std::move(item);
  }
  return {.begin = term.item().span().begin, .end = term.item().span().end};
}

std::string_view token_before(Term term) {
  const std::vector<std::string_view> tokens =
      infix::scan_without_comments(source_of(term).substr(0, term.span().begin));
  return tokens.empty() ? "" : tokens.back();
}

bool is_balanced(std::string_view text) {
  std::ptrdiff_t depth = 0;
  for (const std::string_view token : infix::scan(text)) {
    if (infix::is_opener(token)) ++depth;
    if (infix::is_closer(token) && --depth < 0) return false;
  }
  return depth == 0;
}

bool shares_text_with_sibling(Term term) {
  return std::ranges::any_of(term.parent().children(), [&](Term other) {
    const bool is_code = is_statement(other.kind()) || is_expression(other.kind());
    return is_code && other != term && other.span().begin < term.span().end &&
           term.span().begin < other.span().end;
  });
}

bool is_braced(Term term) {
  return is_one_of(term.kind(), Kind::Block, Kind::Body) && term.written().starts_with('{');
}

bool is_in_ghost_code(Term term) {
  while (term && !is_one_of(term.kind(), Kind::Lemma, Kind::GhostIf, Kind::AssertBy))
    term = term.parent();
  return static_cast<bool>(term);
}

build::Node with_replacement(Term outer, Term inner, const build::Node& replacement) {
  return build::copy(outer, [&](Term term) { return term == inner ? replacement : build::Node(); });
}

// Laid out if it doesn't fit where it goes, or if what it replaces took several lines.
std::string fitted(Term place, std::string text, InfixPart part) {
  const bool was_broken = place.written().find('\n') != std::string_view::npos;
  if (!was_broken && place.position().column + text.size() <= kLineWidth) return text;
  return lay_out_infix(text, part, indentation_at(source_of(place), place.span().begin).size());
}

Splice rewrite_item(Term term, const build::Node& replacement) {
  const ItemOutline written = written_item(term);
  build::Nodes items;
  for (const Term item : term.item().parent().children(3)) {
    const std::uint32_t name = item[1].span().begin;
    if (written.begin <= name && name < written.end)
      items.push_back(with_replacement(item, term, replacement));
  }
  infix::Writer writer;
  writer.items(items, "\n\n");
  return {written.begin, written.end, lay_out_infix(std::move(writer).text(), InfixPart::Items)};
}

// With the blanks before it, and with its line if it has one to itself.
Splice erase(std::string_view text, std::uint32_t begin, std::uint32_t end) {
  const auto blanks = static_cast<std::uint32_t>(text.substr(0, begin).find_last_not_of(" \t") + 1);
  const bool ends_line = text.substr(end).starts_with('\n') || text.substr(end).starts_with("\r\n");
  const bool starts_line = text.substr(0, blanks).ends_with('\n');
  if (starts_line && !ends_line) {
    return {begin,
            static_cast<std::uint32_t>(std::min(text.find_first_not_of(' ', end), text.size())),
            {}};
  }
  return {blanks, starts_line ? static_cast<std::uint32_t>(text.find('\n', end) + 1) : end, {}};
}

// The words of a loop or an item, and the run of them that comes before its block or its `;`.
struct Head {
  explicit Head(Term owner)
      : Head(source_of(owner), is_item(owner.kind()) ? written_item(owner)
                                                     : ItemOutline{.begin = owner.span().begin,
                                                                   .end = owner.span().end}) {}
  Head(std::string_view text, const ItemOutline& extent)
      : words(text.substr(extent.begin, extent.end - extent.begin)),
        end(words.end_of_head(words.all())) {
    for (std::size_t at = 0; at < end; at = words.skip(at)) {
      if (words.starts_clause(at)) clauses.push_back(at);
    }
  }
  infix::Words words;
  std::size_t end;
  std::vector<std::size_t> clauses;
};

// One condition, measure or effect of a clause, with its comma, or else with the clause's word.
Splice remove_from_clause(Term owner, Term operand) {
  const std::string_view text = source_of(owner);
  const Head head(owner);
  const infix::Words& words = head.words;
  infix::Run run{0, 0};
  while (run.first < head.end && offset_in(text, words[run.first].text) < operand.span().begin)
    ++run.first;
  for (run.last = run.first;
       run.last < head.end && offset_in(text, words[run.last].text) < operand.span().end;)
    ++run.last;
  while (words.is(run.first - 1, {"("}) && words[run.first - 1].partner == run.last)
    run = {run.first - 1, run.last + 1};
  const bool has_comma = words.is(run.last, {","});
  if (words.is(run.first - 1, {","})) {
    --run.first;
  } else if (has_comma && run.last + 1 < head.end && !words.starts_clause(run.last + 1)) {
    ++run.last;
  } else {
    run = {run.first - 1, run.last + (has_comma ? 1 : 0)};
  }
  return erase(text, offset_in(text, words[run.first].text),
               end_in(text, words[run.last - 1].text));
}

}  // namespace

build::Node verbatim(std::string text) { return build::Node::atom(Kind::Word, std::move(text)); }

bool has_own_text(Term term) {
  const Term parent = term.parent();
  const std::string_view text = term.written();
  if (!parent || text.empty() || !is_balanced(text) || shares_text_with_sibling(term)) return false;
  if (is_one_of(term.kind(), Kind::Block, Kind::Body)) return is_braced(term);
  if (is_statement(term.kind())) {
    const bool is_part =
        is_one_of(parent.kind(), Kind::LetCall, Kind::LetMutCall, Kind::ForallStmt);
    return !is_part && !text.starts_with('{') && (text.ends_with(';') || text.ends_with('}')) &&
           text.size() < term.item().written().size();
  }
  if (term.kind() == Kind::String) return parent.kind() == Kind::HeaderField;
  if (!is_expression(term.kind()) && !is_one_of(term.kind(), Kind::Range, Kind::ClosedRange))
    return false;
  using enum Kind;
  return is_one_of(parent.kind(), Requires, Ensures, Invariant, Decreases, Panics, Cost, Body,
                   IfStmt, GhostIf, While, For, ForEach, MatchStmt, AssertBy) &&
         (parent.kind() != Body || !text.starts_with('{'));
}

std::string infix_text_at(Term place, const build::Node& node) {
  infix::Writer writer(is_in_ghost_code(place));
  writer.write(node);
  return std::move(writer).text();
}

Splice replace_in_infix(Term term, const build::Node& replacement) {
  const std::string_view source = source_of(term);
  Term anchor = term;
  while (anchor.parent() && !is_item(anchor.kind()) && !has_own_text(anchor))
    anchor = anchor.parent();
  if (is_item(anchor.kind())) return rewrite_item(term, replacement);
  const build::Node changed = with_replacement(anchor, term, replacement);
  if (!anchor.parent())
    return {0, static_cast<std::uint32_t>(source.size()), infix_module_text(changed)};

  const Span& span = anchor.span();
  if (!is_statement(anchor.kind()) && anchor.kind() != Kind::Body) {
    return trimmed(source, {span.begin, span.end,
                            fitted(anchor, infix_text_at(anchor, changed), InfixPart::Expression)});
  }
  std::string text = infix_text_at(anchor.parent(), changed);
  // An arm and an `else` hold one statement unless they have braces.
  const bool needs_braces = is_braced(anchor) ? changed.kind() != Kind::Body
                                              : is_one_of(token_before(anchor), "=>", "else") &&
                                                    changed.kind() != anchor.kind();
  if (needs_braces) text = text.empty() ? "{}" : fmt::format("{{ {} }}", text);
  if (text.empty()) return erase(source, span.begin, span.end);
  return trimmed(source,
                 {span.begin, span.end, fitted(anchor, std::move(text), InfixPart::Statements)});
}

Splice remove_in_infix(Term term) {
  const Term parent = term.parent();
  if (is_statement(term.kind())) return replace_in_infix(term, build::block());
  using enum Kind;
  if (is_one_of(term.kind(), Requires, Ensures, Invariant, Decreases, Panics, Cost) &&
      term.size() == 2) {
    return remove_from_clause(parent, term[1]);
  }
  if (is_one_of(parent.kind(), Requires, Ensures, Effects))
    return remove_from_clause(parent.parent(), term);
  build::Nodes rest = build::copy_each(parent.children());
  rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(term.index_in_parent()));
  return replace_in_infix(parent, build::Node::list(parent.kind(), std::move(rest), parent));
}

Splice add_infix_clause(Term owner, std::string_view clause) {
  const std::string_view text = source_of(owner);
  const Head head(owner);
  const std::string_view word = clause.substr(0, clause.find_first_of(" \n("));
  const auto rank = [](std::string_view name) { return std::ranges::find(kClauseOrder, name); };
  // It follows the last clause that doesn't belong after it.
  std::size_t next = head.end;
  std::size_t count = head.clauses.size();
  while (count > 0 && rank(head.words[head.clauses[count - 1]].text) > rank(word))
    next = head.clauses[--count];
  const std::uint32_t place = end_in(text, head.words[next - 1].text);
  if (word == "effects" && count > 0 && head.words[head.clauses[count - 1]].text == word) {
    return {place, place,
            fmt::format("{}{}", head.words.is(next - 1, {",", "effects"}) ? "" : ",",
                        clause.substr(word.size()))};
  }
  const std::size_t line_width =
      std::min(text.find('\n', place), text.size()) - (text.substr(0, place).rfind('\n') + 1);
  const bool has_lines =
      std::ranges::any_of(head.clauses, [&](std::size_t at) { return head.words[at].starts_line; });
  if (!has_lines && line_width + clause.size() < kLineWidth)
    return {place, place, fmt::format(" {}", clause)};
  const std::size_t indent = indentation_at(text, offset_in(text, head.words[0].text)).size() + 2;
  const std::uint32_t line_end = past_comment(text, place);
  return {
      line_end, line_end,
      fmt::format("\n{:{}}{}", "", indent, lay_out_infix(clause, InfixPart::Expression, indent))};
}

Splice add_infix_statements(Term holder, std::size_t index, const build::Nodes& statements) {
  const std::string_view source = source_of(holder);
  const bool is_last = index >= holder.size();
  const Term neighbour = is_last ? holder.back() : holder[index];
  const std::string text = infix_text_at(holder, build::block(statements));
  if (is_statement(neighbour.kind()) && !is_braced(neighbour) && has_own_text(neighbour)) {
    const Span& span = neighbour.span();
    const std::string_view indent = indentation_at(source, span.begin);
    if (is_one_of(token_before(neighbour), "=>", "else")) {
      const std::string_view own = neighbour.written();
      return {span.begin, span.end,
              fmt::format("{{ {} {} }}", is_last ? own : text, is_last ? text : own)};
    }
    const bool has_line = end_in(source, indent) == span.begin;
    const std::string separator = has_line ? fmt::format("\n{}", indent) : " ";
    const std::string lines =
        has_line ? lay_out_infix(text, InfixPart::Statements, indent.size()) : text;
    const std::uint32_t end = has_line ? past_comment(source, span.end) : span.end;
    return is_last ? Splice{end, end, separator + lines}
                   : Splice{span.begin, span.begin, lines + separator};
  }
  if (is_last && holder.written().ends_with("{}") && has_own_text(holder)) {
    return {holder.span().end - 1, holder.span().end - 1, fmt::format(" {} ", text)};
  }
  if (!is_last) {
    build::Nodes all = statements;
    all.push_back(build::copy(neighbour));
    return replace_in_infix(neighbour, build::block(std::move(all)));
  }
  return replace_in_infix(holder, build::inserted(build::copy(holder), holder.size(), statements));
}

}  // namespace b17::edits
