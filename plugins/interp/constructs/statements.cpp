// The simple statements. A ghost one takes its step and does nothing unless the run is checked.
#include <cstdint>
#include <memory>
#include <vector>

#include "compiler.hpp"
#include "constructs/patterns.hpp"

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

class Unpacking final : public Stmt {
 public:
  Unpacking(Routine& routine, Term term)
      : Stmt(term),
        ghost_(is_ghost(term.kind())),
        value_(compile(routine, view::Unpack(term).value, ghost_ ? Use::Ghost : Use::Runtime)),
        pattern_(routine, term) {}

  Flow perform(Machine& machine) const override {
    if (!ghost_ || machine.checking) pattern_.bind(machine, value_->value(machine));
    return Flow::Next;
  }

 private:
  bool ghost_;
  ExprPtr value_;
  Patterns pattern_;
};

class Discarding final : public Stmt {
 public:
  Discarding(Routine& routine, Term term, Term value, Use use)
      : Stmt(term), value_(compile(routine, value, use)), ghost_(use == Use::Ghost) {}

  Flow perform(Machine& machine) const override {
    if (!ghost_ || machine.checking) value_->value(machine);
    return Flow::Next;
  }

 private:
  ExprPtr value_;
  bool ghost_;
};

// A proof writes only its own variables, so one that is left undecided changes nothing.
class Assertion final : public Stmt {
 public:
  Assertion(Routine& routine, Term term)
      : Stmt(term),
        claim_(routine.ghost(term.operands()[0])),
        site_(routine.site(Family::Assert, term)) {
    if (term.kind() == Kind::AssertBy) {
      proof_ = compile_statements(routine, view::AssertBy(term).proof);
    }
  }

  Flow perform(Machine& machine) const override {
    if (!machine.checking) return Flow::Next;
    run_all(proof_, machine);
    machine.judge(site_, claim_.term(), claim_.value(machine));
    return Flow::Next;
  }

 private:
  const Expr& claim_;
  Site& site_;
  Stmts proof_;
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

class Jump final : public Stmt {
 public:
  Jump(Term term, Flow flow) : Stmt(term), flow_(flow) {}
  Flow perform(Machine& /*machine*/) const override { return flow_; }

 private:
  Flow flow_;
};

StmtPtr compile_assignment(Routine& routine, Term term, Term place, Term value) {
  const Use use = is_ghost(term.kind()) ? Use::Ghost : Use::Runtime;
  if (!place.is_atom()) {
    return use == Use::Ghost ? compile_ghost_write(routine, term)
                             : compile_part_write(routine, term);
  }
  if (!routine.slot_if_named(place)) return std::make_unique<Discarding>(routine, term, value, use);
  const Variable& target = routine.module().variable(place);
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
    case Unpack:
    case GhostUnpack:
      return std::make_unique<Unpacking>(routine, statement);
    case Do:
      return std::make_unique<Discarding>(routine, statement, view::Unary(statement).operand,
                                          Use::Runtime);
    case Call:
    case LetCall:
    case LetMutCall:
      return compile_call(routine, statement);
    case SetIdx:
      return compile_part_write(routine, statement);
    case Push:
      return compile_push(routine, statement);
    case Swap:
      return compile_swap(routine, statement);
    case Reserve:
      return compile_reserve(routine, statement);
    case GhostIf:
      return compile_ghost_if(routine, statement);
    case Block:
      return compile_block(routine, statement);
    case IfStmt:
      return compile_if_statement(routine, statement);
    case MatchStmt:
      return compile_match_statement(routine, statement);
    case While:
    case For:
    case ForEach:
      return compile_loop(routine, statement);
    case Break:
      return std::make_unique<Jump>(statement, Flow::Broke);
    case Continue:
      return std::make_unique<Jump>(statement, Flow::Continued);
    case Return:
      return compile_return(routine, statement);
    case Panic:
      return compile_panic(routine, statement);
    case Print:
      return std::make_unique<Printing>(routine, statement);
    case Assert:
    case AssertBy:
      return std::make_unique<Assertion>(routine, statement);
    case Obtain:
      return std::make_unique<Obtaining>(routine, statement);
    case ForallStmt:
    case Reveal:
      return std::make_unique<Jump>(statement, Flow::Next);
  }
  fail_on_kind(statement.kind(), "a statement");
}

}  // namespace b17::interp
