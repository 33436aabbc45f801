#include "assembly/joining.hpp"

#include <algorithm>
#include <cstddef>

#include "b17/kit/scanner.hpp"
#include "b17/kit/spelling.hpp"
#include "b17/kit/term_builder.hpp"
#include "b17/support/text.hpp"
#include "b17/views.hpp"

namespace b17::referee {
namespace {

Splice blanked(Term term) {
  std::string text(term.written());
  std::ranges::replace_if(text, [](char byte) { return byte != '\n'; }, ' ');
  return {term.span().begin, term.span().end, std::move(text)};
}

// A spec that has lost the def that they were inferred from must state its effects.
std::string stated_effects(const Module& task, Term spec) {
  if (spec.find(Kind::Effects)) return "";
  const Effects effects = task.find(view::Item(spec).name.text())->effects;
  const build::Node clause = build::spec("_", {}, {}, effects).children().back();
  const Spelling spelling = spec.tree().spelling();
  const bool goes_unsaid = spelling == Spelling::Infix && clause.children().size() == 1;
  return goes_unsaid ? "" : " " + show(clause, spelling);
}

void reduce_to_spec(const Module& task, Term function, std::vector<Splice>& splices) {
  const Span word = function.head().span();
  splices.push_back({word.begin, word.end, std::string(keyword(Kind::Spec))});
  for (const Term part : function.operands()) {
    if (is_one_of(part.kind(), Kind::Decreases, Kind::Body)) splices.push_back(blanked(part));
  }
  splices.back().text.replace(0, 1, stated_effects(task, function) + ';');
}

}  // namespace

Spelling spelling_of_submission(std::string_view submission, const Module& task) {
  const std::string_view text = trim(submission);
  if (text.empty() || task.subset() != Subset::Two) return task.tree().spelling();
  return is_one_of(text.front(), '(', ';') ? Spelling::SExpression : Spelling::Infix;
}

bool is_whole_module(std::string_view submission, Spelling spelling) {
  // A text with no file name counts as infix just if it starts with the word `module`.
  if (spelling == Spelling::Infix)
    return spelling_of({.text = std::string(submission)}) == spelling;
  Scanner scanner(submission);
  if (scanner.next().shape != Lexeme::Shape::Open) return false;
  const Lexeme word = scanner.next();
  return submission.substr(word.begin, word.end - word.begin) == keyword(Kind::Module) &&
         word.end < submission.size() && is_separator(submission[word.end]);
}

std::string opening_of(const Module& task, const LeftOut& left_out) {
  const Tree& tree = task.written_tree();
  std::vector<Splice> splices;
  for (const Term item : tree.root().operands()) {
    const bool loses_def = left_out.defs.contains(item);
    if (left_out.items.contains(item) || (loses_def && item.kind() == Kind::Def)) {
      splices.push_back(blanked(item));
    } else if (loses_def) {
      reduce_to_spec(task, item, splices);
    } else if (item.kind() == Kind::Spec) {
      splices.push_back({item.span().end - 1, item.span().end - 1, stated_effects(task, item)});
    }
  }
  std::string_view original = tree.source()->text;
  if (tree.spelling() != Spelling::Infix) original = original.substr(0, tree.root().span().end - 1);
  std::string text;
  std::uint32_t copied = 0;
  for (const Splice& splice : splices) {
    text.append(original.substr(copied, splice.begin - copied)).append(splice.text);
    copied = splice.end;
  }
  return text.append(original.substr(copied)) + '\n';
}

std::optional<std::uint32_t> line_of_early_close(std::string_view items) {
  std::size_t depth = 0;
  for (Scanner scanner(items);;) {
    const Lexeme token = scanner.next();
    // After a string that is left open, there is no telling which parentheses are text.
    if (is_one_of(token.shape, Lexeme::Shape::End, Lexeme::Shape::UnclosedString))
      return std::nullopt;
    if (token.shape == Lexeme::Shape::Open) ++depth;
    if (token.shape == Lexeme::Shape::Close && depth-- == 0) {
      return static_cast<std::uint32_t>(1 + std::ranges::count(items.substr(0, token.begin), '\n'));
    }
  }
}

std::vector<Kind> kinds_declared_by(Term item) {
  if (item.kind() == Kind::Use) return {};
  if (item.kind() == Kind::FnItem) return {Kind::Spec, Kind::Def};
  return {item.kind()};
}

ItemIndex::ItemIndex(const Tree& tree) {
  for (const Term item : view::Module(tree.root()).items) {
    for (const Kind kind : kinds_declared_by(item)) {
      items_.emplace(std::pair(keyword(kind), view::Item(item).name.text()), item);
    }
  }
}

Term ItemIndex::twin_of(Term item, Kind kind) const {
  const auto found = items_.find({keyword(kind), view::Item(item).name.text()});
  return found == items_.end() ? Term() : found->second;
}

}  // namespace b17::referee
