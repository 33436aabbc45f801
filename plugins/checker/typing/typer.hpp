// The names and types of one B17-2 item.
//
// It reads the item once. Each expression gets a type that may hold unknowns, and each rule leaves
// a check for later. When the unknowns are solved, those checks run on the final types. So what is
// accepted rests on the checks alone, and inference only has to be likely.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/views.hpp"
#include "context.hpp"
#include "names/scope.hpp"
#include "resolve/resolver.hpp"
#include "typing/inference/unknowns.hpp"

namespace b17::checker {

class Typer {
 public:
  Typer(Context& context, Item& item, Tree* own);
  void check();
  // Adds the receivers of the Methods in a trial's item.
  static void find_receivers(Context& trial, Item& item, Tree& tree, Receivers& receivers);

 private:
  // While one lives, the code being read is of its mode.
  class InMode {
   public:
    InMode(Typer& typer, Mode mode) : typer_(typer), outer_(std::exchange(typer.mode_, mode)) {}
    ~InMode() { typer_.mode_ = outer_; }
    InMode(const InMode&) = delete;
    InMode& operator=(const InMode&) = delete;

   private:
    Typer& typer_;
    Mode outer_;
  };

  bool in_ghost() const { return mode_ == Mode::Ghost; }
  Type invalid() const { return rules_.invalid(); }
  // Its final type in a later check, and before that what is known so far.
  Type type_of(Term term) { return unknowns_.find(context_.module.type_of(term)); }
  Meaning& annotate(Term term) { return context_.module.annotate(term); }
  std::string quote(Type type) { return context_.facts.quoted(type); }
  Diagnostic& error(Term at, std::string_view code, std::string message, std::string help) {
    return context_.reporter.error(at, code, std::move(message), std::move(help));
  }

  // typer.cpp
  void read();
  void clauses();
  void postconditions(Term declaration, const std::vector<Term>& claims);
  void introduce_results(Term after);
  void claim(Term term);
  void measure(Term term);
  void later(std::function<void()> check);
  void finish();
  void report_unexplained();

  // fitting.cpp
  Type expect(Term term, Type wanted);
  void expect_bool(Term term) { expect(term, rules_.boolean()); }
  void flow(Term term, Type wanted, Relation relation);
  void check_fit(Term term, Type wanted, Relation relation);
  void report_mismatch(Term term, Type type, Type wanted);
  Type meet(Term form, const std::vector<Term>& terms);
  Type meet_exactly(Term form, const std::vector<Term>& terms);
  void report_no_meeting(Term form, Term left, Term right);
  Type stored(Term term);
  Type integer(Term term);
  Type element_of(Term sequence);
  Type wrong_operand(Term term, std::string_view wanted);
  void require_bound(Term form, Type type, Bound bound);
  void salvage(Terms terms);

  // expressions.cpp
  // A vector or a data value that is built at run time takes its parts' types from `guide`.
  Type infer(Term term, Type guide = {});
  Type infer_form(Term term, Type guide);
  Type misplaced(Term term);
  Type ghost_only(Term term, std::string_view what);
  Type variable(Term term);
  Type branches(Term term, Type wanted);
  Type quantifier(Term term);
  void declare_binders(Term bindings, Variable::Role role);
  Type old(Term term);
  Type borrow(Term term);
  Type written_type(Term written);

  // costs.cpp
  void cost();
  Type steps(Term term);
  Type size(Term term);

  // operators.cpp
  Type literal(Term term, Type type);
  Type arithmetic(Term term);
  Type bit_operation(Term term);
  Type comparison(Term term);
  void guide_literals(Term term, Type other);
  Type cast(Term term);
  Type sized_type(Term written);
  Type range(Term term);

  // sequences.cpp
  Type sequence_of(Type element);
  Type indexed(Term term);
  Type slice(Term term);
  Type entries(Term literal, const std::vector<Term>& terms, Type guide);
  Type collection_literal(Term term, Type guide);
  Type comprehension(Term term, Type guide);
  Type repetition(Term term, Type guide);
  Type search(Term term);
  Type combination(Term term);
  Type key_into(Term form, Type part, Term key);
  Type map_access(Term term);
  Type as_map_form(Term term, Kind kind);
  Type updated_sequence(Term term);

  // compounds.cpp
  Type tuple(Term term, Type wanted);
  Type projection(Term term);
  Type part_of_tuple(Term term, Type whole);
  Type field_of(Term term, Type whole);
  const DataConstructor* constructor_in(Term form, Term name, Type subject);
  Type is(Term term);
  Type early_return(Term term);

  // calls.cpp
  bool lacks_method(Term call);
  const Declared* callee_named(Term name);
  Type application(Term term, Type guide);
  const Item* call(Term term);
  bool may_apply(Term term, const Item& callee);
  Type invoke(Term term, const Item& callee);
  Type result_of(const Item& callee, const std::vector<Type>& types);
  Type construct(Term term, const Declared& constructor, Type guide);
  bool has_arguments(Term term, std::size_t count, const std::function<std::string()>& shape);

  // methods.cpp
  Type method(Term term);
  Type method_result(Term term);
  Type built_in_result(Term term);

  // arguments.cpp
  std::vector<Type> fresh_arguments(const DataType& generic);
  std::vector<Type> pass_in_ghost(Terms arguments, const std::vector<Type>& parameters,
                                  const DataType& generic);
  void collect_candidates(Type declared, Type actual, std::vector<std::vector<Type>>& candidates);
  void pass(Term argument, const Variable& parameter, Type wanted);
  void lend(Term argument, const Variable& parameter, Type wanted);

  // patterns.cpp
  void bind_pattern(Term pattern, Type type, Variable::Role role, bool is_mutable, Term after);
  std::optional<std::vector<Type>> pattern_parts(Term pattern, Type type);
  void check_binds_on_purpose(Term name);
  void report_pattern(Term pattern, Type type);
  void for_each_arm(Term match, const std::function<void(Term)>& check_arm);
  void require_cover(Term form, std::vector<Term> patterns);

  // statements.cpp
  void block(Term owner, Terms statements);
  void statement(Term term);
  void statement_form(Term term);
  void report_runtime_statement(Term term);
  void assert_by(Term term);
  void conditional(Term term);
  Type bound_value(Term written, Term value, bool is_mutable);
  void let(Term term);
  void let_results(Term term);
  void loop(Term term);
  void return_values(Term term);
  void reveal(Term term);

  // writes.cpp
  Type place(Term write);
  void check_root(Term write, Term root, const Variable& variable);
  Type element_at(Term write);
  Type write(Term term);

  Context& context_;
  TypeRules& rules_;
  Item& item_;
  Tree* own_;
  Scope scope_;
  Unknowns unknowns_;
  bool is_trial_ = false;
  Mode mode_ = Mode::Ghost;
  std::vector<std::pair<Mode, std::function<void()>>> checks_;
  std::unordered_set<const Variable*> unguarded_;  // binders whose guard will give their type
  Term ghost_block_;                               // the innermost `ghost if` or `by` block
  Term old_;                                       // the innermost `old`
  const Variable* closed_index_ = nullptr;         // in the clauses of a loop over `a..=b`
  bool may_look_back_ = false;                     // whether `old` means anything here
};

}  // namespace b17::checker
