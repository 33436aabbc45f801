// Blocks and branches.
#include <cstdint>
#include <memory>
#include <vector>

#include "b17/kit/analysis.hpp"
#include "compiler.hpp"
#include "constructs/patterns.hpp"
#include "constructs/scrutinee.hpp"

namespace b17::interp {
namespace {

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

// A def goes on past ghost code that it can't follow, and forgets what that code may have written.
class GhostBranching final : public Stmt {
 public:
  GhostBranching(Routine& routine, Term term) : Stmt(term), branching_(routine, term) {
    for (const Term write : writes_in(term)) {
      written_.push_back(written_variable(routine.module(), write).slot);
    }
  }

  Flow perform(Machine& machine) const override {
    if (!machine.checking) return Flow::Next;
    const Flow flow = branching_.perform(machine);
    if (flow != Flow::Undecided || is_in_ghost_code(term().parent())) return flow;
    for (const std::uint32_t slot : written_) machine.frame[slot] = {};
    return Flow::Next;
  }

 private:
  Branching branching_;
  std::vector<std::uint32_t> written_;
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

StmtPtr compile_ghost_if(Routine& routine, Term term) {
  return std::make_unique<GhostBranching>(routine, term);
}

}  // namespace b17::interp
