// Walks the runtime code of a def or a pure fn in the order in which it runs, and tells a Ledger
// what each step does. Whatever has no valid type does nothing.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "context.hpp"
#include "flow/ledger.hpp"

namespace b17::checker::flow {

// Also records, in the module, what moves and what is read in place.
void check_owners(Context& context, Item& item, bool is_well_typed);

class Owners {
 public:
  Owners(Context& context, Item& item, const TakenApart& taken_apart, bool is_well_typed)
      : context_(context),
        item_(item),
        taken_apart_(taken_apart),
        is_well_typed_(is_well_typed),
        ledger_(context, item, taken_apart) {}

  // Gives the `&mut` parameters that it read in place, though it wanted to move a part of them.
  TakenApart run();

 private:
  // owned_statements.cpp. Those that give a bool say whether control reaches their end.
  bool block(Terms statements);
  bool statement(Term term);
  bool branches(Terms bodies, const std::function<bool(Term)>& branch);
  bool match(Term term);
  void loop(Term term);
  void passes(const std::function<bool()>& pass);
  // Evaluates the subject of `form`. Gives no source if the form owns the parts that it binds.
  std::optional<Source> open(Term form, Term subject);
  void bind(Term pattern, const std::optional<Source>& source);

  // owned_expressions.cpp
  void take(Term term);
  void take_all(Terms terms);
  // Reads an operand in place, and holds it until the caller releases it.
  void look(Term term);
  // Evaluates a place's indexes. Any other expression is a temporary, and has no path.
  std::optional<Path> locate(Term term);
  void evaluate(Term term);
  void take_variable(Term term);
  void compare(Term term);
  void call(Term term);
  void write(Term term);
  std::string unpacking(Term part) const;
  void report_partial_move(Term term, const std::string& whole, bool can_replace);
  void report_slice(Term term);

  bool is_valid(Term term) const;
  bool is_moving(Term term) { return context_.facts.is_moving(context_.module.type_of(term)); }
  bool is_slice(Term term) const;
  bool is_constant(Term term) const;
  bool is_choice_of_places(Term term) const;

  Context& context_;
  Item& item_;
  const TakenApart& taken_apart_;
  bool is_well_typed_;
  Ledger ledger_;
  TakenApart wanted_;
  bool is_reachable_ = true;
};

}  // namespace b17::checker::flow
