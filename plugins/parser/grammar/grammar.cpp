#include "grammar/grammar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>

#include "b17/support/text.hpp"

namespace b17::parser {
namespace {

// Reserved although they head no form.
constexpr auto kAtomWords = std::to_array<std::string_view>(
    {"alloc", "io", keyword(Kind::BoolType), keyword(Kind::I64Type), keyword(Kind::IntType),
     keyword(Kind::True), keyword(Kind::False)});

// A word that has no forms is one of the atoms above.
struct Word {
  std::vector<const Form*> forms;
};

const Word* find_word(std::string_view spelling) {
  static const auto kWords = [] {
    boost::unordered_flat_map<std::string_view, Word, std::hash<std::string_view>> words;
    for (const std::string_view atom : kAtomWords) words[atom] = {};
    for (const Form& form : all_forms()) words[form.head].forms.push_back(&form);
    return words;
  }();
  const auto found = kWords.find(spelling);
  return found == kWords.end() ? nullptr : &found->second;
}

struct SortNames {
  Sort sort;
  std::string_view in_usage;
  std::string_view noun;
};
constexpr auto kSortNames = std::to_array<SortNames>({
    {Sort::Name, "NAME", "a name"},
    {Sort::Variable, "NAME", "a variable's name"},
    {Sort::String, "\"text\"", "a string"},
    {Sort::Integer, "INT", "an integer literal"},
    {Sort::Effect, "effect", "an effect"},
    {Sort::Item, "item", "an item"},
    {Sort::Type, "type", "a type"},
    {Sort::Statement, "stmt", "a statement"},
    {Sort::Expression, "e", "an expression"},
    {Sort::Initializer, "e", "an expression"},
    {Sort::Place, "place", "a place"},
    {Sort::Pattern, "pattern", "a pattern"},
});

const SortNames& names_of(Sort sort) {
  return *std::ranges::find(kSortNames, sort, &SortNames::sort);
}

std::string_view quantity(const Slot& slot) {
  if (slot.repeats) return slot.optional ? "*" : "+";
  return slot.optional ? "?" : "";
}

}  // namespace

const std::vector<const Form*>& forms_headed(std::string_view word) {
  static const std::vector<const Form*> kNone;
  const Word* found = find_word(word);
  return found != nullptr ? found->forms : kNone;
}

const Form* find_form(Sort sort, std::string_view head, Subset subset) {
  for (const Form* form : forms_headed(head)) {
    if (form->sort == sort && form->is_in(subset)) return form;
  }
  return nullptr;
}

const Form* find_form_in_any_subset(Sort sort, std::string_view head) {
  const std::vector<const Form*>& forms = forms_headed(head);
  const auto found = std::ranges::find(forms, sort, &Form::sort);
  return found == forms.end() ? nullptr : *found;
}

const Form& only_form(Sort sort) { return *std::ranges::find(all_forms(), sort, &Form::sort); }

bool is_reserved(std::string_view word, Subset subset) {
  const Word* found = find_word(word);
  if (found == nullptr) return false;
  const auto is_in_subset = [&](const Form* form) { return form->is_in(subset); };
  return found->forms.empty() || std::ranges::any_of(found->forms, is_in_subset);
}

bool is_reserved_in_any_subset(std::string_view word) { return find_word(word) != nullptr; }

bool is_binary_operator(std::string_view word) {
  const Form* form = find_form_in_any_subset(Sort::Expression, word);
  using K = Kind;
  return form != nullptr && is_one_of(form->kind, K::Add, K::Subtract, K::Multiply, K::Divide,
                                      K::Remainder, K::Equal, K::NotEqual, K::Less, K::LessEqual,
                                      K::Greater, K::GreaterEqual, K::And, K::Or, K::Implies);
}

std::string_view head_of(Term term) {
  return term.size() > 0 && term.head().is_atom() ? term.head().text() : std::string_view();
}

std::string usage(const Form& form) {
  if (form.kind == Kind::Effects) return "(effects alloc? panic? io?)";
  std::vector<std::string> parts;
  if (!form.head.empty()) parts.emplace_back(form.head);
  for (const Slot& slot : form.slots) parts.push_back(usage(slot.sort).append(quantity(slot)));
  return fmt::format("({})", join(parts, " "));
}

std::string usage(Sort sort) {
  return has_one_form(sort) ? usage(only_form(sort)) : std::string(names_of(sort).in_usage);
}

std::string noun(Sort sort) {
  return has_one_form(sort) ? fmt::format("`{}`", usage(sort)) : std::string(names_of(sort).noun);
}

}  // namespace b17::parser
