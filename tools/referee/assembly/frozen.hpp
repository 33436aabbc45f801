// What a submission may not do to the items of its task.
#pragma once

#include <string_view>

#include "b17/diagnostics.hpp"
#include "b17/kit/roles/referee.hpp"

namespace b17::referee {

inline constexpr std::string_view kFrozenCode = "E-FROZEN";

// Whether bare items may stand in for an item of the task: to give code, or a proof.
constexpr bool is_replaceable(Kind kind) { return kind == Kind::Def || kind == Kind::Lemma; }

Diagnostic restated(Term item);
// The frozen items that a whole module lacks.
Diagnostics missing_items(const Tree& task, const Tree& submitted, GradingMode mode);
// Those that mean something else in the result, which must lack none.
Diagnostics changed_items(const Module& task, const Module& result, GradingMode mode);

}  // namespace b17::referee
