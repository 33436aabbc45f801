// Any bytes get a tree or a diagnostic, and a tree survives being printed and parsed again.
#include <string>
#include <utility>

#include "b17/stages/front.hpp"
#include "mutator.hpp"
#include "promises.hpp"
#include "targets.hpp"

namespace b17::fuzz {
namespace {

bool same_terms(Term left, Term right) {
  if (left.kind() != right.kind() || left.size() != right.size()) return false;
  if (left.is_atom()) return left.text() == right.text();
  for (std::size_t at = 0; at < left.size(); ++at) {
    if (!same_terms(left[at], right[at])) return false;
  }
  return true;
}

bool parses_and_returns(const Parser& parser, std::string_view input, Subset subset) {
  const auto parse = [&](std::string text) {
    return parser.parse(make_source("input", std::move(text)), subset);
  };
  const Parsed parsed = parse(std::string(input));
  demand_verdict(parsed.tree != nullptr, parsed.diagnostics);
  if (!parsed.tree) return false;

  const Term module = parsed.tree->root();
  const TreePtr canonical = parse(canonical_text(module)).tree;
  demand(canonical && same_terms(module, canonical->root()), "canonical text gives the same tree");
  const std::string layout = parser.format(module, 0);
  const TreePtr laid_out = parse(layout).tree;
  demand(laid_out && same_terms(module, laid_out->root()), "laid out text gives the same tree");
  demand(parser.format(laid_out->root(), 0) == layout, "laying out twice changes nothing");
  return true;
}

}  // namespace

FuzzTarget parser_target(Pipeline& pipeline) {
  const Parser& parser = pipeline.get<Parser>();
  return {.run =
              [&parser](std::string_view input) {
                if (subset_for(input) == Subset::Zero)
                  parses_and_returns(parser, input, Subset::Zero);
                return parses_and_returns(parser, input, Subset::One);
              },
          .mutate = module_mutator(parser),
          .blind_percent = 80};
}

}  // namespace b17::fuzz
