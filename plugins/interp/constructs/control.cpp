// Blocks, branches and loops. In a lemma their conditions are ghost, and may be unknown.
#include <memory>
#include <vector>

#include "compiler.hpp"
#include "constructs/patterns.hpp"
#include "values/compare.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

// The condition or subject that a statement branches on. If it is unknown, the rest of the lemma is
// not run, and the statement is listed as unchecked.
class Scrutinee {
 public:
  Scrutinee(Routine& routine, Term statement, Term subject)
      : undecided_(routine.item().kind == Kind::Lemma ? &routine.site(Family::Assert, statement)
                                                      : nullptr),
        subject_(compile(routine, subject, undecided_ != nullptr ? Use::Ghost : Use::Runtime)) {}

  Cell subject(Machine& machine) const {
    Cell value = subject_->value(machine);
    if (value.is_unknown()) machine.note(*undecided_, false);
    return value;
  }
  [[gnu::always_inline]] Truth test(Machine& machine) const {
    if (undecided_ == nullptr) return subject_->word(machine) != 0 ? Truth::True : Truth::False;
    return truth_of(subject(machine));
  }

 private:
  Site* undecided_;
  ExprPtr subject_;
};

class Sequencing final : public Stmt {
 public:
  Sequencing(Routine& routine, Term term)
      : Stmt(term), statements_(compile_statements(routine, term.operands())) {}

  Flow perform(Machine& machine) const override { return run_all(statements_, machine); }

 private:
  Stmts statements_;
};

class Branching final : public Stmt {
 public:
  Branching(Routine& routine, Term term)
      : Stmt(term),
        condition_(routine, term, view::If(term).condition),
        then_(compile_statement(routine, view::If(term).then)),
        otherwise_(compile_statement(routine, view::If(term).otherwise)) {}

  Flow perform(Machine& machine) const override {
    const Truth truth = condition_.test(machine);
    if (truth == Truth::True) return then_->run(machine);
    return truth == Truth::False ? otherwise_->run(machine) : Flow::Undecided;
  }

 private:
  Scrutinee condition_;
  StmtPtr then_;
  StmtPtr otherwise_;
};

class Matching final : public Stmt {
 public:
  Matching(Routine& routine, Term term)
      : Stmt(term), subject_(routine, term, view::Match(term).subject), patterns_(routine, term) {
    for (const Term arm : view::Match(term).arms) {
      arms_.push_back(compile_statement(routine, view::Case(arm).body));
    }
  }

  Flow perform(Machine& machine) const override {
    Cell subject = subject_.subject(machine);
    if (subject.is_unknown()) return Flow::Undecided;
    const Stmt& arm = *arms_[patterns_.bind(machine, subject)];
    // Dropping the whole leaves the pattern names as the only owners of its parts.
    subject = {};
    return arm.run(machine);
  }

 private:
  Scrutinee subject_;
  Patterns patterns_;
  Stmts arms_;
};

class Looping final : public Stmt {
 public:
  Looping(Routine& routine, Term term, const view::While& loop)
      : Stmt(term),
        condition_(routine, term, loop.condition),
        body_(compile_statements(routine, loop.body)),
        measure_(routine.ghost(loop.measure)),
        bounded_(routine.site(Family::Term, loop.measure)),
        decreases_(routine.site(Family::Term, loop.measure, term)) {
    for (const Term clause : loop.invariants) {
      invariants_.push_back({&routine.ghost(clause), &routine.site(Family::InvEntry, clause),
                             &routine.site(Family::InvKeep, clause)});
    }
  }

  Flow perform(Machine& machine) const override {
    const bool checking = machine.checking;
    if (checking) check_invariants(machine, &LoopInvariant::entry);
    Truth truth = Truth::True;
    while ((truth = condition_.test(machine)) == Truth::True) {
      const Flow flow = checking ? checked_pass(machine) : run_all(body_, machine);
      if (flow != Flow::Next) return flow;
    }
    return truth == Truth::False ? Flow::Next : Flow::Undecided;
  }

 private:
  struct LoopInvariant {
    const Expr* clause;
    Site* entry;
    Site* keep;
  };

  void check_invariants(Machine& machine, Site* LoopInvariant::* site) const {
    for (const LoopInvariant& invariant : invariants_) {
      machine.judge(*(invariant.*site), invariant.clause->term(), invariant.clause->value(machine));
    }
  }

  Flow checked_pass(Machine& machine) const {
    const Cell before = measure_.value(machine);
    if (!before.is_unknown() && is_negative(before)) {
      Machine::fault(bounded_,
                     "the measure is " + before.number().str() + " while the loop condition holds");
    }
    machine.note(bounded_, !before.is_unknown());
    if (const Flow flow = run_all(body_, machine); flow != Flow::Next) return flow;
    check_invariants(machine, &LoopInvariant::keep);
    const Cell after = measure_.value(machine);
    const bool compared = !before.is_unknown() && !after.is_unknown();
    if (compared && !precedes(after, before)) {
      Machine::fault(decreases_, "the measure went from " + before.number().str() + " to " +
                                     after.number().str());
    }
    machine.note(decreases_, compared);
    return Flow::Next;
  }

  Scrutinee condition_;
  Stmts body_;
  std::vector<LoopInvariant> invariants_;
  const Expr& measure_;
  Site& bounded_;
  Site& decreases_;
};

}  // namespace

StmtPtr compile_block(Routine& routine, Term term) {
  return std::make_unique<Sequencing>(routine, term);
}

StmtPtr compile_if_statement(Routine& routine, Term term) {
  return std::make_unique<Branching>(routine, term);
}

StmtPtr compile_match_statement(Routine& routine, Term term) {
  return std::make_unique<Matching>(routine, term);
}

StmtPtr compile_while(Routine& routine, Term term) {
  return std::make_unique<Looping>(routine, term, view::While(term));
}

}  // namespace b17::interp
