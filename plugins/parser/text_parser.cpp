#include "text_parser.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "b17/kit/spelling.hpp"
#include "formatting/layout.hpp"
#include "grammar/grammar.hpp"
#include "grammar/grammar_check.hpp"
#include "reading/reader.hpp"
#include "recovery/balance.hpp"
#include "recovery/mistakes.hpp"

namespace b17::parser {
namespace {

bool is_well_formed(std::string text, Sort sort, Subset subset) {
  Tree tree(make_source("", std::move(text)), subset);
  Mistakes mistakes(tree.source());
  if (read(tree, mistakes).shape != Shape::Whole) return false;
  check_grammar(tree, sort, mistakes);
  return mistakes.empty();
}

Mistake several_terms(std::string_view text, const Span& second, Sort sort) {
  if (sort != Sort::Module) {
    return {second, "more text follows the expression",
            "put an operator and its operands in `( )`"};
  }
  const std::size_t module = text.find("(module");
  if (module == std::string_view::npos) {
    return {{}, "the file has no `(module ...)`", fmt::format("the form is `{}`", usage(sort))};
  }
  if (module >= second.begin) {
    return {{},
            "there is text before `(module`",
            "a file is one module and nothing else: delete that text",
            {{0, static_cast<std::uint32_t>(module), ""}}};
  }
  return {second, "there is text after the module's closing `)`",
          "a file is one module and nothing else: move that text inside, or delete it"};
}

// For when no item can be blamed.
Mistake bad_shape(const Reading& reading, std::string_view text, Sort sort) {
  switch (reading.shape) {
    case Shape::Empty:
      return {{}, "the source is empty", fmt::format("write {}", noun(sort))};
    case Shape::Unclosed:
      return {reading.at, "this `(` is never closed", "add the missing `)`"};
    case Shape::Overclosed:
      return {reading.at, "this `)` closes nothing", "delete it", {replacing(reading.at, "")}};
    default:
      return several_terms(text, reading.at, sort);
  }
}

std::vector<Mistake> imbalances(const SourcePtr& source, Subset subset, Sort sort) {
  if (sort != Sort::Module) return {};
  return unbalanced_items(source, subset, [subset](std::string text, Sort part) {
    return is_well_formed(std::move(text), part, subset);
  });
}

Parsed parse_as(const SourcePtr& source, Subset subset, Sort sort) {
  Mistakes lexical(source);
  if (auto mistake = b17::reading::screen(source->text, Spelling::SExpression)) {
    lexical.add(std::move(*mistake));
    return {nullptr, std::move(lexical).finish(nullptr)};
  }
  const auto tree = std::make_shared<Tree>(source, subset);
  const Reading reading = read(*tree, lexical);
  if (reading.shape == Shape::Failed) return {nullptr, std::move(lexical).finish(nullptr)};

  Mistakes all = lexical;
  if (reading.shape == Shape::Whole) {
    check_grammar(*tree, sort, all);
    if (all.empty()) return {tree, {}};
  }
  // Two imbalances may cancel, and then what the grammar says of the text between them is noise.
  std::vector<Mistake> causes = imbalances(source, subset, sort);
  if (causes.empty()) {
    if (reading.shape == Shape::Whole) return {nullptr, std::move(all).finish(tree.get())};
    causes.push_back(bad_shape(reading, source->text, sort));
  }
  for (Mistake& cause : causes) lexical.add(std::move(cause));
  return {nullptr, std::move(lexical).finish(nullptr)};
}

}  // namespace

Parsed TextParser::parse(SourcePtr source, Subset subset) const {
  if (spelling_of(*source) == Spelling::Infix) return pipeline_.get<InfixParser>().parse(source);
  return parse_as(source, subset, Sort::Module);
}

Parsed TextParser::parse_expression(SourcePtr source, Subset subset) const {
  // By the name alone, since an S-expression may be a variable whose name starts with `module`.
  if (source->name.ends_with(kInfixExtension)) {
    return pipeline_.get<InfixParser>().parse_expression(source);
  }
  return parse_as(source, subset, Sort::Expression);
}

std::string TextParser::format(Term term, std::size_t indent) const {
  if (term.tree().spelling() != Spelling::Infix) return lay_out(term, indent);
  InfixPart part = is_expression(term.kind()) ? InfixPart::Expression : InfixPart::Statements;
  if (is_item(term.kind()) || term.kind() == Kind::Module) part = InfixPart::Items;
  // A module may be unresolved, and its own text has the comments.
  return lay_out_infix(term.kind() == Kind::Module ? std::string(term.written()) : show(term), part,
                       indent);
}

}  // namespace b17::parser
