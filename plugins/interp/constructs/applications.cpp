// Applying a function in ghost code, and a pure fn or a constant anywhere.
#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>

#include "b17/errors.hpp"
#include "b17/kit/spelling.hpp"
#include "constructs/call_site.hpp"
#include "constructs/sets.hpp"
#include "values/describe.hpp"

namespace b17::interp {
namespace {

class Application final : public Expr {
 public:
  Application(Routine& routine, Term term) : Expr(term), call_(routine, term, Use::Ghost) {}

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
    // A handle that was remembered would never be closed.
    if (callee.passes_handles()) return evaluate(machine, frame).result;
    machine.charge_work(term(), cells_to_hash(arguments));
    // A def that runs unchecked may move out of its parameters.
    const bool may_move =
        callee.item().kind == Kind::Spec && (callee.item().is_std() || !machine.checks_defs());
    const Cell kept = may_move ? Cell::compound(Tag::Tuple, arguments) : Cell();
    const Memo::Key key(callee.item(), may_move ? kept.items() : arguments);
    if (const Memo::Entry* known = machine.memo.find(key)) {
      call_.entry_check.recall(machine, known->admitted, known->measure);
      return known->result;
    }
    Memo::Entry entry = evaluate(machine, frame);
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

  Memo::Entry evaluate(Machine& machine, Frame& frame) const {
    const FreeOfCharge free(machine.meter);
    Memo::Entry entry;
    const Cell* caller = machine.frame;
    machine.enter(term(), frame.cells(), true, [&] {
      entry.admitted = call_.entry_check.check(machine, caller);
      entry.result = result(machine, frame, entry.admitted);
    });
    entry.measure = frame[call_.callee.measure_slot()];
    return entry;
  }

  Cell result(Machine& machine, Frame& frame, bool admitted) const {
    Routine& callee = call_.callee;
    const Item& item = callee.item();
    // Runtime code promises nothing outside its `requires`.
    if (!admitted && (item.kind == Kind::Spec || item.is_pure)) return {};
    if (item.kind == Kind::GhostFn) return callee.evaluate(machine);
    if (!item.body) return {};
    try {
      run_all(callee.body(), machine);
    } catch (const UsageError&) {
      return {};  // it calls a spec that has no def
    }
    return take_results(item, frame);
  }

  CallSite call_;
};

class PureCall final : public Expr {
 public:
  PureCall(Routine& routine, Term term) : Expr(term), call_(routine, term, Use::Runtime) {}

  Cell value(Machine& machine) const override {
    machine.step(term());
    Frame frame(machine, term(), call_.callee);
    call_.pass_arguments(machine, frame);
    Cell result;
    call_.run(machine, frame, [&] { result = call_.callee.evaluate(machine); });
    return result;
  }

 private:
  CallSite call_;
};

// It is worked out once in a run, when it is first read.
class ConstantRead final : public Expr {
 public:
  ConstantRead(Routine& routine, Term term)
      : Expr(term),
        constant_(routine.compiler().routine(*routine.meaning(term).item)),
        known_(routine.compiler().constant(constant_.item())) {}

  const Cell& locate(Machine& machine, Cell& /*holder*/) const override {
    machine.step(term());
    if (known_.is_unknown()) {
      const FreeOfCharge free(machine.meter);
      Frame frame(machine, term(), constant_);
      machine.enter(term(), frame.cells(), true, [&] { known_ = constant_.evaluate(machine); });
    }
    return known_;
  }
  Cell value(Machine& machine) const override {
    Cell holder;
    return locate(machine, holder);
  }

 private:
  Routine& constant_;
  Cell& known_;
};

// An argument in ghost code, which has only the shape of its parameter's type.
class Conversion final : public Expr {
 public:
  Conversion(Routine& routine, Term term, ExprPtr argument)
      : Expr(term),
        argument_(std::move(argument)),
        type_(routine.meaning(term).converts_to),
        types_(routine.compiler().types()),
        site_(routine.site(Family::Pre, term)) {}

  Cell value(Machine& machine) const override {
    Cell argument = argument_->value(machine);
    const Cell whole = listed(machine, term(), argument);
    if (whole.is_unknown()) {
      machine.note(site_, false);
      return {};
    }
    if (whole.has_object()) machine.charge_work(term(), whole.size());
    if (!types_.is_value_of(whole, type_)) {
      Machine::fault(site_, describe_cell(whole, machine.spelling) + " is not a value of " +
                                show(type_, machine.spelling, kMostTypeText));
    }
    site_.decided = true;
    return argument;
  }

 private:
  static constexpr std::size_t kMostTypeText = 200;
  ExprPtr argument_;
  Type type_;
  ValueTypes& types_;
  Site& site_;
};

}  // namespace

ExprPtr compile_application(Routine& routine, Term term, Use use) {
  const Item& callee = *routine.meaning(term).item;
  if (callee.kind == Kind::Data) return compile_construction(routine, term, use, Tag::Data);
  if (callee.constant) return compile_literal(term, Cell::integer(*callee.constant));
  if (callee.is_constant) return std::make_unique<ConstantRead>(routine, term);
  if (use == Use::Ghost) return std::make_unique<Application>(routine, term);
  if (callee.kind == Kind::Spec) return compile_call_for_value(routine, term);
  return std::make_unique<PureCall>(routine, term);
}

bool may_leave_its_type(const Meaning& meaning) {
  const Type wanted = meaning.converts_to;
  if (!wanted || wanted.kind() == TypeKind::Int) return false;
  return !meaning.type.is_sized_integer() || !wanted.format().holds(meaning.type.format());
}

ExprPtr compile_conversion(Routine& routine, Term term, ExprPtr argument) {
  return std::make_unique<Conversion>(routine, term, std::move(argument));
}

}  // namespace b17::interp
