#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/support/text.hpp"
#include "reading/characters.hpp"
#include "recovery/advice.hpp"

namespace b17::parser {
namespace {

// A regrouped chain longer than this would pass the depth limit anyway.
constexpr std::size_t kMaxChain = kMaxDepth;

std::vector<std::string> texts_of(Terms terms) {
  std::vector<std::string> texts;
  for (const Term term : terms) texts.emplace_back(term.written());
  return texts;
}

std::string nest_left(std::string_view head, const std::vector<std::string>& operands) {
  std::string nested = operands.front();
  for (std::size_t i = 1; i < operands.size(); ++i) {
    nested = fmt::format("({} {} {})", head, nested, operands[i]);
  }
  return nested;
}

// What other Lisps mean by a longer chain of operands; nothing if they don't agree.
std::optional<std::string> regroup(const Form& form, std::vector<std::string> operands) {
  switch (form.kind) {
    case Kind::Add:
    case Kind::Subtract:
    case Kind::Multiply:
    case Kind::And:
    case Kind::Or:
    case Kind::Concat:
    case Kind::Msum:
    case Kind::Union:
    case Kind::Inter:
      return nest_left(form.head, operands);
    case Kind::Equal:
    case Kind::Less:
    case Kind::LessEqual:
    case Kind::Greater:
    case Kind::GreaterEqual:
      if (operands.size() < 3) return std::nullopt;
      for (std::size_t i = 0; i + 1 < operands.size(); ++i) {
        operands[i] = fmt::format("({} {} {})", form.head, operands[i], operands[i + 1]);
      }
      operands.pop_back();
      return nest_left("and", operands);
    default:
      return std::nullopt;
  }
}

void suggest(Mistake& mistake, Term term, std::string text) {
  mistake.suggestions.push_back(replacing(term.span(), std::move(text)));
}

std::string negative_of(Term operand) {
  const std::string_view text = operand.text();
  if (!is_integer(text)) return fmt::format("(neg {})", text);
  if (text == "0") return "0";
  return text.starts_with('-') ? std::string(text.substr(1)) : fmt::format("-{}", text);
}

void advise_on_operator(Mistake& mistake, Term list, const Form& form) {
  const std::size_t count = list.size() - 1;
  if (form.kind == Kind::Subtract && count == 1) {
    mistake.message = "there is no unary `-`: it takes exactly 2 operands";
    mistake.help = "negate with `(neg e)`, or write a negative literal such as `-5`";
    suggest(mistake, list, negative_of(list[1]));
    return;
  }
  if (count == 0 || count > kMaxChain) return;
  if (const auto nested = regroup(form, texts_of(list.operands()))) {
    if (count > 2)
      mistake.help = fmt::format("it is not n-ary: write `{}`", *regroup(form, {"a", "b", "c"}));
    suggest(mistake, list, *nested);
  }
}

// Everything from child `first` on, in one block.
Splice in_block(Term list, std::size_t first) {
  const Span span{list[first].span().begin, list.back().span().end, {}};
  const std::string_view text = list.tree().source()->text;
  return replacing(span, fmt::format("(block {})", text.substr(span.begin, span.end - span.begin)));
}

void advise_on_statements(Mistake& mistake, Term list, const Form& form) {
  const std::size_t count = list.size() - 1;
  if (form.kind == Kind::IfStmt && count == 2) {
    mistake.message = "this `if` has one arm, but both are required";
    mistake.help = "write `(block)` for an arm that does nothing: `(if e stmt (block))`";
    mistake.suggestions.push_back({list.back().span().end, list.back().span().end, " (block)"});
  } else if (count > form.slots.size()) {
    mistake.help =
        fmt::format("an arm is one statement: group several in `(block ...)`; {}", mistake.help);
    // Which arm of an `if` the extra statements belong to can't be told.
    if (form.kind == Kind::Case) mistake.suggestions.push_back(in_block(list, 2));
  }
}

void advise_on_clause(Mistake& mistake, Term list, const Form& form) {
  if (list.size() == 1 && form.kind != Kind::Decreases) {
    mistake.help = fmt::format("leave out an empty `{}`", form.head);
    suggest(mistake, list, "");
  } else if (form.kind == Kind::Decreases) {
    mistake.help = "a measure is one integer expression";
  } else {
    mistake.help = fmt::format("here, write one `{}` for each condition", usage(form));
    std::vector<std::string> clauses = texts_of(list.operands());
    for (std::string& clause : clauses) clause = fmt::format("({} {})", form.head, clause);
    suggest(mistake, list, join(clauses, " "));
  }
}

void advise_on_let(Mistake& mistake, Term list, const Form& form) {
  if (list.size() != 3) return;
  mistake.help = fmt::format("a local has both a type and a value: `{}`", usage(form));
}

std::string wanted_count(const Form& form, std::string_view noun) {
  if (!form.slots.empty() && form.slots.back().optional && !form.slots.back().repeats) {
    return fmt::format("{} or {}", form.slots.size() - 1, count_of(form.slots.size(), noun));
  }
  if (form.slots.empty() || !form.slots.back().repeats) {
    return "exactly " + count_of(form.slots.size(), noun);
  }
  return "at least " + count_of(form.slots.size() - (form.slots.back().optional ? 1 : 0), noun);
}

bool is_list_of_lists(Term term) {
  return term.size() > 0 && std::ranges::none_of(term.children(), &Term::is_atom);
}

}  // namespace

Mistake miscount(Term list, const Form& form) {
  const std::size_t count = list.size() - form.first_operand();
  Mistake mistake{list.span(), {}, fmt::format("the form is `{}`", usage(form))};
  mistake.message = form.head.empty() ? fmt::format("this list needs {}, but has {}",
                                                    wanted_count(form, "part"), count)
                                      : fmt::format("`{}` takes {}, but has {}", form.head,
                                                    wanted_count(form, "operand"), count);
  switch (form.kind) {
    case Kind::IfStmt:
    case Kind::Case:
      if (form.sort != Sort::ExpressionCase) advise_on_statements(mistake, list, form);
      break;
    case Kind::Requires:
    case Kind::Ensures:
    case Kind::Invariant:
    case Kind::Decreases:
      advise_on_clause(mistake, list, form);
      break;
    case Kind::Let:
    case Kind::LetMut:
    case Kind::GhostLet:
    case Kind::GhostLetMut:
      advise_on_let(mistake, list, form);
      break;
    default:
      if (form.sort == Sort::Expression) advise_on_operator(mistake, list, form);
  }
  return mistake;
}

std::optional<Mistake> misgrouped(Term list, const Form& form) {
  if (form.slots.size() != 1 || form.slots.front().sort != Sort::Binding) return std::nullopt;
  const Terms parts = list.children(form.first_operand());
  if (form.head.empty() && head_of(list) == "params") {
    return Mistake{list.head().span(),
                   "these bindings are a plain list, without `params`",
                   fmt::format("the form is `{}`", usage(form)),
                   {replacing(list.head().span(), "")}};
  }
  const bool bare = parts.size() == 2 && parts[0].is_atom();
  const bool wrapped = parts.size() == 1 && !parts[0].is_atom() &&
                       (parts[0].size() == 0 || is_list_of_lists(parts[0]));
  if (!bare && !wrapped) return std::nullopt;
  Mistake mistake{list.span(),
                  bare ? "a binding needs parentheses of its own"
                       : "these bindings have a pair of parentheses too many",
                  fmt::format("the form is `{}`", usage(form))};
  if (bare) {
    mistake.suggestions.push_back({parts[0].span().begin, parts[1].span().end,
                                   fmt::format("({} {})", parts[0].text(), parts[1].text())});
  } else {
    suggest(mistake, parts[0], join(texts_of(parts[0].children()), " "));
  }
  return mistake;
}

Mistake negated_literal(Term negation) {
  const std::string literal = negative_of(negation[1]);
  return {negation.span(),
          "`neg` can't be applied to a literal",
          "write " + quote(literal),
          {replacing(negation.span(), literal)}};
}

Mistake set_of_element(Term set) {
  Mistake mistake{set.span(), "`set` can't write an element", "write `(set-idx place e e)`"};
  if (set[1].size() == 3) {
    suggest(mistake, set,
            fmt::format("(set-idx {} {} {})", set[1][1].written(), set[1][2].written(),
                        set[2].written()));
  }
  return mistake;
}

Mistake disordered_words(Term list, const std::vector<std::string_view>& words,
                         const std::vector<std::string_view>& ordered) {
  const std::string fix = fmt::format("({} {})", head_of(list), fmt::join(ordered, " "));
  return {list.span(),
          fmt::format("{} are listed once each, in the order `{}`", head_of(list),
                      fmt::join(words, "`, `")),
          "write " + quote(fix),
          {replacing(list.span(), fix)}};
}

}  // namespace b17::parser
