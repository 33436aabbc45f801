// The faults that reads and writes share.
#pragma once

#include <fmt/format.h>

#include <string_view>

#include "b17/views.hpp"
#include "machine/machine.hpp"

namespace b17::interp {

// Of `idx`, `take` and `drop`.
[[noreturn, gnu::noinline]] inline void position_fault(Site& site, const Cell& sequence,
                                                       const Cell& position) {
  Machine::fault(site,
                 fmt::format("({} s {}) on a sequence of length {}", keyword(site.node.kind()),
                             position.number().str(), sequence.size()));
}

[[noreturn, gnu::noinline]] inline void field_fault(Site& site, const Cell& data) {
  Machine::fault(site, fmt::format("a {} value has no field {}", data.object().constructor->name,
                                   view::Projection(site.node).selector.text()));
}

inline const DataConstructor* constructor_of(const Meaning& meaning) {
  return &meaning.item->data.constructors[meaning.constructor];
}

}  // namespace b17::interp
