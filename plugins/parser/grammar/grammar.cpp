#include "grammar/grammar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <functional>

#include "b17/support/text.hpp"
#include "reading/characters.hpp"

namespace b17::parser {
namespace {

using FormsByHead = boost::unordered_flat_map<std::string_view, std::vector<const Form*>,
                                              std::hash<std::string_view>>;

FormsByHead by_head(const std::vector<Form>& forms) {
  FormsByHead index;
  for (const Form& form : forms) index[form.head].push_back(&form);
  return index;
}

const std::vector<const Form*>& forms_under(const FormsByHead& index, std::string_view head) {
  static const std::vector<const Form*> kNone;
  const auto found = index.find(head);
  return found == index.end() ? kNone : found->second;
}

const Form* form_of_sort(const std::vector<const Form*>& forms, Sort sort) {
  const auto found = std::ranges::find(forms, sort, &Form::sort);
  return found == forms.end() ? nullptr : *found;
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
    {Sort::Mark, "mark", "`private`, `opaque` or `extern`"},
    {Sort::Bound, "bound", "`Copy`, `Clone`, `Eq`, `Ord` or `Hash`"},
    {Sort::Mut, "mut", "`mut`"},
    {Sort::LoopVariable, "NAME", "a name or `_`"},
    {Sort::ModuleName, "NAME", "a module's name"},
    {Sort::Referent, "type", "a type"},
    {Sort::SliceEnd, "e", "an expression or `_`"},
    {Sort::TypeParameter, "parameter", "a name or `(NAME bound+)`"},
    {Sort::Range, "range", "`(up-to e e)` or `(up-through e e)`"},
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
  static const FormsByHead kIndex = by_head(all_forms());
  return forms_under(kIndex, word);
}

const Form* find_later_form(Sort sort, std::string_view head) {
  static const FormsByHead kIndex = by_head(later_forms());
  return form_of_sort(forms_under(kIndex, head), sort);
}

const Form* find_form(Sort sort, std::string_view head, Subset subset) {
  if (const Form* form = subset == Subset::Two ? find_later_form(sort, head) : nullptr) return form;
  for (const Form* form : forms_headed(head)) {
    if (form->sort == sort && form->is_in(subset)) return form;
  }
  return nullptr;
}

const Form* find_form_in_any_subset(Sort sort, std::string_view head) {
  return form_of_sort(forms_headed(head), sort);
}

const Form& only_form(Sort sort) {
  const auto frozen = std::ranges::find(all_forms(), sort, &Form::sort);
  return frozen != all_forms().end() ? *frozen
                                     : *std::ranges::find(later_forms(), sort, &Form::sort);
}

bool has_mark(Term item, std::string_view word) {
  return std::ranges::any_of(item.operands(), [&](Term part) {
    return head_of(part) == keyword(Kind::Marks) &&
           std::ranges::count(part.operands(), word, &Term::text) > 0;
  });
}

bool is_reserved_in_any_subset(std::string_view word) {
  return is_reserved_word(word, Subset::Two);
}

bool is_binary_operator(std::string_view word) {
  const Form* form = find_form_in_any_subset(Sort::Expression, word);
  using K = Kind;
  return form != nullptr && is_one_of(form->kind, K::Add, K::Subtract, K::Multiply, K::Divide,
                                      K::Remainder, K::Equal, K::NotEqual, K::Less, K::LessEqual,
                                      K::Greater, K::GreaterEqual, K::And, K::Or, K::Implies);
}

std::string_view head_of(Term term) {
  if (term.size() == 0 || !term.head().is_atom()) return {};
  return is_barred(term.head().written()) ? term.head().written() : term.head().text();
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
