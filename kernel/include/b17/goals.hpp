// The goals of one item, and the facts that each may assume.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "b17/family.hpp"
#include "b17/module.hpp"
#include "b17/query.hpp"

namespace b17 {

// A goal as people and reports know it.
struct GoalSite {
  const Item* item = nullptr;
  Family family = Family::Assert;
  Term node;
  Term clause;  // the second node of its ID, if it has one
  std::string id;
  std::string text;
  bool runtime = false;  // it guards a def's runtime code: an operation, a def call or a loop
  std::optional<std::uint32_t> guess;  // the number of the ir::Guess that it is about
  // Set only on a goal that no input and no hint can change: what the author must do about it.
  std::string advice = {};
};

// One conjunct of a goal, with predicates unfolded to reach it.
struct GoalPart {
  std::string text;
  std::vector<std::string> through;  // the ghost-fns that were unfolded, outermost first
  smt::Expr claim{};                 // assumes the parts before it
};

// A variable whose value a loop forgot on the way to a goal.
struct Forgotten {
  Term loop;
  const Variable* variable = nullptr;
};

// Facts form a tree: each names the one before it on its path.
using FactId = std::int32_t;
inline constexpr FactId kNoFact = -1;

struct Goal {
  GoalSite site;
  smt::Expr claim{};
  FactId facts = kNoFact;            // the last one that it may assume
  std::vector<GoalPart> parts;       // on request
  std::vector<Forgotten> forgotten;  // on request
};

// What must be proved for a fact to be more than an assumption.
struct Basis {
  std::vector<std::uint32_t> goals;  // of the same GoalSet
  // A lemma or a ghost-fn, with all its goals; or a spec, which needs a def and its POST goals.
  const Item* item = nullptr;
  // The spec is applied without being run, so every run of it must return. That takes all its
  // goals, and those of all that it reaches.
  bool must_return = false;
};

struct Fact {
  enum class Source : std::uint8_t {
    Requires,
    Condition,  // of a branch or a loop
    Definition,
    Typing,
    Invariant,
    Callee,  // what a def or a lemma ensures
    Witness,
    EarlierGoal,
  };

  smt::Expr formula{};
  FactId previous = kNoFact;
  Source source = Source::Definition;
  std::uint32_t basis = 0;  // in GoalSet::bases, whose first entry is empty
  Term node;                // where it comes from
};

// A query holds an axiom when it mentions all the functions that the axiom needs.
struct Axiom {
  std::string name;
  smt::Expr formula{};
  std::vector<smt::FunctionId> needs;
  std::uint32_t basis = 0;
};

// How to read a value of an opaque sequence sort out of a model.
struct SequenceSort {
  smt::SortId sort{};
  smt::FunctionId length{};
  smt::FunctionId element{};
};

// What a function on integers computes. The operands of a bit operation are first wrapped to its
// format, as is its result; an amount is taken modulo the width.
struct IntegerFunction {
  enum class Operation : std::uint8_t {
    Wrap,
    WrapMultiply,
    Not,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    RotateLeft,
    RotateRight,
    // These two have no format. They round toward zero, and are arbitrary where the divisor is 0.
    Quotient,
    Remainder,
  };

  smt::FunctionId function{};
  Operation operation{};
  IntegerFormat format;

  bool is_bit_operation() const { return operation < Operation::Quotient; }
};

struct GoalSet {
  const Item* item = nullptr;
  smt::Formulas formulas;
  std::vector<Goal> goals;  // a spec's, then its def's, in the order in which they arise
  std::vector<Fact> facts;
  std::vector<Axiom> axioms;
  std::vector<Basis> bases{Basis{}};
  // The constant for each parameter. A tuple or data type is a Datatype with the same
  // constructors and fields in the same order.
  smt::Exprs parameters;
  std::vector<SequenceSort> sequences;
  // On request: each quantifier, and the axiom's name or node ID that it comes from.
  std::vector<std::pair<smt::Expr, std::string>> quantifiers;
  std::vector<IntegerFunction> integer_functions;
  // For each measure that the author left out, the numbers of its guesses, the likeliest first.
  std::vector<std::vector<std::uint32_t>> guessed_measures;
};

// The guesses of an item's lowered code that its proof is to use, by number and in ascending order.
// A measure with none of its guesses here takes the first. Any choice is sound, since what is
// chosen has goals like anything written.
using Guesses = std::vector<std::uint32_t>;

struct QueryRequest {
  smt::Expr claim{};
  FactId facts = kNoFact;
  smt::Exprs also_assume;
  smt::Exprs watch;
  std::function<bool(const Fact&)> keep_fact;    // all, if empty
  std::function<bool(const Axiom&)> keep_axiom;  // all, if empty
  bool labels = false;
  // If set, receives for each expression of the query the one that it was copied from.
  smt::Exprs* origins = nullptr;
};

// Copies out a claim, its facts and the axioms that they reach.
smt::Query make_query(const GoalSet& goals, const QueryRequest& request);
smt::Query make_query(const GoalSet& goals, const Goal& goal);

struct SeriesClaim {
  smt::Expr claim{};
  FactId facts = kNoFact;
  std::uint64_t budget = 0;
};
// A step for each claim, with those of its own facts that are kept, over the axioms that any of
// them reach.
smt::Query make_series(const GoalSet& goals, const std::vector<SeriesClaim>& claims,
                       const std::function<bool(FactId)>& keep_fact);

}  // namespace b17
