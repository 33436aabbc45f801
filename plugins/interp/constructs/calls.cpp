// Calling a def or a lemma.
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "constructs/call_site.hpp"
#include "constructs/place.hpp"

namespace b17::interp {
namespace {

// A `&mut` argument while its call lasts. A whole value moves to the callee and back, and a part of
// a sequence is written where it lies.
class Loan {
 public:
  Place::Indexes indexes;

  Cell begin(Machine& machine, const Place& place) {
    place.end_borrows(machine);
    if (!place.is_slice()) {
      lent_.whole = &place.reach(machine, indexes);
      return std::move(*lent_.whole);
    }
    lent_ = place.reach_elements(machine, indexes);
    return Cell::loan(*lent_.whole, lent_.from, lent_.count);
  }

  void end(Machine& machine, const Term& call, const Place& place, Cell result) const {
    Cell& whole = *lent_.whole;
    if (!place.is_slice()) {
      whole = std::move(result);
      return;
    }
    if (result.is_loan()) return;
    // The callee went on with a copy, since something still read the elements as they were.
    machine.charge_work(call, lent_.count);
    place.make_writable(machine, call, whole);
    for (std::size_t at = 0; at < lent_.count; ++at) whole.edit(lent_.from + at) = result[at];
  }

 private:
  Place::Stretch lent_;
};

class DefCallSite {
 public:
  DefCallSite(Routine& routine, Term call) : call_(routine, call, Use::Runtime) {
    for (const Term argument : view::Call(call).arguments) {
      if (argument.kind() == Kind::Lend) lent_.emplace_back(routine, argument[1], call);
    }
    if (PanicCheck::is_needed(routine.item()) && callee().item().effects.panic) {
      panic_check_.emplace(routine, call);
    }
    is_plain_ = lent_.empty() && !panic_check_;
  }

  Routine& callee() const { return call_.callee; }
  const Term& node() const { return call_.node; }

  // Leaves the results in the callee's frame.
  [[gnu::always_inline]] void call(Machine& machine, Frame& frame) const {
    if (!is_plain_) return call_with_loans(machine, frame);
    call_.pass_arguments(machine, frame);
    run(machine, frame);
  }

 private:
  [[gnu::always_inline]] void run(Machine& machine, Frame& frame) const {
    call_.run(machine, frame, [&] { run_all(callee().body(), machine); });
  }

  [[gnu::noinline]] void call_with_loans(Machine& machine, Frame& frame) const {
    boost::container::small_vector<Loan, 2> loans(lent_.size());
    const std::vector<std::uint32_t>& slots = callee().lent_slots();
    for (std::size_t at = 0, loan = 0; at < call_.arguments.size(); ++at) {
      if (call_.arguments[at]) {
        call_.arguments[at]->store(machine, frame[at]);
      } else {
        lent_[loan].evaluate(machine, loans[loan].indexes);
        ++loan;
      }
    }
    for (std::size_t at = 0; at < loans.size(); ++at) {
      frame[slots[at]] = loans[at].begin(machine, lent_[at]);
    }
    try {
      run(machine, frame);
    } catch (const Stop& stop) {
      if (stop.outcome == Outcome::Panic && panic_check_) panic_check_->check(machine);
      throw;
    }
    callee().forget_entry(frame.cells());
    for (std::size_t at = 0; at < loans.size(); ++at) {
      loans[at].end(machine, node(), lent_[at], std::move(frame[slots[at]]));
    }
  }

  CallSite call_;
  bool is_plain_ = true;
  std::vector<Place> lent_;
  std::optional<PanicCheck> panic_check_;
};

class DefCall final : public Stmt {
 public:
  DefCall(Routine& routine, Term term, Term call) : Stmt(term), site_(routine, call) {
    if (term == call) return;
    auto result = site_.callee().item().results.begin();
    for (const Term binding : view::LetCall(term).bindings.children()) {
      const std::uint32_t from = (*result++)->slot;
      if (const auto to = routine.slot_if_named(view::Binding(binding).name)) {
        results_.push_back({from, *to});
      }
    }
  }

  Flow perform(Machine& machine) const override {
    Frame frame(machine, site_.node(), site_.callee());
    site_.call(machine, frame);
    for (const auto [from, to] : results_) machine.frame[to] = std::move(frame[from]);
    return Flow::Next;
  }

 private:
  struct ResultSlots {
    std::uint32_t from;  // a slot of the callee
    std::uint32_t to;    // and one of the caller
  };
  DefCallSite site_;
  std::vector<ResultSlots> results_;
};

class CallForValue final : public Expr {
 public:
  CallForValue(Routine& routine, Term term) : Expr(term), site_(routine, term) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    Frame frame(machine, term(), site_.callee());
    site_.call(machine, frame);
    return take_results(site_.callee().item(), frame);
  }

 private:
  DefCallSite site_;
};

// Both contracts are tested, and the body is left to the verifier.
class LemmaCall final : public Stmt {
 public:
  LemmaCall(Routine& routine, Term term)
      : Stmt(term),
        call_(routine, term, Use::Ghost),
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

}  // namespace

ExprPtr compile_call_for_value(Routine& routine, Term term) {
  return std::make_unique<CallForValue>(routine, term);
}

StmtPtr compile_call(Routine& routine, Term term) {
  const Term call = term.kind() == Kind::Call ? term : view::LetCall(term).call;
  if (routine.meaning(call).item->kind == Kind::Lemma) {
    return std::make_unique<LemmaCall>(routine, call);
  }
  return std::make_unique<DefCall>(routine, term, call);
}

}  // namespace b17::interp
