#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "b17/support/text.hpp"
#include "reading/characters.hpp"
#include "recovery/advice.hpp"

namespace b17::parser {
namespace {

// A word from another language, and ours for it.
struct Synonym {
  std::string_view foreign;
  Sort sort;
  std::string_view ours;
};
constexpr auto kSynonyms = std::to_array<Synonym>({
    {"=", Sort::Expression, "=="},        {"<=>", Sort::Expression, "=="},
    {"<==>", Sort::Expression, "=="},     {"/=", Sort::Expression, "!="},
    {"<>", Sort::Expression, "!="},       {"≠", Sort::Expression, "!="},
    {"≤", Sort::Expression, "<="},        {"≥", Sort::Expression, ">="},
    {"−", Sort::Expression, "-"},         {"–", Sort::Expression, "-"},
    {"&&", Sort::Expression, "and"},      {"||", Sort::Expression, "or"},
    {"!", Sort::Expression, "not"},       {"==>", Sort::Expression, "=>"},
    {"->", Sort::Expression, "=>"},       {"++", Sort::Expression, "concat"},
    {"seq", Sort::Expression, "seq-lit"}, {"vec", Sort::Expression, "vec-new"},
    {"begin", Sort::Statement, "block"},  {"do", Sort::Statement, "block"},
    {"progn", Sort::Statement, "block"},  {"seq", Sort::Statement, "block"},
    {"set!", Sort::Statement, "set"},     {":=", Sort::Statement, "set"},
    {"assign", Sort::Statement, "set"},   {"var", Sort::Statement, "let-mut"},
    {"∀", Sort::Expression, "forall"},    {"∃", Sort::Expression, "exists"},
    {"∧", Sort::Expression, "and"},       {"∨", Sort::Expression, "or"},
    {"¬", Sort::Expression, "not"},       {"⇒", Sort::Expression, "=>"},
    {"→", Sort::Expression, "=>"},        {"×", Sort::Expression, "*"},
    {"lambda", Sort::Fn, "fn"},
});

std::string choices(Sort sort, Subset subset) {
  std::vector<std::string> heads;
  for (const Form& form : all_forms()) {
    if (form.sort != sort || !form.is_in(subset) || form.head.empty()) continue;
    if (heads.empty() || heads.back() != form.head) heads.emplace_back(form.head);
  }
  for (const Form& form : later_forms()) {
    const bool is_new = subset == Subset::Two && form.sort == sort && !form.head.empty();
    if (is_new && std::ranges::count(heads, form.head) == 0) heads.emplace_back(form.head);
  }
  return join(heads, " ");
}

std::string general_help(Sort sort, Subset subset) {
  if (subset == Subset::Two) {
    if (sort == Sort::Place)
      return "a place is a variable, or `idx`, `get`, `field` or `slice-of` of one";
    if (sort == Sort::Effect) return "the effects are `alloc`, `panic`, `io` and `diverge`";
    if (sort == Sort::Pattern) {
      return "a pattern is a name, `_`, a literal, `(CONSTRUCTOR pattern*)` or `(tuple pattern "
             "pattern+)`";
    }
  }
  switch (sort) {
    case Sort::Module:
      return "a file is one module, with its items inside it";
    case Sort::Item:
    case Sort::Statement:
      return fmt::format("{} is a list that starts with one of: {}", noun(sort),
                         choices(sort, subset));
    case Sort::Type:
      return fmt::format("a type is `bool`, `i64`, `int`{} or a list that starts with one of: {}",
                         has_feature(subset, Feature::Data) ? ", a data type," : ",",
                         choices(sort, subset));
    case Sort::Expression:
      return "an expression is an integer, `true`, `false`, a name, or `(OPERATOR e ...)`";
    case Sort::Variable:
      return "only a whole variable can stand here; write a part with `set-idx` or `replace`";
    case Sort::Place:
      return "a place is a variable; in B17-1 also `idx`, `get` or `field` of a place";
    case Sort::Pattern:
      return "a pattern is `(CONSTRUCTOR NAME*)` or `(tuple NAME NAME+)`, as in `(none)`";
    case Sort::Effect:
      return "the effects are `alloc`, `panic` and `io`";
    case Sort::Name:
      return "write a plain name here";
    default:
      return fmt::format("write {} here", noun(sort));
  }
}

// If a term was refused because its subset lacks a feature, the oldest subset that has it.
std::optional<Subset> subset_needed(Term term, Sort sort) {
  const Subset subset = term.tree().subset();
  const std::string_view head = head_of(term);
  const std::string_view word = term.is_atom() ? term.text() : head;
  if (sort == Sort::Type && !has_feature(subset, Feature::Data) && is_name(word) &&
      !is_reserved_word(word, subset)) {
    return first_subset_with(Feature::Data);
  }
  const Form* form = head.empty() ? nullptr : find_form_in_any_subset(sort, head);
  // B17-1 has its own advice for a word such as `for`, which is more likely a slip than B17-2.
  const bool is_hyphenated = head.find('-', 1) != std::string_view::npos;
  if (form == nullptr && subset != Subset::Two && is_hyphenated &&
      find_later_form(sort, head) != nullptr) {
    return Subset::Two;
  }
  if (form == nullptr || form->is_in(subset)) return std::nullopt;
  for (const SubsetInfo& other : kSubsets) {
    if (form->is_in(other.subset)) return other.subset;
  }
  return std::nullopt;
}

bool is_infix(Term list, Sort sort) {
  return sort == Sort::Expression && list.size() == 3 && is_binary_operator(list[1].text());
}

std::optional<std::string> intended_head(std::string_view head, Sort sort, Subset subset) {
  for (const Synonym& synonym : kSynonyms) {
    if (synonym.foreign == head && synonym.sort == sort) return std::string(synonym.ours);
  }
  if (head.size() < 3 || is_reserved_word(head, subset)) return std::nullopt;
  const std::vector<std::string> heads = split(choices(sort, subset), ' ');
  return nearest_name(head, {heads.begin(), heads.end()});
}

// Help for a well-known form in the wrong place; empty if there is none to give.
std::string placement_help(std::string_view head, Sort sort, Subset subset) {
  if (subset == Subset::Two && head == "call" && sort == Sort::Expression) {
    return "in an expression, a call is `(f ...)`";
  }
  if (head == "call" && sort == Sort::Expression) {
    return "a call is a statement: bind its results first, with `(let ((r type)) (call f ...))`";
  }
  if (head == "replace") return "`replace` stands only in `(let NAME type (replace place e))`";
  if (head == "slice" && sort == Sort::Type) return "a slice's type is `(ref (slice type))`";
  if (head == "invariant" || head == "decreases") {
    return "a loop's clauses follow its condition: `(while e (invariant e)* (decreases e) stmt*)`";
  }
  if (sort == Sort::Expression && find_form_in_any_subset(Sort::Statement, head) != nullptr) {
    return fmt::format("`{}` is a statement, and no expression holds one", head);
  }
  if (sort != Sort::Statement || head.empty()) return {};
  if (subset != Subset::Two &&
      (head == "for" || head == "loop" || head == "break" || head == "continue")) {
    return "the only loop is `while`: leave it through its condition, or with `return`";
  }
  if (find_form_in_any_subset(Sort::Expression, head) != nullptr) {
    return "an expression is not a statement: `return` it, `assert` it or bind it with `let`";
  }
  return {};
}

void advise_on_list(Mistake& mistake, Term list, Sort sort) {
  const std::string_view head = head_of(list);
  const Subset subset = list.tree().subset();
  if (is_infix(list, sort)) {
    const std::string fix =
        fmt::format("({} {} {})", list[1].text(), list.head().text(), list[2].text());
    mistake.message = fmt::format("`{}` comes before its operands", list[1].text());
    mistake.help = "write " + quote(fix);
    mistake.suggestions.push_back(replacing(list.span(), fix));
  } else if (sort == Sort::Statement && head.empty() && list.size() > 1) {
    mistake.help = "group statements with `(block ...)`";
    mistake.suggestions.push_back({list.span().begin, list.head().span().begin, "(block "});
  } else if (std::string help = placement_help(head, sort, subset); !help.empty()) {
    mistake.help = std::move(help);
    if (head == "slice") {
      mistake.suggestions.push_back(replacing(list.span(), fmt::format("(ref {})", list.text())));
    }
  } else if (const auto meant = intended_head(head, sort, subset)) {
    mistake.help = fmt::format("write `{}` for {}", *meant, quote(head));
    mistake.suggestions.push_back(replacing(list.head().span(), *meant));
  } else if (sort == Sort::Statement && is_name(head) && !is_reserved_word(head, subset)) {
    mistake.help = fmt::format("a def or lemma is called with `(call NAME e*)`; {}", mistake.help);
    mistake.suggestions.push_back(replacing(list.head().span(), fmt::format("call {}", head)));
  } else if (list.size() == 1) {
    mistake.notes.emplace_back("parentheses never just group: each pair makes a form");
    mistake.suggestions.push_back(replacing(list.span(), std::string(list.head().text())));
  }
}

}  // namespace

std::string sketch(Term term) {
  if (term.is_atom() || head_of(term).empty() || term.size() == 1) return quote(term.text());
  return quote(fmt::format("({} ...)", head_of(term)));
}

bool starts_with_name(Term list, Sort sort) {
  const std::string_view head = head_of(list);
  const Subset subset = list.tree().subset();
  const bool is_named = is_name_in(head, subset) || is_qualified(head, subset);
  if (head.empty() || !(is_named || is_lower(head.front()) || is_upper(head.front()))) return false;
  if (is_infix(list, sort)) return false;
  if (is_named) return sort == Sort::Pattern || !is_reserved_word(head, subset);
  if (find_later_form(sort, head) != nullptr) return false;
  return !is_reserved_in_any_subset(head) && !intended_head(head, sort, subset);
}

Mistake misfit(Term term, Sort sort) {
  Mistake mistake{term.span(), fmt::format("expected {}, found {}", noun(sort), sketch(term)),
                  general_help(sort, term.tree().subset())};
  if (const std::optional<Subset> needed = subset_needed(term, sort)) {
    const std::string_view wanted = describe(*needed).name;
    const std::string_view given = describe(term.tree().subset()).name;
    mistake.message = fmt::format("{} as {} needs B17-{}, but this is read as B17-{}", sketch(term),
                                  noun(sort), wanted, given);
    mistake.help =
        fmt::format("pass `--subset {}`, or stay in B17-{}, where {}", wanted, given, mistake.help);
  } else if (!term.is_atom()) {
    advise_on_list(mistake, term, sort);
  } else if (sort == Sort::Pattern || (has_one_form(sort) && is_name(term.text()))) {
    mistake.suggestions.push_back(replacing(term.span(), fmt::format("({})", term.text())));
  }
  return mistake;
}

}  // namespace b17::parser
