// The Parser role: screen the bytes, read an S-expression, mark it by the grammar. Infix text goes
// to the pipeline's InfixParser.
#pragma once

#include <cstddef>
#include <string>

#include "b17/pipeline.hpp"
#include "b17/stages/front.hpp"

namespace b17::parser {

class TextParser final : public Parser {
 public:
  explicit TextParser(Pipeline& pipeline) : pipeline_(pipeline) {}

  Parsed parse(SourcePtr source, Subset subset) const override;
  Parsed parse_expression(SourcePtr source, Subset subset) const override;
  std::string format(Term term, std::size_t indent) const override;

 private:
  Pipeline& pipeline_;
};

}  // namespace b17::parser
