// `while` and the two kinds of `for`.
#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "compiler.hpp"
#include "constructs/scrutinee.hpp"
#include "machine/measures.hpp"
#include "values/compare.hpp"
#include "values/numbers.hpp"

namespace b17::interp {
namespace {

bool has_effect(const Routine& routine, Term condition) {
  bool found = false;
  walk(condition, [&](Term term) {
    const Item* callee = term.kind() == Kind::Apply ? routine.meaning(term).item : nullptr;
    found = found || writes_place(term.kind()) || term.kind() == Kind::Try ||
            (callee != nullptr && callee->kind == Kind::Spec && !callee->is_function());
  });
  return found;
}

// What all loops have: a body, invariants and maybe a measure.
class Passes {
 public:
  Passes(Routine& routine, Term term, const Loop& loop)
      : body_(compile_statements(routine, loop.body)), cost_(is_in_ghost_code(term) ? 0 : 1) {
    if (loop.measure && !routine.item().effects.diverge) {
      measure_ = &routine.ghost(loop.measure);
      is_read_early_ = loop.condition && has_effect(routine, loop.condition);
      bounded_ = &routine.site(Family::Term, loop.measure);
      decreases_ = &routine.site(Family::Term, loop.measure, term);
    }
    for (const Term clause : loop.invariants) {
      invariants_.push_back({&routine.ghost(clause), &routine.site(Family::InvEntry, clause),
                             &routine.site(Family::InvKeep, clause)});
    }
  }

  // `begin` says whether there is another pass and sets it up, and `end` follows each that ends
  // normally.
  template <typename Begin, typename End>
  [[gnu::always_inline]] Flow repeat(Machine& machine, Begin begin, End end) const {
    const bool checking = machine.checking;
    if (checking) check_invariants(machine, &LoopInvariant::entry);
    Cell before = checking ? read_early(machine) : Cell();
    Truth truth = Truth::True;
    while ((truth = begin()) == Truth::True) {
      if (checking && !is_read_early_) before = check_start(machine);
      machine.meter.taken += cost_;
      const Flow flow = run_all(body_, machine);
      if (flow != Flow::Next && flow != Flow::Continued) {
        return flow == Flow::Broke ? Flow::Next : flow;
      }
      end();
      if (checking) before = check_end(machine, before);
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

  // It need have no value if there is no pass.
  Cell read_early(Machine& machine) const {
    if (!is_read_early_) return {};
    return as_measure(if_defined([&] { return measure_->value(machine); }).value_or(Cell()));
  }

  Cell check_start(Machine& machine) const {
    if (measure_ == nullptr) return {};
    Cell before = as_measure(measure_->value(machine));
    if (before.tag() == Tag::Tuple) return before;
    if (!before.is_unknown() && is_negative(before)) {
      Machine::fault(*bounded_,
                     "the measure is " + measure_text(before) + " while the loop condition holds");
    }
    machine.note(*bounded_, !before.is_unknown());
    return before;
  }

  // Gives the measure as it now is.
  Cell check_end(Machine& machine, const Cell& before) const {
    check_invariants(machine, &LoopInvariant::keep);
    if (measure_ == nullptr) return {};
    Cell after = as_measure(measure_->value(machine));
    const bool compared = !before.is_unknown() && !after.is_unknown();
    if (compared && !falls(before, after)) {
      Machine::fault(*decreases_, "the measure went from " + measure_text(before) + " to " +
                                      measure_text(after));
    }
    machine.note(*decreases_, compared);
    return after;
  }

  Stmts body_;
  std::uint64_t cost_;  // of a pass
  std::vector<LoopInvariant> invariants_;
  const Expr* measure_ = nullptr;  // if one is written, and has to fall
  bool is_read_early_ = false;     // before the condition, whose effect is part of the pass
  Site* bounded_ = nullptr;
  Site* decreases_ = nullptr;
};

class WhileLoop final : public Stmt {
 public:
  WhileLoop(Routine& routine, Term term, const Loop& loop)
      : Stmt(term), condition_(routine, term, loop.condition), passes_(routine, term, loop) {}

  Flow perform(Machine& machine) const override {
    return passes_.repeat(machine, [&] { return condition_.test(machine); }, [] {});
  }

 private:
  Scrutinee condition_;
  Passes passes_;
};

// Each test of the index is a step, so that an empty body meets the limit too.
class CountingLoop : public Stmt {
 public:
  CountingLoop(Routine& routine, Term term, const Loop& loop)
      : Stmt(term), index_(routine.slot_if_named(loop.index)), passes_(routine, term, loop) {}

 protected:
  template <typename Bind>
  Flow count(Machine& machine, Cell index, const Cell& end, Bind bind) const {
    const auto publish = [&] {
      if (index_) machine.frame[*index_] = index;
    };
    publish();
    const auto begin = [&] {
      machine.step(term());
      if (!precedes(index, end)) return Truth::False;
      bind(index);
      return Truth::True;
    };
    return passes_.repeat(machine, begin, [&] {
      index = offset(index, 1);
      publish();
    });
  }

 private:
  std::optional<std::uint32_t> index_;
  Passes passes_;
};

class RangeLoop final : public CountingLoop {
 public:
  RangeLoop(Routine& routine, Term term, const Loop& loop)
      : CountingLoop(routine, term, loop),
        from_(routine, term, view::Range(loop.source).from),
        to_(routine, term, view::Range(loop.source).to),
        is_closed_(view::Range(loop.source).is_closed) {}

  Flow perform(Machine& machine) const override {
    const Cell from = from_.subject(machine);
    const Cell to = to_.subject(machine);
    if (from.is_unknown() || to.is_unknown()) return Flow::Undecided;
    return count(machine, from, is_closed_ ? offset(to, 1) : to, [](const Cell& /*index*/) {});
  }

 private:
  Scrutinee from_;
  Scrutinee to_;
  bool is_closed_;
};

class ElementLoop final : public CountingLoop {
 public:
  ElementLoop(Routine& routine, Term term, const Loop& loop)
      : CountingLoop(routine, term, loop),
        sequence_(routine, term, loop.source),
        element_(routine.slot_if_named(loop.element)) {}

  Flow perform(Machine& machine) const override {
    Cell sequence = sequence_.subject(machine);
    if (sequence.is_unknown()) return Flow::Undecided;
    return count(machine, count_cell(0), count_cell(sequence.size()), [&](const Cell& index) {
      if (!element_) return;
      // An element that leaves a sequence which nothing else holds can be written with no copy.
      const auto at = static_cast<std::size_t>(index.word());
      if (sequence.is_writable()) {
        machine.frame[*element_] = std::move(sequence.edit(at));
      } else {
        machine.frame[*element_] = sequence[at];
      }
    });
  }

 private:
  Scrutinee sequence_;
  std::optional<std::uint32_t> element_;
};

}  // namespace

StmtPtr compile_loop(Routine& routine, Term term) {
  const Loop loop(term);
  if (term.kind() == Kind::While) return std::make_unique<WhileLoop>(routine, term, loop);
  if (term.kind() == Kind::For) return std::make_unique<RangeLoop>(routine, term, loop);
  return std::make_unique<ElementLoop>(routine, term, loop);
}

}  // namespace b17::interp
