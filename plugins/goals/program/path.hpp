// The facts along one path through an item, and the goals met on the way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/goals.hpp"
#include "program/offsets.hpp"
#include "program/translator.hpp"

namespace b17::goals {

// Splits a goal, once the item is done, so that asking for it changes no query.
using Splitter = std::function<std::vector<GoalPart>()>;

class Path {
 public:
  // All that differs from one path to another.
  struct State {
    Scope scope;
    FactId facts = kNoFact;
    bool reachable = true;
    std::vector<Forgotten> forgotten;
  };

  // A branch's condition, and the state at its end.
  struct Branch {
    Formula condition;
    State end;
  };

  Path(Translator& translator, const ir::Function& function, bool explain);

  Translator& translator() const { return translator_; }
  Theory& theory() const { return translator_.theory(); }
  const Module& module() const { return translator_.module(); }
  const ir::Function& function() const { return function_; }
  bool explains() const { return explain_; }
  // Whether it goes through another function, whose goals are that one's own and are only assumed.
  bool is_silent() const { return &function_ != &translator_.functions().own(); }
  const Offsets& offsets() const { return offsets_; }
  State& state() { return state_; }
  Scope& scope() { return state_.scope; }

  // In the spelling of the item's file.
  std::string show(const build::Node& text) const;

  Formula evaluate(const ir::Expr& expr, Mode mode = Mode::Checked);
  Formulas evaluate(const ir::Exprs& exprs, Mode mode = Mode::Checked);

  void assume(Formula fact, Fact::Source source, Term node, std::uint32_t basis = 0);
  // A fact that is true anywhere. It is not repeated on one path.
  void recall(Formula fact, Term node);
  // Adds a goal, which is a fact from then on. Gives its index.
  std::uint32_t prove(GoalSite site, Formula claim, Splitter splitter = {});

  std::uint32_t goal_count() const { return static_cast<std::uint32_t>(set_.goals.size()); }
  std::uint32_t add_basis(Basis basis);
  Basis& basis(std::uint32_t index) { return set_.bases[index]; }
  // A basis of all goals from `first` on, and of an item.
  std::uint32_t basis_since(std::uint32_t first, const Item* item = nullptr);
  // The same basis, for a fact that also counts on ghost values having their types. In B17-2 a cast
  // or an application whose goal fails can make one that hasn't, and it may have come from
  // anywhere.
  std::uint32_t with_ghost_types(std::uint32_t basis, bool is_ghost = true);
  // Adds the goals that those rest on, once all are known.
  void complete_bases();

  // Gives a variable a new constant, of which only its type is known.
  Formula havoc(const Variable& variable, Term node, std::uint32_t basis = 0);
  // Gives a variable a new constant for this value, and assumes nothing of its type.
  Formula define(const Variable& variable, Formula value, Term node);
  // The same for an integer, of which it is only known how far it lies past `base`.
  void define_within(const Variable& variable, Formula base, const Integer& least,
                     const Integer& most, Term node);
  // The value has the variable's type only if the goals from `first_goal` on hold.
  void assign(const Variable& variable, Formula value, Term node, std::uint32_t first_goal);

  // Continues from the ends of branches that began in `start` and cover all cases.
  void merge(State start, std::vector<Branch> branches, Term node);
  // The same where no condition tells the ways apart. That one was taken rests on `basis`.
  void merge_any(State start, std::vector<State> ends, Term node, std::uint32_t basis);

  // count_facts.cpp. The facts from this one on serve only to count steps.
  void mark_as_counting(std::size_t first_fact);
  // Once all the goals are known.
  void set_counting_apart();

  void split_goals();

 private:
  Formula fresh(const Variable& variable);
  void assume_under(Formula condition, FactId since, FactId last);
  Formula lies_between(Formula merged, Formula one, Formula other) const;
  void merge_values(const std::vector<Branch>& branches, Term node);

  Translator& translator_;
  GoalSet& set_;
  const ir::Function& function_;
  bool explain_;
  State state_;
  Offsets offsets_;
  std::set<std::uint32_t> on_ghost_types_;  // bases
  std::uint32_t ghost_types_ = 0;           // the one of them that rests on nothing else
  std::unordered_map<std::string, std::uint32_t> repeats_;  // by family and ID
  std::unordered_map<smt::Expr, FactId> recalled_;
  std::unordered_set<FactId> counting_;
  std::vector<std::pair<std::uint32_t, Splitter>> splitters_;
};

}  // namespace b17::goals
