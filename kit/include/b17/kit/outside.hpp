// How a program meets the outside world: its `main`, its externs, and the handles that they take.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "b17/module.hpp"

namespace b17 {

// The exit code of a `main` that panics or faults.
inline constexpr int kStoppedMain = 101;

// The name within std.io of one of its items, such as `read`; empty for any other item.
std::string_view io_name(const Item& item);
// The item of std.io that has this name, a data type or not; null if the module lacks it.
const Item* find_io(const Module& module, std::string_view name);

// Throws UsageError, which says what to write, unless the host can start this `main`. It must have
// a def, and require nothing that may be false then.
void require_startable(const Module& module, const Item& main);

// Whether a value of the type may hold one of a data type that passes the test.
bool holds_data(Type type, const std::function<bool(const DataType&)>& test);
// Whether it may hold an `extern data`.
bool holds_handle(const Module& module, Type type);
// Whether one of an item's parameters or results may.
bool passes_handles(const Module& module, const Item& item);
// The extern specs that a run of the item may call.
std::vector<const Item*> called_externs(const Item& item);
// Whether either is so. Only a real host, or the interpreter's stand-ins, can run such an item.
bool touches_outside(const Module& module, const Item& item);

// std.io's FakeReader for its Reader, and FakeWriter for its Writer. Any other type is its own.
Type stand_in(const Module& module, Type type);
// Whether all the item's arguments and results can be Values, given those stand-ins.
bool has_plain_values(const Module& module, const Item& item);

}  // namespace b17
