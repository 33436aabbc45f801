// What a signer takes on trust along with an item.
#pragma once

#include <vector>

#include "b17/module.hpp"
#include "review/evidence.hpp"

namespace b17::spec::review {

// It looks behind the item's contract and behind its def.
std::vector<Remark> assumptions_of(const Item& item);

}  // namespace b17::spec::review
