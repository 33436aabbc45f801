// The simple statements. A ghost one takes its step and does nothing unless the run is checked.
#include <cstdint>
#include <memory>
#include <vector>

#include "compiler.hpp"

namespace b17::interp {
namespace {

class ScalarAssignment final : public Stmt {
 public:
  ScalarAssignment(Routine& routine, Term term, const Variable& target, Term value)
      : Stmt(term),
        value_(compile(routine, value, Use::Runtime)),
        slot_(target.slot),
        tag_(scalar_tag(target.type)) {}

  Flow perform(Machine& machine) const override {
    const std::int64_t word = value_->word(machine);
    machine.frame[slot_].overwrite(tag_, word);
    return Flow::Next;
  }

 private:
  ExprPtr value_;
  std::uint32_t slot_;
  Tag tag_;
};

class Assignment final : public Stmt {
 public:
  Assignment(Routine& routine, Term term, const Variable& target, Term value, Use use)
      : Stmt(term),
        value_(compile(routine, value, use)),
        slot_(target.slot),
        ghost_(use == Use::Ghost) {}

  Flow perform(Machine& machine) const override {
    if (!ghost_ || machine.checking) machine.frame[slot_] = value_->value(machine);
    return Flow::Next;
  }

 private:
  ExprPtr value_;
  std::uint32_t slot_;
  bool ghost_;
};

class Printing final : public Stmt {
 public:
  Printing(Routine& routine, Term term)
      : Stmt(term), value_(compile(routine, view::Unary(term).operand, Use::Runtime)) {}

  Flow perform(Machine& machine) const override {
    const std::int64_t word = value_->word(machine);
    std::vector<std::int64_t>& printed = machine.printed;
    if (printed.size() == printed.capacity()) machine.check_memory(term(), printed.size());
    printed.push_back(word);
    return Flow::Next;
  }

 private:
  ExprPtr value_;
};

class Panicking final : public Stmt {
 public:
  using Stmt::Stmt;

  Flow perform(Machine& /*machine*/) const override {
    throw Stop{Outcome::Panic, {}, string_value(view::Unary(term()).operand)};
  }
};

class Assertion final : public Stmt {
 public:
  Assertion(Routine& routine, Term term)
      : Stmt(term),
        claim_(routine.ghost(view::Unary(term).operand)),
        site_(routine.site(Family::Assert, term)) {}

  Flow perform(Machine& machine) const override {
    if (machine.checking) machine.judge(site_, claim_.term(), claim_.value(machine));
    return Flow::Next;
  }

 private:
  const Expr& claim_;
  Site& site_;
};

// The proof may rely on any of the possible witnesses, so the run picks none and leaves them
// unknown.
class Obtaining final : public Stmt {
 public:
  Obtaining(Routine& routine, Term term) : Stmt(term), site_(routine.site(Family::Assert, term)) {}

  Flow perform(Machine& machine) const override {
    if (machine.checking) machine.note(site_, false);
    return Flow::Next;
  }

 private:
  Site& site_;
};

class Nothing final : public Stmt {
 public:
  using Stmt::Stmt;
  Flow perform(Machine& /*machine*/) const override { return Flow::Next; }
};

StmtPtr compile_assignment(Routine& routine, Term term, Term name, Term value) {
  const Variable& target = routine.module().variable(name);
  const Use use = is_ghost(term.kind()) ? Use::Ghost : Use::Runtime;
  if (use == Use::Runtime && is_scalar(target.type)) {
    return std::make_unique<ScalarAssignment>(routine, term, target, value);
  }
  return std::make_unique<Assignment>(routine, term, target, value, use);
}

}  // namespace

StmtPtr compile_statement(Routine& routine, Term statement) {
  switch (as_statement(statement.kind())) {
    using enum StatementKind;
    case Let:
    case LetMut:
    case GhostLet:
    case GhostLetMut: {
      const view::Let let(statement);
      return compile_assignment(routine, statement, let.name, let.value);
    }
    case Set:
    case GhostSet: {
      const view::Write write(statement);
      return compile_assignment(routine, statement, write.place, write.value);
    }
    case Call:
    case LetCall:
    case LetMutCall:
      return compile_call(routine, statement);
    case SetIdx:
      return compile_element_write(routine, statement);
    case Push:
      return compile_push(routine, statement);
    case Block:
      return compile_block(routine, statement);
    case IfStmt:
      return compile_if_statement(routine, statement);
    case MatchStmt:
      return compile_match_statement(routine, statement);
    case While:
      return compile_while(routine, statement);
    case Return:
      return compile_return(routine, statement);
    case Panic:
      return std::make_unique<Panicking>(statement);
    case Print:
      return std::make_unique<Printing>(routine, statement);
    case Assert:
      return std::make_unique<Assertion>(routine, statement);
    case Obtain:
      return std::make_unique<Obtaining>(routine, statement);
    case ForallStmt:
      return std::make_unique<Nothing>(statement);
  }
  fail_on_kind(statement.kind(), "a statement");
}

}  // namespace b17::interp
