// The InfixParser role: screen the bytes, then read them by recursive descent.
#pragma once

#include "b17/stages/front.hpp"

namespace b17::infix {

class DescentParser final : public InfixParser {
 public:
  Parsed parse(SourcePtr source) const override;
  Parsed parse_expression(SourcePtr source) const override;
};

}  // namespace b17::infix
