// The faults of operations, each told in the spelling of the program that has it.
#pragma once

#include <cstddef>

#include "b17/views.hpp"
#include "machine/machine.hpp"

namespace b17::interp {

// Of arithmetic, a shift or a cast. One with a single operand ignores `right`.
[[noreturn]] void operation_fault(Site& site, IntegerFormat format, const Integer& left,
                                  const Integer& right);
// Of a read at an index, `take`, `drop` or an update.
[[noreturn]] void position_fault(Site& site, std::size_t length, const Cell& position);
// Of a step of a place, or a swap.
[[noreturn]] void write_fault(Site& site, std::size_t length, const Cell& position);
[[noreturn]] void slice_fault(Site& site, std::size_t length, const Cell& from, const Cell& to);
// Of `last` and `pop`.
[[noreturn]] void emptiness_fault(Site& site);
[[noreturn]] void count_fault(Site& site, const Cell& count);
[[noreturn]] void key_fault(Site& site, const Cell& key);
[[noreturn]] void field_fault(Site& site, const Cell& data);

inline const DataConstructor* constructor_of(const Meaning& meaning) {
  return &meaning.item->data.constructors[meaning.constructor];
}

}  // namespace b17::interp
