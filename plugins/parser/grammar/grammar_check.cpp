#include "grammar/grammar_check.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/views.hpp"
#include "grammar/clauses.hpp"
#include "reading/characters.hpp"
#include "recovery/advice.hpp"

namespace b17::parser {
namespace {

// The words that may stand in a sort, in the order in which they are listed.
std::vector<std::string_view> words_of(Sort sort, Subset subset) {
  if (sort == Sort::Effect && subset == Subset::Two) return {"alloc", "panic", "io", "diverge"};
  if (sort == Sort::Effect) return {"alloc", "panic", "io"};
  if (sort == Sort::Mark) return {"private", "opaque", "extern"};
  if (sort == Sort::Bound) return {"Copy", "Clone", "Eq", "Ord", "Hash"};
  if (sort == Sort::Mut) return {"mut"};
  return {};
}

// Some sorts add one form or `_` to another sort. This gives that sort to any other term.
Sort narrowed(Term term, Sort sort, Subset subset) {
  if (sort == Sort::SliceEnd) {
    return term.written() == keyword(Kind::Wildcard) ? sort : Sort::Expression;
  }
  if (!is_one_of(sort, Sort::Initializer, Sort::Referent)) return sort;
  if (find_form(sort, head_of(term), subset) != nullptr) return sort;
  return sort == Sort::Referent ? Sort::Type : Sort::Expression;
}

bool has_marks(Term data) {
  return data.size() > 3 && head_of(data[3]) == keyword(Kind::Marks) && data[3].size() > 1 &&
         data[3][1].is_atom();
}

bool has_clauses(const Form& form) {
  return std::ranges::any_of(form.slots, [](const Slot& slot) { return is_clause(slot.sort); });
}

bool takes(const Form& form, std::size_t operands) {
  if (form.slots.empty()) return operands == 0;
  if (!form.slots.back().repeats && operands > form.slots.size()) return false;
  return operands + (form.slots.back().optional ? 1 : 0) >= form.slots.size();
}

// The kind of an atom that is not a name.
std::optional<Kind> literal_kind(std::string_view text, Sort sort, Subset subset) {
  if (subset == Subset::Two && text == keyword(Kind::Wildcard)) {
    if (sort == Sort::Type) return Kind::InferredType;
    if (is_one_of(sort, Sort::Pattern, Sort::LoopVariable, Sort::SliceEnd)) return Kind::Wildcard;
  }
  if (subset == Subset::Two && sort == Sort::Pattern) sort = Sort::Expression;
  if (sort == Sort::Type) {
    if (text == keyword(Kind::BoolType)) return Kind::BoolType;
    if (text == keyword(Kind::I64Type)) return Kind::I64Type;
    if (text == keyword(Kind::IntType)) return Kind::IntType;
  }
  if (sort == Sort::Expression) {
    if (text == keyword(Kind::True)) return Kind::True;
    if (text == keyword(Kind::False)) return Kind::False;
  }
  if ((sort == Sort::Expression || sort == Sort::Integer) && is_integer(text)) return Kind::Integer;
  if (std::ranges::count(words_of(sort, subset), text) > 0) return Kind::Word;
  return std::nullopt;
}

// The kind of a name, where one may stand.
std::optional<Kind> name_kind(Sort sort, Subset subset) {
  if (is_one_of(sort, Sort::Name, Sort::LoopVariable, Sort::TypeParameter, Sort::ModuleName))
    return Kind::Name;
  if (sort == Sort::Pattern && subset == Subset::Two) return Kind::Name;
  if (sort == Sort::Variable || sort == Sort::Expression || sort == Sort::Place) {
    return Kind::Variable;
  }
  if (sort == Sort::Type && has_feature(subset, describe(Kind::NamedType).feature))
    return Kind::NamedType;
  return std::nullopt;
}

// A name may be another module's where it refers to an item, but never where it declares one.
bool is_name_at(Term atom, Sort sort, Subset subset) {
  const std::string_view text = atom.written();
  if (is_name_in(text, subset)) return sort == Sort::ModuleName || !is_reserved_word(text, subset);
  if (!is_qualified(text, subset)) return false;
  return is_one_of(sort, Sort::Type, Sort::Pattern) ||
         (sort == Sort::Name && is_one_of(atom.parent().kind(), Kind::Apply, Kind::Call, Kind::Is,
                                          Kind::Pattern, Kind::Reveal, Kind::AppliedType));
}

// The rules of B17-2's items that no one form can state.
std::optional<Mistake> misplaced_or_mismarked(Term item) {
  if (item.kind() == Kind::Use) {
    const Term before = item.parent()[item.index_in_parent() - 1];
    if (is_one_of(before.kind(), Kind::Header, Kind::Use)) return std::nullopt;
    return Mistake{item.span(), "this `use` follows an item", "move it to just after the header"};
  }
  if (!is_item(item.kind()) || item.kind() == Kind::Spec) return std::nullopt;
  const bool is_data = item.kind() == Kind::Data;
  const bool is_extern = (!is_data || has_marks(item)) && has_mark(item, "extern");
  if (is_extern && item.find(is_data ? Kind::Constructor : Kind::Body)) {
    return Mistake{item.span(), "an `extern` item has no body and no constructors",
                   "delete the mark; only a spec, a ghost-fn or a data type can be the host's"};
  }
  if (is_extern || !is_data || !has_marks(item) || item.size() > 4) return std::nullopt;
  return Mistake{item.span(), "this `data` has no constructor", "add one, or mark it `extern`"};
}

class GrammarCheck {
 public:
  GrammarCheck(Tree& tree, Mistakes& mistakes)
      : tree_(tree), subset_(tree.subset()), mistakes_(mistakes) {}

  void check(Term term, Sort sort) {
    if (mistakes_.full()) return;
    sort = narrowed(term, sort, subset_);
    if (term.is_atom()) {
      check_atom(term, sort);
    } else if (const Form* form = choose_form(term, sort)) {
      check_form(term, *form);
      if (sort != Sort::Item || subset_ != Subset::Two || !term.parent()) return;
      if (auto mistake = misplaced_or_mismarked(term)) mistakes_.add(std::move(*mistake));
    } else {
      mistakes_.add(misfit(term, sort));
    }
  }

 private:
  void check_atom(Term atom, Sort sort) {
    if (atom.kind() == Kind::String) {
      if (sort != Sort::String) mistakes_.add(misfit(atom, sort));
      return;
    }
    const std::string_view text = atom.written();
    std::optional<Kind> kind = literal_kind(text, sort, subset_);
    if (!kind && is_name_at(atom, sort, subset_)) kind = name_kind(sort, subset_);
    if (kind) {
      tree_.set_kind(atom.id(), *kind);
    } else if (!name_kind(sort, subset_) || !report_misspelling(atom, sort, mistakes_)) {
      mistakes_.add(misfit(atom, sort));
    }
  }

  const Form* choose_form(Term list, Sort sort) const {
    const std::string_view head = head_of(list);
    if (const Form* form = head.empty() ? nullptr : find_form(sort, head, subset_)) {
      if (form->kind == Kind::Data && subset_ == Subset::Two && has_marks(list)) {
        return &marked_data_form();
      }
      const bool binds_results = (form->kind == Kind::Let || form->kind == Kind::LetMut) &&
                                 list.size() > 1 && !list[1].is_atom();
      return binds_results ? forms_headed(head).back() : form;
    }
    // Among several forms, the one without a head word is for lists that start with a name.
    if (!has_one_form(sort) && !starts_with_name(list, sort)) return nullptr;
    return find_form(sort, "", subset_);
  }

  void check_form(Term list, const Form& form) {
    tree_.set_kind(list.id(), form.kind);
    if (has_clauses(form)) {
      for (const auto& [child, sort] : place_clauses(list, form, mistakes_)) check(child, sort);
      return;
    }
    const Terms operands = list.children(form.first_operand());
    if (auto mistake = misgrouped(list, form)) {
      mistakes_.add(std::move(*mistake));
      return;
    }
    if (!takes(form, operands.size())) {
      mistakes_.add(miscount(list, form));
      check_despite_count(operands, form);
      return;
    }
    for (std::size_t i = 0; i < operands.size(); ++i) {
      check(operands[i], form.slots[std::min(i, form.slots.size() - 1)].sort);
    }
    if (form.kind == Kind::Effects) check_word_order(list, Sort::Effect);
    if (form.kind == Kind::Marks) check_word_order(list, Sort::Mark);
    if (form.kind == Kind::Set && list[1].kind() == Kind::Idx) mistakes_.add(set_of_element(list));
    if (form.kind == Kind::Neg && subset_ != Subset::Two &&
        view::Unary(list).operand.kind() == Kind::Integer) {
      mistakes_.add(negated_literal(list));
    }
  }

  // The arms of an `if` or a `case` hold statements, whose mistakes are unrelated to the count.
  void check_despite_count(Terms operands, const Form& form) {
    if (form.slots.empty() || form.slots.back().sort != Sort::Statement) return;
    for (std::size_t i = 1; i < operands.size(); ++i) {
      if (find_form(Sort::Statement, head_of(operands[i]), subset_) != nullptr) {
        check(operands[i], Sort::Statement);
      }
    }
  }

  void check_word_order(Term list, Sort sort) {
    const std::vector<std::string_view> words = words_of(sort, subset_);
    std::vector<std::string_view> written;
    for (const Term word : list.operands()) {
      if (word.kind() == Kind::Word && std::ranges::count(words, word.text()) > 0) {
        written.push_back(word.text());
      }
    }
    std::vector<std::string_view> ordered;
    for (const std::string_view word : words) {
      if (std::ranges::count(written, word) > 0) ordered.push_back(word);
    }
    if (written != ordered) mistakes_.add(disordered_words(list, words, ordered));
  }

  Tree& tree_;
  Subset subset_;
  Mistakes& mistakes_;
};

}  // namespace

void check_grammar(Tree& tree, Sort root, Mistakes& mistakes) {
  GrammarCheck(tree, mistakes).check(tree.root(), root);
}

}  // namespace b17::parser
