// An item's contract or definition as code.
#pragma once

#include <string>
#include <vector>

#include "b17/module.hpp"

namespace b17::spec::review {

// The lines that a signature covers, and so no comment, def or proof.
std::vector<std::string> listing_of(const Item& item, Spelling spelling);

}  // namespace b17::spec::review
