// The Parser role: screen the bytes, read an S-expression, mark it by the grammar.
#pragma once

#include <cstddef>
#include <string>

#include "b17/stages/front.hpp"

namespace b17::parser {

class TextParser final : public Parser {
 public:
  Parsed parse(SourcePtr source, Subset subset) const override;
  Parsed parse_expression(SourcePtr source, Subset subset) const override;
  std::string format(Term term, std::size_t indent) const override;
};

}  // namespace b17::parser
