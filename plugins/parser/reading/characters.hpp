// Characters and the spelling of atoms.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "b17/kit/mistakes.hpp"
#include "b17/kit/scanner.hpp"
#include "b17/source.hpp"
#include "b17/subsets.hpp"
#include "b17/support/unicode.hpp"

namespace b17::parser {

using reading::code_point_name;
using reading::is_ascii;
using reading::is_control;
using reading::is_digit;
using reading::is_lower;
using reading::is_upper;
using reading::printable;
using reading::span_of;

// By spelling alone: a reserved word is a name here.
bool is_name(std::string_view text);
// B17-2 also has capitals, a leading `_`, and any name between bars.
bool is_name_in(std::string_view text, Subset subset);
// A name from another module, such as `map.insert`.
bool is_qualified(std::string_view text, Subset subset);
bool is_barred(std::string_view text);
bool is_integer(std::string_view text);

}  // namespace b17::parser
