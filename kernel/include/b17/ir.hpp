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
#include <utility>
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

// What a Call does in place of calling an item. The first three take a Lend of a vector, then their
// other operands, and write that place themselves.
enum class Intrinsic : std::uint8_t {
  None,
  Pop,      // declares the last element; a BOUNDS check says that there is one
  Swap,     // a BOUNDS check for each index
  Reserve,  // changes no value; a BOUNDS check says that the count is not negative
  Reveal,   // from here on, the definition of the opaque item is known, at every instance
};

struct Callee {
  Instance instance;
  bool descends = false;  // it is in the caller's recursive group, so the measure must fall
  Intrinsic intrinsic = Intrinsic::None;
};

struct Pattern {
  enum class Form : std::uint8_t { Constructor, Anything, Literal };

  Term origin;
  std::uint32_t constructor = 0;  // a tuple has one
  Variables fields;               // for each part, its `whole`
  Form form = Form::Constructor;
  Type type;                        // of the value that it is matched against
  std::vector<Pattern> parts;       // a Constructor's, one for each field
  const Variable* whole = nullptr;  // what Anything binds, unless it is `_`
  Integer literal;                  // for a bool, 0 or 1
};

// ---- Expressions. None changes a variable or has an effect but `alloc`; those are statements.
// ----

struct Expr;
using ExprPtr = std::unique_ptr<Expr>;
using Exprs = std::vector<Expr>;

// These evaluate all their operands, from left to right. The comparisons go by structure, at any
// type, and like Length, Test, Hash and Clone they read their operands in place.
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

  Borrow,  // a place or a temporary, passed to be read; its value is its operand's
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

  // The operands of these have the expression's type, but for the amount of a shift or a rotation,
  // whose check says that it is less than the width and not negative.
  WrapAdd,
  WrapSubtract,
  WrapMultiply,
  BitAnd,
  BitOr,
  BitXor,
  BitNot,
  ShiftLeft,
  ShiftRight,
  RotateLeft,
  RotateRight,

  Convert,  // the same value at the expression's type; a check says that it is a value of it
  Wrap,     // the integer of the expression's type that has the same low bits

  Text,           // the bytes of Operation::text. Like a constant it is never owned, only cloned
  Repeat,         // an element and a count
  Slice,          // a sequence, from and to. At run time Take and Drop are slices too
  UpdateElement,  // a sequence, an index and an element
  Search,         // InSequence with the element first
  Clone,          // of a slice, a vector
  Hash,

  Size,       // 1 plus the sizes of the value's parts
  BitLength,  // 0 for an integer that is not positive
};

struct Operation {
  Op op{};
  Exprs operands;
  // Set if it can fail here. Arithmetic fails when the result leaves the expression's type.
  std::optional<Family> check;
  std::uint32_t constructor = 0;  // of Construct, Test and Project
  std::uint32_t field = 0;        // of Project
  std::string text;               // of Text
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
  std::vector<Arm> arms;  // they cover every value, and the first that fits is taken
  bool takes = false;     // the subject is taken apart, not read in place
};

struct Quantifier {
  bool universal = true;
  Variables binders;
  ExprPtr body;
};

// The index runs from `first`, or from 0, up to `count`. A BOUNDS check says that this gives no
// negative length.
struct BuildSequence {
  ExprPtr count;
  const Variable* index = nullptr;
  ExprPtr element;
  ExprPtr first;           // evaluated before `count`
  bool is_closed = false;  // the index takes the value of `count` too
};

struct BuildSet {
  const Variable* member = nullptr;
  ExprPtr condition;
};

// A function that has a definition, or a spec that is a function (Item::is_function), whose results
// are a tuple if there are several. Its `requires` is a PRE check.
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

// ---- Counting steps ----

struct Charge;
using Charges = std::vector<Charge>;

// What some work adds to Function::steps. Its expressions are ghost copies of the code's own, so
// their checks are goals elsewhere.
struct Charge {
  struct Amount {
    Expr steps;
  };
  // The callee's `cost`, with these arguments and results. An Apply gives no `results`.
  struct WrittenBound {
    Callee callee;
    Exprs arguments;
    Variables results;
  };
  // What the callee's own count comes to. Where `range` is given it is only known to lie there,
  // and otherwise it is found by following the callee's code (Lowerer::Extent::Counted).
  struct InferredBound {
    Callee callee;
    Exprs arguments;
    std::optional<std::pair<Integer, Integer>> range;
  };
  // Nothing, but a COST check says that the `work` of computing a constant is within `limit`.
  struct Constant {
    const Item* item = nullptr;
    Charges work;
    Integer limit;
  };
  // Any amount. A COST check that always fails says why.
  struct Unbounded {
    const Item* callee = nullptr;
    std::string advice;
  };
  struct Branches {
    Expr condition;
    Charges then;
    Charges otherwise;
  };
  struct Arms {
    Expr subject;
    std::vector<std::pair<Pattern, Charges>> arms;
  };
  // Once for each `index` from `first` to just before `end`, which is not less than `first`.
  struct Each {
    const Variable* index = nullptr;
    Expr first;
    Expr end;
    Charges element;
  };

  Term origin;
  std::variant<Amount, WrittenBound, InferredBound, Constant, Unbounded, Branches, Arms, Each> form;
};

// ---- Statements ----
//
// A place is a Read under any number of Element and Project, each with its own check. A run
// evaluates a write's indexes, then its value, and only then makes the checks, from the root down.
// A place under Lend may also have Slice, Take and Drop steps, and is checked after all the call's
// arguments.

struct Stmt;

// Nothing in it follows a statement that never ends normally.
struct Block {
  std::vector<Stmt> statements;
};

// A temporary that is Holding::Borrowed names a place that is read later; its value is a Borrow.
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

// Of a def or a lemma. Each `requires` is a PRE check. If the callee may panic and the caller says
// when it may, a PANIC check says that the callee's condition implies the caller's.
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
  std::optional<Expr> guard;  // it further limits the binders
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
  bool takes = false;  // as in Cases
  // It has one arm, which can't fail and whose body is empty. What its pattern binds stays in
  // scope, as after a Let.
  bool unpacks = false;
};

// What makes a Loop a `for`. Both bounds are evaluated once, before it. `first` is then `from`, and
// `end` the greater of `from` and `to`, or of `from` and `to + 1` if the range is closed. `index`
// starts at `first` and grows by 1 as each pass ends, so it is known to lie between the two. In
// the invariants of a closed range it may be past its type, and is read as an `int` there.
struct Range {
  const Variable* index = nullptr;
  const Variable* first = nullptr;
  const Variable* end = nullptr;
  Expr from;
  Expr to;
  bool is_closed = false;
  // For the loop over a sequence, whose length `to` is. Each pass starts by binding `element`, if
  // there is one, to `sequence[index]`. The loop changes `sequence` only on its way out.
  const Variable* sequence = nullptr;
  const Variable* element = nullptr;
  bool takes = false;  // the elements are moved out of the sequence
};

// A routine invariant or measure that may or may not hold. b17/stages/proving.hpp says how a
// verifier chooses among them; one that is chosen is proved as if it had been written.
struct Guess {
  std::uint32_t number = 0;  // unique within the function
  Expr value;
  std::string text;  // in the author's spelling
};

// A measure is an integer, or a tuple of integers that falls lexicographically: one part falls and
// was not negative, and those before it are the same. Where one tuple is a prefix of another, the
// longer is the lower.
struct Loop {
  Expr condition;
  Exprs invariants;
  Expr measure;
  Block body;
  Variables writes;        // all that are declared outside it and that a pass may change
  bool has_break = false;  // if not, the condition is false after it
  std::optional<Range>
      range;  // its `index` is not among the writes; the condition is `index < end`
  // Whether `measure` is to be proved. It isn't in a `for` that has none written, nor under
  // `diverge`.
  bool needs_measure = true;
  std::vector<Guess> guessed_invariants;  // they come before the written ones
  // The guesses' temporaries, each with the variable whose value it has as the loop is entered.
  std::vector<std::pair<const Variable*, const Variable*>> first_values;
  std::vector<Guess> guessed_measures;  // if none is written. `measure` is then the first of them
  Charges condition_charges;            // made each time that the condition has been evaluated
};

// Both belong to the innermost loop. Continue ends a pass as the body's end does.
struct Break {};
struct Continue {};

struct Return {
  Exprs values;  // one for each of the function's results
};

// If the function says when it may panic, a PANIC check says that this is such a case.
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
  Block proof;  // runs first, and all that it learns is forgotten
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
  // Made once its operands have been evaluated and checked, and before it takes effect. Those of a
  // Loop are for its range. An empty Block carries charges that belong between two statements.
  Charges charges;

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

// A spec with its def, a lemma, or a function that is one expression. A generic one has its type
// parameters in its types, and in its variables', unless the instance gives types for them.
struct Function {
  Instance instance;
  Variables parameters;
  Variables results;  // a backend leaves out the ghost ones
  std::vector<Loan> loans;
  Exprs preconditions;
  Exprs postconditions;  // the spec's, the def's own, and that each lent slice keeps its length
  std::optional<Expr> measure;
  std::vector<const Item*> group;  // its recursive group, itself included; or empty
  std::optional<Expr> definition;  // a ghost-fn's, a pure fn's or a constant's
  std::optional<Block> body;       // a def's or a lemma's, if it was asked for

  Variables variables;                                 // all that it binds, by Variable::slot
  std::vector<std::unique_ptr<Variable>> temporaries;  // those of them that the source lacks

  std::optional<Expr> panic_condition;  // over the parameters; without one it may always panic
  // If it is recursive and has no measure written. `measure` is then the first of them. A member of
  // a larger group has only one, since the others' proofs read it.
  std::vector<Guess> guessed_measures;

  // Over the parameters and results. At each exit a COST check says that `steps` is within it.
  std::optional<Expr> cost;
  // If its steps are counted, a ghost `int` that starts at 0 and that only charges change.
  const Variable* steps = nullptr;
  Charges definition_charges;
};

// The variable that a place starts from.
const Variable& root_of(const Expr& place);

// Calls `visit` on an expression and all below it, parents first and in the order of evaluation.
void walk(const Expr& expr, const std::function<void(const Expr&)>& visit);

// The expressions and blocks directly inside a statement, in source order.
void for_each_part(const Stmt& statement, const std::function<void(const Expr&)>& on_expression,
                   const std::function<void(const Block&)>& on_block);

}  // namespace b17::ir
