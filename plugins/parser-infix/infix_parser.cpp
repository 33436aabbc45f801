#include "infix_parser.hpp"

#include <memory>
#include <utility>

#include "grammar/grammar.hpp"

namespace b17::infix {
namespace {

Node lone_expression(Reader& in) {
  const Node value = expression(in);
  if (!in.at_end()) in.expected("an operator, or the end of the expression");
  return value;
}

Parsed parse_by(Node (*rule)(Reader&), const SourcePtr& source) {
  Mistakes mistakes(source);
  const auto tree = std::make_shared<Tree>(source, Subset::Two);
  if (auto mistake = reading::screen(source->text, Spelling::Infix)) {
    mistakes.add(std::move(*mistake));
  } else {
    Reader in(*tree, mistakes);
    try {
      rule(in);
    } catch (const Abandoned&) {
      return {nullptr, std::move(mistakes).finish(nullptr)};
    }
  }
  if (mistakes.empty()) return {tree, {}};
  return {nullptr, std::move(mistakes).finish(nullptr)};
}

}  // namespace

Parsed DescentParser::parse(SourcePtr source) const { return parse_by(whole_module, source); }

Parsed DescentParser::parse_expression(SourcePtr source) const {
  return parse_by(lone_expression, source);
}

}  // namespace b17::infix
