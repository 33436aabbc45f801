// Ways to balance the parentheses of one item.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "b17/source.hpp"
#include "reading/lexer.hpp"

namespace b17::parser {

struct Mending {
  Span at;  // the token to point at
  Splice splice;
};

// An item's tokens, which open `excess` more parentheses than they close.
struct Lopsided {
  std::string_view text;  // the whole source
  std::span<const Token> tokens;
  std::ptrdiff_t excess = 0;
};

// Follows the first line whose indentation disagrees with the nesting, or else mends the end.
Mending mend_by_indentation(const Lopsided& item);

// Every change at a single place that balances the item, those nearest to `near` first.
std::vector<Mending> single_mendings(const Lopsided& item, const Span& near);

}  // namespace b17::parser
