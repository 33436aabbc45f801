// The types of expressions.
//
// An expected type goes down and the actual type comes up. That may have open parts, from an empty
// literal; whoever fixes them calls `settle`, which carries the answer back down to the literal.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "b17/views.hpp"
#include "context.hpp"
#include "names/scope.hpp"

namespace b17::checker {

// The forms of one item's expressions, in one mode. Cheap to make.
class Expressions {
 public:
  Expressions(Context& context, Scope& scope, Mode mode)
      : context_(context), rules_(context.rules), scope_(scope), mode_(mode) {}

  // Each of these leaves a final type on all that it checks.
  void expect(Term term, Type wanted);
  void expect_bool(Term term) { expect(term, rules_.boolean()); }
  void expect_integer(Term term) { expect(term, rules_.integer(mode_)); }
  Type type_alone(Term term);
  // For the operands of a form that has failed: finds their own mistakes and no others.
  void salvage(Terms operands);
  // The same with no reports, so that a partial module has their names and types.
  void annotate_only(Terms operands);

  // The spec, lemma, ghost-fn or constructor under a `call` or applied, if it is of the kinds
  // given. `Kind::Data` stands for a constructor.
  const Declared* resolve_callee(Term name, Kind first, Kind second);
  // Reports a wrong number of arguments, and salvages them.
  bool has_arguments(Term form, Terms arguments, const Item& callee);
  void report_ghost_only(Term form, std::string_view what);
  void report_mismatch(Term term, Type type, Type wanted);

  // Checks a match's subject and patterns, and runs `check_arm` in each arm's scope.
  template <typename CheckArm>
  bool for_each_arm(Term match, CheckArm check_arm) {
    const view::Match parts(match);
    const Type subject = type_alone(parts.subject);
    const bool sound = has_right_arms(match, subject);
    for (const Term arm : parts.arms) {
      const Scope::Block block(scope_, arm);
      bind_pattern(arm, sound ? subject : rules_.invalid());
      check_arm(view::Case(arm).body);
    }
    return sound;
  }

 private:
  struct Expected {
    Type type;         // Open where nothing is expected
    bool firm = true;  // else it only guides, and rejects nothing
  };
  Expected nothing() const { return {rules_.open()}; }
  Expected part_of(Expected whole, TypeKind kind, std::size_t index = 0) const;
  Expressions as_ghost() const { return {context_, scope_, Mode::Ghost}; }

  // expressions.cpp
  Type infer(Term term, Expected expected);
  Type infer_form(Term term, Expected expected);
  Type conform(Term term, Expected expected);
  Type operand(Term term, Type type, std::initializer_list<TypeKind> kinds, std::string_view what);
  Type meet(Term form, Type left, Type right);
  Type integer_literal(Term term, Expected expected);
  Type variable(Term term);
  Type operation(Term term, Type operands, Type result);
  Type equality(Term term);
  Type conditional(Term term, Expected expected);
  Type quantifier(Term term);
  Type application(Term term, Expected expected);
  Type misplaced_borrow(Term term);
  struct Pair {
    Type left;
    Type right;
  };
  Pair infer_pair(Term term);

  // collections.cpp
  Type length(Term term);
  Type indexed_element(Term term);
  Type concatenation(Term term);
  Type lookup(Term term);
  Type element_of(Term sequence);
  Type as_part(Term term, Type type);
  Type entries(Term literal, const std::vector<Term>& terms, Expected expected, bool widens);
  Type collection_literal(Term term, Expected expected);
  Type seq_build(Term term, Expected expected);
  Type search(Term term);
  Type key_into(Type collection, Term key);
  Type combination(Term term);
  Type update(Term term, Expected expected);

  // data_values.cpp
  Type construct(Term term, const Declared& constructor, Expected expected);
  std::vector<Type> infer_fields(Term term, const DataType& data,
                                 const DataConstructor& constructor, Expected expected);
  Type tuple(Term term, Expected expected);
  Type get(Term term);
  Type field(Term term);
  Type is(Term term);
  Type data_operand(Term term);
  void report_no_constructor(Term name, const DataType& data);
  Type match(Term term, Expected expected);
  bool has_right_arms(Term match, Type subject);
  bool has_right_pattern(Term arm, Type subject);
  void bind_pattern(Term arm, Type subject);

  // open_types.cpp
  void settle(Term term, Type target);
  void settle_operands(Term term, Type type);
  void settle_fields(Term term, Type type);
  void settle_projection(Term term, Type type);
  bool may_stay_open(Term term) const;

  Context& context_;
  TypeRules& rules_;
  Scope& scope_;
  Mode mode_;
  std::size_t open_results_ = 0;  // how many forms have given a type with an open part
};

}  // namespace b17::checker
