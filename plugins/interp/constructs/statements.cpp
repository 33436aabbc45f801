// The simple statements. A ghost one takes its step and does nothing unless the run is checked.
#include <cstdint>
#include <memory>
#include <vector>

#include "compiler.hpp"

namespace b17::interp {
namespace {

class ScalarAssignment final : public Stmt {
 public:
  ScalarAssignment(Routine& routine, Term term, const Variable& target)
      : Stmt(term),
        value_(compile(routine, term.back(), Use::Read)),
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
  Assignment(Routine& routine, Term term, Use use)
      : Stmt(term),
        value_(compile(routine, term.back(), use)),
        slot_(routine.slot(term[1])),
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
      : Stmt(term), value_(compile(routine, term[1], Use::Read)) {}

  Flow perform(Machine& machine) const override {
    const std::int64_t word = value_->word(machine);
    std::vector<std::int64_t>& printed = machine.printed;
    if (printed.size() == printed.capacity()) machine.afford(term(), printed.size());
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
    throw Stop{Outcome::Panic, {}, string_value(term()[1])};
  }
};

class Assertion final : public Stmt {
 public:
  Assertion(Routine& routine, Term term)
      : Stmt(term), claim_(routine.ghost(term[1])), site_(routine.site(Family::Assert, term)) {}

  Flow perform(Machine& machine) const override {
    if (machine.checking) machine.judge(site_, claim_.term(), claim_.value(machine));
    return Flow::Next;
  }

 private:
  const Expr& claim_;
  Site& site_;
};

// Any witness would be a guess at the one that the proof has in mind, so each stays unknown.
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

}  // namespace

StmtPtr compile_statement(Routine& routine, Term statement) {
  switch (statement.kind()) {
    case Kind::Let:
    case Kind::LetMut:
    case Kind::Set: {
      const Variable& target = routine.module().variable(statement[1]);
      if (!is_scalar(target.type)) {
        return std::make_unique<Assignment>(routine, statement, Use::Owned);
      }
      return std::make_unique<ScalarAssignment>(routine, statement, target);
    }
    case Kind::GhostLet:
    case Kind::GhostLetMut:
    case Kind::GhostSet:
      return std::make_unique<Assignment>(routine, statement, Use::Ghost);
    case Kind::Call:
    case Kind::LetCall:
    case Kind::LetMutCall:
      return compile_call(routine, statement);
    case Kind::SetIdx:
    case Kind::Push:
      return compile_write(routine, statement);
    case Kind::Return:
      return compile_return(routine, statement);
    case Kind::Panic:
      return std::make_unique<Panicking>(statement);
    case Kind::Print:
      return std::make_unique<Printing>(routine, statement);
    case Kind::Assert:
      return std::make_unique<Assertion>(routine, statement);
    case Kind::Obtain:
      return std::make_unique<Obtaining>(routine, statement);
    case Kind::ForallStmt:
      return std::make_unique<Nothing>(statement);
    default:
      return compile_control(routine, statement);
  }
}

}  // namespace b17::interp
