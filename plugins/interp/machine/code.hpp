// An item as it runs: a tree of nodes whose names are slots and whose operations are chosen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "constructs/fast_paths.hpp"
#include "machine/machine.hpp"

namespace b17::interp {

// Each way of evaluating a node counts one step for it.
class Expr {
 public:
  explicit Expr(Term term) : term_(term) {}
  virtual ~Expr() = default;
  Expr(const Expr&) = delete;
  Expr& operator=(const Expr&) = delete;

  const Term& term() const { return term_; }
  virtual Cell value(Machine& machine) const = 0;

  // Declares it a runtime integer or bool. A u64 has no one tag, and the fast path may be null.
  void set_scalar(Tag tag, const FastPath* fast_path) {
    scalar_ = tag;
    fast_path_ = fast_path;
  }

  // A runtime integer or bool. Half of all nodes are leaves, which are read here without a call.
  [[gnu::always_inline]] std::int64_t word(Machine& machine) const {
    if (fast_path_ != nullptr && machine.may_skip(fast_path_->steps)) {
      if (const FastPath::Result result = fast_path_->take(machine.frame); result.found) {
        machine.skip(fast_path_->steps);
        return result.word;
      }
    }
    if (leaf_ == Leaf::None) return compute(machine);
    machine.step(term_);
    return leaf_ == Leaf::Variable ? machine.frame[payload_].word() : payload_;
  }
  // Into a cell that is empty, or that holds a value of the same type.
  [[gnu::always_inline]] void store(Machine& machine, Cell& target) const {
    if (scalar_ == Tag::Unknown) {
      target = value(machine);
    } else {
      target.overwrite(scalar_, word(machine));
    }
  }
  // The value where it already lies, or else in `holder`.
  [[gnu::always_inline]] const Cell& peek(Machine& machine, Cell& holder) const {
    if (leaf_ != Leaf::Variable) return locate(machine, holder);
    machine.step(term_);
    return machine.frame[payload_];
  }

 protected:
  enum class Leaf : std::uint8_t { None, Variable, Constant };
  Expr(Term term, Leaf leaf, std::int64_t payload) : leaf_(leaf), payload_(payload), term_(term) {}

  virtual std::int64_t compute(Machine& machine) const { return value(machine).word(); }
  virtual const Cell& locate(Machine& machine, Cell& holder) const {
    return holder = value(machine);
  }

 private:
  Leaf leaf_ = Leaf::None;
  Tag scalar_ = Tag::Unknown;
  const FastPath* fast_path_ = nullptr;
  std::int64_t payload_ = 0;  // a slot or a constant
  Term term_;
};
using ExprPtr = std::unique_ptr<Expr>;
using Exprs = std::vector<ExprPtr>;

enum class Flow : std::uint8_t {
  Next,
  Returned,
  Broke,
  Continued,
  Undecided,  // ghost code branched on an unknown
};

class Stmt {
 public:
  explicit Stmt(Term term) : term_(term) {}
  virtual ~Stmt() = default;
  Stmt(const Stmt&) = delete;
  Stmt& operator=(const Stmt&) = delete;

  const Term& term() const { return term_; }
  [[gnu::always_inline]] Flow run(Machine& machine) const {
    machine.step(term_);
    return perform(machine);
  }

 protected:
  virtual Flow perform(Machine& machine) const = 0;

 private:
  Term term_;
};
using StmtPtr = std::unique_ptr<const Stmt>;
using Stmts = std::vector<StmtPtr>;

inline Flow run_all(const Stmts& statements, Machine& machine) {
  for (const StmtPtr& statement : statements) {
    if (const Flow flow = statement->run(machine); flow != Flow::Next) return flow;
  }
  return Flow::Next;
}

}  // namespace b17::interp
