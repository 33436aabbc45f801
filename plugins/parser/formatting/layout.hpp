// The readable layout. It depends on the tree alone, so laying out twice changes nothing.
#pragma once

#include <cstddef>
#include <string>

#include "b17/kit/infix_text.hpp"
#include "b17/terms.hpp"

namespace b17::parser {

// The term starts in column `indent` + 1. There is no final newline.
std::string lay_out(Term term, std::size_t indent);

}  // namespace b17::parser
