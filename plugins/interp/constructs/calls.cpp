// Calling a def or a lemma, applying a ghost-fn, and returning.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "compiler.hpp"
#include "machine/contracts.hpp"

namespace b17::interp {
namespace {

struct CallSite {
  CallSite(Routine& caller, Term call)
      : node(call),
        callee(caller.compiler().routine(*caller.meaning(call).item)),
        arguments(compile_all(caller, view::Call(call).arguments,
                              is_ghost(callee.item().kind) ? Use::Ghost : Use::Runtime)),
        entry_check(callee, call, &caller) {}

  [[gnu::always_inline]] void pass_arguments(Machine& machine, Frame& frame) const {
    for (std::size_t at = 0; at < arguments.size(); ++at) arguments[at]->store(machine, frame[at]);
  }

  Term node;
  Routine& callee;
  Exprs arguments;
  EntryCheck entry_check;
};

class Application final : public Expr {
 public:
  Application(Routine& routine, Term term) : Expr(term), call_(routine, term) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    Routine& callee = call_.callee;
    Frame frame(machine, term(), callee);
    call_.pass_arguments(machine, frame);
    const std::span<const Cell> arguments(frame.cells(), call_.arguments.size());
    if (std::ranges::any_of(arguments, &Cell::is_unknown)) {
      call_.entry_check.recall(machine, false, {});
      return {};
    }
    machine.charge_work(term(), cells_to_hash(arguments));
    const Memo::Key key(callee.item(), arguments);
    if (const Memo::Entry* known = machine.memo.find(key)) {
      call_.entry_check.recall(machine, known->admitted, known->measure);
      return known->result;
    }

    Memo::Entry entry;
    const Cell* caller = machine.frame;
    machine.enter(term(), frame.cells(), true, [&] {
      entry.admitted = call_.entry_check.check(machine, caller);
      entry.result = callee.contract().result->value(machine);
    });
    entry.measure = frame[callee.measure_slot()];
    machine.check_memory(term(), arguments.size());
    machine.memo.add(key, entry);
    return std::move(entry.result);
  }

 private:
  static std::size_t cells_to_hash(std::span<const Cell> arguments) {
    std::size_t cells = 0;
    for (const Cell& argument : arguments) {
      if (argument.has_object() && argument.object().hash == 0) cells += argument.size();
    }
    return cells;
  }

  CallSite call_;
};

class DefCall final : public Stmt {
 public:
  DefCall(Routine& routine, Term term, Term call) : Stmt(term), call_(routine, call) {
    if (term == call) return;
    for (const Term binding : view::LetCall(term).bindings.children()) {
      results_.push_back({call_.callee.item().results[results_.size()]->slot,
                          routine.slot(view::Binding(binding).name)});
    }
  }

  Flow perform(Machine& machine) const override {
    Routine& callee = call_.callee;
    Frame frame(machine, call_.node, callee);
    call_.pass_arguments(machine, frame);
    Cell* caller = machine.frame;
    machine.enter(call_.node, frame.cells(), true, [&] {
      if (machine.checking) call_.entry_check.check(machine, caller);
      run_all(callee.body(), machine);
    });
    for (const ResultSlots& result : results_) caller[result.to] = std::move(frame[result.from]);
    return Flow::Next;
  }

 private:
  struct ResultSlots {
    std::uint32_t from;  // a slot of the callee
    std::uint32_t to;    // and one of the caller
  };
  CallSite call_;
  std::vector<ResultSlots> results_;
};

// Both contracts are tested, and the body is left to the verifier.
class LemmaCall final : public Stmt {
 public:
  LemmaCall(Routine& routine, Term term)
      : Stmt(term),
        call_(routine, term),
        exit_check_(call_.callee, call_.callee.item().declaration) {}

  Flow perform(Machine& machine) const override {
    if (!machine.checking) return Flow::Next;
    Frame frame(machine, term(), call_.callee);
    call_.pass_arguments(machine, frame);
    const Cell* caller = machine.frame;
    machine.enter(term(), frame.cells(), false, [&] {
      call_.entry_check.check(machine, caller);
      exit_check_.check(machine);
    });
    return Flow::Next;
  }

 private:
  CallSite call_;
  ExitCheck exit_check_;
};

class Returning final : public Stmt {
 public:
  Returning(Routine& routine, Term term)
      : Stmt(term),
        values_(compile_all(routine, term.operands(), Use::Runtime)),
        results_(routine.item().results),
        exit_check_(routine, term) {}

  Flow perform(Machine& machine) const override {
    for (std::size_t at = 0; at < values_.size(); ++at) {
      values_[at]->store(machine, machine.frame[results_[at]->slot]);
    }
    if (machine.checking) exit_check_.check(machine);
    return Flow::Returned;
  }

 private:
  Exprs values_;
  const std::vector<const Variable*>& results_;
  ExitCheck exit_check_;
};

}  // namespace

ExprPtr compile_application(Routine& routine, Term term) {
  return std::make_unique<Application>(routine, term);
}

StmtPtr compile_call(Routine& routine, Term term) {
  const Term call = term.kind() == Kind::Call ? term : view::LetCall(term).call;
  if (routine.meaning(call).item->kind == Kind::Lemma) {
    return std::make_unique<LemmaCall>(routine, call);
  }
  return std::make_unique<DefCall>(routine, term, call);
}

StmtPtr compile_return(Routine& routine, Term term) {
  return std::make_unique<Returning>(routine, term);
}

}  // namespace b17::interp
