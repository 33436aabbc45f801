// What every kind of call has: its callee, its arguments and the checks on the way in.
#pragma once

#include <cstddef>
#include <vector>

#include "compiler.hpp"
#include "machine/contracts.hpp"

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
