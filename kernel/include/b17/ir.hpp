// Lowered code (interface 12): what goal generators and backends read in place of terms.
//
// It is small and typed, and leaves nothing to be worked out twice: each check, write, move and
// descent is stated, as is what is ghost. Each node keeps the term that it came from, which names
// its goals and its faults. docs/ir.md says how the language's forms map to it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "b17/family.hpp"
#include "b17/module.hpp"
#include "b17/support/integer.hpp"

namespace b17::ir {

using Variables = std::vector<const Variable*>;

// An item, with a type for each of its type parameters. With none it stands for every instance.
struct Instance {
  const Item* item = nullptr;
  std::vector<Type> type_arguments;
  friend bool operator==(const Instance&, const Instance&) = default;
};

struct Callee {
  Instance instance;
  bool descends = false;  // it is in the caller's recursive group, so the measure must fall
};

struct Pattern {
  Term origin;
  std::uint32_t constructor = 0;  // a tuple has one
  Variables fields;
};

// ---- Expressions. None changes a variable or calls a def; those are statements. ----

struct Expr;
using ExprPtr = std::unique_ptr<Expr>;
using Exprs = std::vector<Expr>;

// These evaluate all their operands, from left to right.
enum class Op : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Negate,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  Not,

  Borrow,  // a place, passed to be read; its value is the place's
  Lend,    // a place, passed to be written (see Loan); its value is the place's

  Sequence,  // of its operands
  Length,
  Element,
  Last,
  Take,
  Drop,
  Concat,
  InSequence,
  Multiset,
  Occurrences,

  Set,    // of its operands
  Map,    // of keys and values in turn
  Merge,  // two multisets added, or the union of two sets or maps
  Intersection,
  Difference,
  Update,
  Lookup,
  HasKey,  // of a set or a map

  Construct,  // a data value or a tuple
  Test,       // whether a constructor built it
  Project,    // a field, or a tuple's part
  Rank,
};

struct Operation {
  Op op{};
  Exprs operands;
  // Set if it can fail here. Arithmetic fails when the result leaves the expression's type.
  std::optional<Family> check;
  std::uint32_t constructor = 0;  // of Construct, Test and Project
  std::uint32_t field = 0;        // of Project
};

struct Number {
  Integer value;
};

struct Boolean {
  bool value = false;
};

struct Read {
  const Variable* variable = nullptr;
  bool moves = false;
};

// The right side is evaluated only if the left leaves the answer open.
struct ShortCircuit {
  enum class Connective : std::uint8_t { And, Or, Implies };
  Connective connective{};
  ExprPtr left;
  ExprPtr right;
};

struct Conditional {
  ExprPtr condition;
  ExprPtr then;
  ExprPtr otherwise;
};

struct Cases {
  struct Arm {
    Pattern pattern;
    ExprPtr value;
  };
  ExprPtr subject;
  std::vector<Arm> arms;  // they cover every value
};

struct Quantifier {
  bool universal = true;
  Variables binders;
  ExprPtr body;
};

// A BOUNDS check says that the count is not negative.
struct BuildSequence {
  ExprPtr count;
  const Variable* index = nullptr;
  ExprPtr element;
};

struct BuildSet {
  const Variable* member = nullptr;
  ExprPtr condition;
};

// A function that has a definition. Its `requires` is a PRE check.
struct Apply {
  Callee callee;
  Exprs arguments;
};

struct Expr {
  Term origin;
  Type type;
  bool ghost = false;
  std::variant<Number, Boolean, Read, Operation, ShortCircuit, Conditional, Cases, Quantifier,
               BuildSequence, BuildSet, Apply>
      form;

  // Its form if that is a Form, or null.
  template <typename Form>
  const Form* as() const {
    return std::get_if<Form>(&form);
  }
  // Its form if that is this operation, or null.
  const Operation* as(Op op) const {
    const auto* operation = as<Operation>();
    return operation != nullptr && operation->op == op ? operation : nullptr;
  }
};

// ---- Statements ----
//
// A place is a Read under any number of Element and Project, each with its own check. A run
// evaluates a write's indexes, then its value, and only then makes the checks, from the root down.

struct Stmt;

// Nothing in it follows a statement that never ends normally.
struct Block {
  std::vector<Stmt> statements;
};

struct Let {
  const Variable* variable = nullptr;
  Expr value;
};

struct Assign {
  Expr place;
  Expr value;
};

// Assigns, and declares a variable with what the place held.
struct Replace {
  const Variable* previous = nullptr;
  Term write;  // the origin of the assignment, where the statement's is that of the declaration
  Expr place;
  Expr value;
};

// An OVERFLOW check says that the new length fits.
struct Push {
  Expr place;
  Expr value;
};

// Of a def or a lemma. Each `requires` is a PRE check.
struct Call {
  Callee callee;
  Exprs arguments;
  Variables results;  // declared here, one for each of the callee's
};

// A lemma, for all values of the binders that meet its `requires`.
struct CallForAll {
  Variables binders;
  Term call_origin;
  Call call;
};

struct If {
  Expr condition;
  Block then;
  Block otherwise;
};

struct Match {
  struct Arm {
    Pattern pattern;
    Block body;
  };
  Expr subject;
  std::vector<Arm> arms;
};

struct Loop {
  Expr condition;
  Exprs invariants;
  Expr measure;
  Block body;
  Variables writes;        // all that are declared outside it and that a pass may change
  bool has_break = false;  // if not, the condition is false after it
};

// Both belong to the innermost loop. Continue ends a pass as the body's end does.
struct Break {};
struct Continue {};

struct Return {
  Exprs values;  // one for each of the function's results
};

struct Panic {
  std::string message;
};

struct Print {
  Expr value;
};

// Proved here, and known from here on.
struct Assert {
  Expr claim;
  Family family = Family::Assert;
};

// Proves that there are such values, and declares some.
struct Obtain {
  Variables witnesses;
  Expr claim;
};

struct Stmt {
  Term origin;
  bool ghost = false;  // a backend leaves it out
  std::variant<Let, Assign, Replace, Push, Call, CallForAll, Block, If, Match, Loop, Break,
               Continue, Return, Panic, Print, Assert, Obtain>
      form;

  template <typename Form>
  const Form* as() const {
    return std::get_if<Form>(&form);
  }
};

// ---- Functions ----

// A parameter that is lent to be written. To a proof it is a value that comes in, and a ghost
// result that goes back: ghost statements copy `entry` to `current` at the start, and the result to
// the lent place after a call. A backend makes `current` a reference to that place.
struct Loan {
  const Variable* entry = nullptr;
  const Variable* current = nullptr;
};

// A spec with its def, a lemma or a ghost-fn.
struct Function {
  Instance instance;
  Variables parameters;
  Variables results;  // a backend leaves out the ghost ones
  std::vector<Loan> loans;
  Exprs preconditions;
  Exprs postconditions;
  std::optional<Expr> measure;
  std::vector<const Item*> group;  // its recursive group, itself included; or empty
  std::optional<Expr> definition;  // a ghost-fn's
  std::optional<Block> body;       // a def's or a lemma's, if it was asked for

  Variables variables;                                 // all that it binds, by Variable::slot
  std::vector<std::unique_ptr<Variable>> temporaries;  // those of them that the source lacks
};

// The variable that a place starts from.
const Variable& root_of(const Expr& place);

// Calls `visit` on an expression and all below it, parents first and in the order of evaluation.
void walk(const Expr& expr, const std::function<void(const Expr&)>& visit);

// The expressions and blocks directly inside a statement, in source order.
void for_each_part(const Stmt& statement, const std::function<void(const Expr&)>& on_expression,
                   const std::function<void(const Block&)>& on_block);

}  // namespace b17::ir
