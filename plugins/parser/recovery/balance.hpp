// Finds the items whose parentheses don't balance, and where each went wrong.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "b17/kinds.hpp"
#include "b17/source.hpp"
#include "grammar/grammar.hpp"
#include "recovery/mistakes.hpp"

namespace b17::parser {

// Whether some text is one term of a sort.
using Parses = std::function<bool(std::string text, Sort sort)>;

// One mistake for each such item. None if all balance, or if the text doesn't start as a module.
std::vector<Mistake> unbalanced_items(const SourcePtr& source, Subset subset, const Parses& parses);

}  // namespace b17::parser
