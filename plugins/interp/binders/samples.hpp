// Likely witnesses for a binder that has too many values to try them all.
#pragma once

#include <functional>
#include <span>

#include "binders/domain.hpp"

namespace b17::interp {

// Offers integers, or sequences of them, that the values in `frame` suggest, until `offer` returns
// false. It offers nothing at other types.
void offer_samples(Type type, const Domain& domain, std::span<const Cell> frame,
                   const std::function<bool(const Cell&)>& offer);

}  // namespace b17::interp
