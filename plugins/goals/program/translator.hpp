// Expressions as formulas.
#pragma once

#include <cstddef>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "program/functions.hpp"
#include "program/scope.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

class Translator {
 public:
  Translator(Functions& functions, Theory& theory, bool name_quantifiers)
      : functions_(functions), theory_(theory), name_quantifiers_(name_quantifiers) {}

  const Module& module() const { return functions_.module(); }
  Functions& functions() const { return functions_; }
  Theory& theory() const { return theory_; }

  // translator.cpp
  Formula value(const ir::Expr& expr, Scope& scope);
  Formulas values(const ir::Exprs& exprs, Scope& scope);
  Formula all_of(const ir::Exprs& clauses, Scope& scope);
  // Gives each variable the next level.
  Formulas bind(const ir::Variables& variables, Scope& scope);
  // Gives a pattern's variables their fields, and says when it matches.
  static Formula match(const ir::Pattern& pattern, Formula subject, Scope& scope);

  // operations.cpp. An ir::Operation, on these values of its operands.
  Formula operate(const ir::Expr& expr, const Formulas& operands, const Scope& scope);

  // definitions.cpp. States what each ghost-fn met so far means, but for the item's own group.
  void define_functions();

  // entries.cpp
  Formula entry(Formula collection, Formula key, const Scope& scope);
  // The constant equals the value wherever it is mentioned.
  void note_definition(Formula constant, Formula value);

 private:
  // translator.cpp. There is one of these for each form of expression.
  Formula translate(const ir::Expr& expr, const ir::Number& number, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Boolean& boolean, Scope& scope);
  static Formula translate(const ir::Expr& expr, const ir::Read& read, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Operation& operation, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::ShortCircuit& logic, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Conditional& choice, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Cases& cases, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Quantifier& quantifier, Scope& scope);

  // definitions.cpp
  Formula translate(const ir::Expr& expr, const ir::Apply& apply, Scope& scope);
  bool expands(const ir::Function& function) const;
  void define(const ir::Function& function, Symbol symbol);

  // comprehensions.cpp
  struct Comprehension {
    ir::Variables captured;
    Symbol symbol;
  };
  Formula translate(const ir::Expr& expr, const ir::BuildSequence& build, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::BuildSet& build, Scope& scope);
  const Comprehension& lift(const ir::Expr& expr, const Variable& binder, const ir::Expr& body,
                            const Scope& scope);
  Symbol define_sequence(Formulas parameters, Formula index, Formula body);
  Symbol define_set(Formulas parameters, Formula member, Formula body);

  // entries.cpp
  struct BuiltSet {
    const ir::BuildSet* build;
    ir::Variables captured;
    Scope scope;  // of the item that holds it
  };
  Formula unfolded_entry(Formula collection, Formula key, const Scope& scope);

  Functions& functions_;
  Theory& theory_;
  bool name_quantifiers_;

  std::unordered_map<const ir::Function*, Symbol> symbols_;
  std::vector<const ir::Function*> met_;  // in order
  std::size_t defined_ = 0;               // how many of those
  std::size_t expansions_ = 0;
  std::size_t expansion_depth_ = 0;

  std::unordered_map<const ir::Expr*, Comprehension> comprehensions_;
  // By whether it is a set, and by its variables and body.
  std::map<std::pair<bool, smt::Exprs>, Symbol> comprehension_symbols_;
  std::unordered_map<smt::FunctionId, BuiltSet> built_sets_;
  std::unordered_map<smt::Expr, Formula> defined_sets_;  // by constant
  std::size_t unfoldings_ = 0;                           // in the read under way
};

}  // namespace b17::goals
