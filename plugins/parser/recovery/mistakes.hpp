// A file's parse errors are collected as in the other parser.
#pragma once

#include "b17/kit/mistakes.hpp"

namespace b17::parser {

using reading::kMaxIntegerDigits;
using reading::kMaxMistakes;
using reading::merge;
using reading::Mistake;
using reading::Mistakes;
using reading::quote;
using reading::replacing;

}  // namespace b17::parser
