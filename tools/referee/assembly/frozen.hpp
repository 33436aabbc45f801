// What a submission may not do to the items of its task.
#pragma once

#include <string_view>

#include "b17/diagnostics.hpp"
#include "b17/kit/roles/referee.hpp"

namespace b17::referee {

inline constexpr std::string_view kFrozenCode = "E-FROZEN";

// Whether bare items may stand in for an item of the task: to give code, or a proof. A `fn`
// must then repeat the task's contract, as in a whole module.
constexpr bool is_replaceable(Kind kind) {
  return is_one_of(kind, Kind::Def, Kind::Lemma, Kind::FnItem);
}

Diagnostic restated(Term item);
// The frozen items that a whole module lacks.
Diagnostics missing_items(const Tree& task, const Tree& submitted, GradingMode mode);
// An extern is an assumption, which only a task may make. An added module has no task.
Diagnostics added_externs(const Tree* task, const Tree& submitted);
// The items that mean something else in the result, which must lack none.
Diagnostics changed_items(const Module* task, const Module& result, GradingMode mode);

}  // namespace b17::referee
