// What every kind of call has: its callee, its arguments and the checks on the way in.
#pragma once

#include <cstddef>
#include <vector>

#include "compiler.hpp"
#include "machine/contracts.hpp"
#include "machine/costs.hpp"

namespace b17::interp {

struct CallSite {
  CallSite(Routine& caller, Term call, Use use)
      : node(call),
        callee(caller.compiler().routine(*caller.meaning(call).item)),
        entry_check(callee, call, &caller) {
    for (const Term argument : view::Call(call).arguments) {
      arguments.push_back(argument.kind() == Kind::Lend ? nullptr : compile(caller, argument, use));
    }
  }

  // Of a call that lends nothing.
  [[gnu::always_inline]] void pass_arguments(Machine& machine, Frame& frame) const {
    for (std::size_t at = 0; at < arguments.size(); ++at) arguments[at]->store(machine, frame[at]);
  }

  // A call in runtime code, whose arguments are in the frame. `work` is the callee's.
  template <typename Work>
  [[gnu::always_inline]] void run(Machine& machine, Frame& frame, Work work) const {
    const Cell* caller = machine.frame;
    ++machine.meter.taken;
    machine.enter(node, frame.cells(), true, [&] {
      if (machine.checking) entry_check.check(machine, caller);
      if (Allowance::is_needed(machine, callee)) [[unlikely]] {
        run_on_allowance(machine, work);
      } else {
        work();
      }
    });
  }
  template <typename Work>
  [[gnu::noinline]] void run_on_allowance(Machine& machine, Work work) const {
    Allowance allowance(machine, callee);
    work();
    allowance.settle(machine);
  }

  Term node;
  Routine& callee;
  Exprs arguments;  // null for one that is lent
  EntryCheck entry_check;
};

// Takes what a def has left in its frame: its one result, or else a tuple.
inline Cell take_results(const Item& spec, Frame& frame) {
  if (spec.results.size() == 1) return std::move(frame[spec.results.front()->slot]);
  Cell tuple = Cell::compound(Tag::Tuple, spec.results.size());
  for (const Variable* result : spec.results) tuple.append(std::move(frame[result->slot]));
  return tuple;
}

}  // namespace b17::interp
