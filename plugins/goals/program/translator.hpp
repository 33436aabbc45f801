// Expressions as formulas.
#pragma once

#include <cstddef>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "program/scope.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

class Translator {
 public:
  Translator(const Module& module, Theory& theory, bool name_quantifiers)
      : module_(module), theory_(theory), name_quantifiers_(name_quantifiers) {}

  const Module& module() const { return module_; }
  Theory& theory() const { return theory_; }

  // translator.cpp
  Formula value(Term term, Scope& scope);
  Formulas values(Terms terms, Scope& scope);
  Formula all_of(const std::vector<Term>& clauses, Scope& scope);
  // Gives each variable of a list of Bindings the next level.
  Formulas bind(Term bindings, Scope& scope);
  // Gives a pattern's names their fields, and says when it matches.
  Formula match(Term pattern, Formula subject, Scope& scope);

  // definitions.cpp. States what each ghost-fn met so far means, except `withheld`.
  void define_functions(const Item* withheld);

  // entries.cpp. The constant equals the value wherever it is mentioned.
  void note_definition(Formula constant, Formula value);

 private:
  // translator.cpp
  Formula conditional(Term term, Scope& scope);
  Formula short_circuit(Term term, Scope& scope);
  Formula cases(Term term, Scope& scope);
  Formula quantifier(Term term, Scope& scope);

  // operations.cpp: forms that evaluate all their operands.
  Formulas operands_of(Term term, Scope& scope);
  Formula scalar_operation(Term term, const Formulas& operands);
  Formula sequence_operation(Term term, const Formulas& operands);
  Formula collection_operation(Term term, const Formulas& operands, const Scope& scope);
  Formula data_operation(Term term, const Formulas& operands, const Scope& scope);

  // definitions.cpp
  Formula apply(const Item& function, const Formulas& arguments, const Scope& scope);
  bool expands(const Item& function) const;
  void define(const Item& function, Symbol symbol);

  // comprehensions.cpp
  struct Comprehension {
    std::vector<const Variable*> captured;
    Symbol symbol;
  };
  Formula build_sequence(Term term, Scope& scope);
  Formula build_set(Term term, Scope& scope);
  const Comprehension& lift(Term term, const Variable& binder, Term body, const Scope& scope);
  Symbol define_sequence(Formulas parameters, Formula index, Formula body);
  Symbol define_set(Formulas parameters, Formula member, Formula body);

  // entries.cpp
  struct BuiltSet {
    Term term;
    std::vector<const Variable*> captured;
    Scope scope;  // of the item that holds the term
  };
  Formula entry(Formula collection, Formula key, const Scope& scope);
  Formula unfolded_entry(Formula collection, Formula key, const Scope& scope);

  const Module& module_;
  Theory& theory_;
  bool name_quantifiers_;

  std::unordered_map<const Item*, Symbol> functions_;
  std::vector<const Item*> met_;  // in order
  std::size_t defined_ = 0;       // how many of those
  std::size_t expansions_ = 0;
  std::size_t expansion_depth_ = 0;

  std::unordered_map<Term, Comprehension> comprehensions_;
  std::map<std::pair<Kind, smt::Exprs>, Symbol> comprehension_symbols_;  // by variables and body
  std::unordered_map<smt::FunctionId, BuiltSet> built_sets_;
  std::unordered_map<smt::Expr, Formula> defined_sets_;  // by constant
  std::size_t unfoldings_ = 0;                           // in the read under way
};

}  // namespace b17::goals
