// The grammar of every subset, as data.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "b17/escapes.hpp"
#include "b17/terms.hpp"

namespace b17::parser {

// What may stand at some place in a form.
enum class Sort : std::uint8_t {
  // Atoms.
  Name,
  Variable,
  String,
  Integer,
  Effect,
  Mark,
  Bound,
  Mut,
  LoopVariable,
  ModuleName,
  // Choices among several forms.
  Item,
  Type,
  Statement,
  Expression,
  Initializer,
  Place,
  Pattern,
  Referent,
  SliceEnd,
  TypeParameter,
  Range,
  // Lists with one form.
  Module,
  Slice,
  Binding,
  AnyBindings,
  SomeBindings,
  OneBinding,
  AnyNames,
  OneName,
  Constructor,
  Call,
  Fn,
  MapEntry,
  StatementCase,
  ExpressionCase,
  DataMarks,
  Path,
  // Clauses: lists with one form, which their parent tells apart by the head word.
  Header,
  Purpose,
  Invariants,
  Failures,
  Params,
  Returns,
  Requires,
  OneRequires,
  Ensures,
  Effects,
  Decreases,
  Invariant,
  StatementBody,
  ExpressionBody,
  Marks,
  Generics,
  Panics,
  Cost,
};

constexpr bool has_one_form(Sort sort) { return sort >= Sort::Module; }
constexpr bool is_clause(Sort sort) { return sort >= Sort::Header; }

struct Slot {
  // Implicit, so that the table can write a sort for "exactly one".
  Slot(Sort of, bool may_lack = false, bool may_repeat = false)
      : sort(of), optional(may_lack), repeats(may_repeat) {}
  Sort sort;
  bool optional;
  bool repeats;
};

inline Slot maybe(Sort sort) { return {sort, true, false}; }
inline Slot any(Sort sort) { return {sort, true, true}; }
inline Slot some(Sort sort) { return {sort, false, true}; }

// Only clauses and the last slot may be optional or repeat.
struct Form {
  Sort sort;
  Kind kind;
  std::vector<Slot> slots;
  std::string_view head = keyword(kind);  // empty if the first slot is child 0

  // A place such as `(idx v i)` needs a feature that the same expression does not.
  bool is_in(Subset subset) const {
    return has_feature(subset, describe(kind).feature) &&
           (sort != Sort::Place || has_feature(subset, Feature::Places));
  }
  std::size_t first_operand() const { return head.empty() ? 0 : 1; }
};

// Those of the frozen subsets, whose head words are the reserved words.
const std::vector<Form>& all_forms();
// Those that B17-2 adds. Each hides a frozen form with the same sort and head.
const std::vector<Form>& later_forms();
const Form* find_later_form(Sort sort, std::string_view head);
// The form of a `data` that has marks, which no head word tells from a constructor named `marks`.
const Form& marked_data_form();
// The frozen forms that a word heads, in any sort.
const std::vector<const Form*>& forms_headed(std::string_view word);
// Null if there is none. An empty `head` asks for the form that has no head word.
const Form* find_form(Sort sort, std::string_view head, Subset subset);
const Form* find_form_in_any_subset(Sort sort, std::string_view head);
const Form& only_form(Sort sort);

// Whether an item that is still being checked has a mark such as `private`.
bool has_mark(Term item, std::string_view word);
bool is_reserved_in_any_subset(std::string_view word);
bool is_binary_operator(std::string_view word);
// The first child's spelling, with any bars, if that is an atom; or else nothing.
std::string_view head_of(Term term);

// `(while e (invariant e)* (decreases e) stmt*)`.
std::string usage(const Form& form);
std::string usage(Sort sort);
// `an expression`.
std::string noun(Sort sort);

}  // namespace b17::parser
