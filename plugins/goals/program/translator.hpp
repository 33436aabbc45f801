// Expressions as formulas.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "hints/definitions.hpp"
#include "hints/runs.hpp"
#include "hints/triggers.hpp"
#include "program/functions.hpp"
#include "program/scope.hpp"
#include "theory/theory.hpp"

namespace b17::goals {

class Translator {
 public:
  Translator(Functions& functions, Theory& theory, bool name_quantifiers)
      : functions_(functions),
        theory_(theory),
        name_quantifiers_(name_quantifiers),
        runs_(theory, definitions_),
        triggers_(theory) {}

  const Module& module() const { return functions_.module(); }
  Functions& functions() const { return functions_; }
  Theory& theory() const { return theory_; }
  Definitions& definitions() { return definitions_; }
  Triggers& triggers() { return triggers_; }

  // translator.cpp
  Formula value(const ir::Expr& expr, Scope& scope);
  Formulas values(const ir::Exprs& exprs, Scope& scope);
  Formula all_of(const ir::Exprs& clauses, Scope& scope);
  // Gives each variable the next level.
  Formulas bind(const ir::Variables& variables, Scope& scope);
  // That binders have values of their types. It is read inside them.
  Formula guard(const ir::Variables& binders, const Scope& scope);

  // The program reads this value, so hints about it may be of use.
  void note_read(Formula value);

  // operations.cpp. An ir::Operation, on these values of its operands.
  Formula operate(const ir::Expr& expr, const Formulas& operands, const Scope& scope);

  // ghost_fns.cpp. States what each ghost-fn met so far means, but for the item's own group.
  void define_functions();
  // An unknown truth, under which an opaque function's definition holds.
  Formula revealed(const Item& function);
  Formula application(const ir::Function& function, const Formulas& arguments);
  // While it lives, the applications that are translated start no unfolding of a recursive
  // ghost-fn.
  class OutOfFuel {
   public:
    explicit OutOfFuel(Translator& translator) : translator_(translator) {
      translator.out_of_fuel_ = true;
    }
    ~OutOfFuel() { translator_.out_of_fuel_ = false; }
    OutOfFuel(const OutOfFuel&) = delete;
    OutOfFuel& operator=(const OutOfFuel&) = delete;

   private:
    Translator& translator_;
  };

  // contracts.cpp. `inside` holds the arguments.
  // That they have the parameters' types and meet the `requires`.
  Formulas conditions_of(const ir::Function& function, Scope& inside);
  Formula admits(const ir::Function& function, Scope& inside) {
    return theory_.all_of(conditions_of(function, inside));
  }
  // That an application has its type, and then each `ensures` clause.
  Formulas promises(const ir::Function& function, Formula application, Scope& inside);
  static Formulas results_in(const ir::Function& function, Formula application);
  // What is translated from now on adds no contract to the queries.
  void seal_contracts() { is_sealed_ = true; }

  // entries.cpp
  Formula entry(Formula collection, Formula key, const Scope& scope);

 private:
  // translator.cpp. There is one of these for each form of expression.
  Formula translate(const ir::Expr& expr, const ir::Number& number, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Boolean& boolean, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Read& read, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Operation& operation, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::ShortCircuit& logic, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Conditional& choice, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Cases& cases, Scope& scope);
  Formula translate(const ir::Expr& expr, const ir::Quantifier& quantifier, Scope& scope);

  // ghost_fns.cpp
  Formula translate(const ir::Expr& expr, const ir::Apply& apply, Scope& scope);
  bool expands(const ir::Function& function) const;
  const std::vector<Symbol>& layers_of(const ir::Function& instance);
  void define_layers(const ir::Function& function);
  void define(const ir::Function& function, std::size_t layer, std::uint32_t basis);
  void define_as_write(Symbol function, const Formulas& parameters);
  void unfold_ahead();

  // contracts.cpp
  void need_contract(const ir::Function& function);
  void state_contract(const ir::Function& function);
  std::uint32_t add_basis_on(const ir::Function& function) const;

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

  Definitions definitions_;
  Runs runs_;
  Triggers triggers_;

  // With fuel, a recursive ghost-fn has a layer of symbols for each unfolding, and one more. All
  // are equal. A layer's body applies the next, and the last has no body.
  std::unordered_map<const ir::Function*, std::vector<Symbol>> layers_;
  const ir::Function* defining_ = nullptr;
  std::size_t defining_layer_ = 0;
  bool out_of_fuel_ = false;
  // Applications outside binders, of ghost-fns that aren't recursive.
  std::vector<std::pair<const ir::Function*, Formula>> ground_applications_;
  std::unordered_set<smt::Expr> unfolded_;
  std::vector<const ir::Function*> met_;  // in order
  std::size_t defined_ = 0;               // how many of those
  std::size_t expansions_ = 0;
  std::size_t expansion_depth_ = 0;
  std::unordered_map<const Item*, Formula> reveals_;

  std::vector<const ir::Function*> contracts_;  // those that need an axiom, in order
  std::size_t contracts_stated_ = 0;
  bool is_sealed_ = false;

  std::unordered_map<const ir::Expr*, Comprehension> comprehensions_;
  // By whether it is a set, and by its variables and body.
  std::map<std::pair<bool, smt::Exprs>, Symbol> comprehension_symbols_;
  std::unordered_map<smt::FunctionId, BuiltSet> built_sets_;
  std::size_t unfoldings_ = 0;  // in the read under way
};

}  // namespace b17::goals
