// Any bytes, read as infix, get a module or a diagnostic, and resolving twice changes nothing.
#include <string>

#include "b17/stages/front.hpp"
#include "mutator.hpp"
#include "promises.hpp"
#include "targets.hpp"

namespace b17::fuzz {
namespace {

void demand_bounded(Term term, std::size_t lists_above) {
  const Span& span = term.span();
  demand(span.begin <= span.end && span.end <= term.tree().source()->text.size(),
         "a term lies within its source");
  demand(term.is_atom() || lists_above < kMaxDepth, "no tree is deeper than the limit");
  for (const Term child : term.children()) demand_bounded(child, lists_above + 1);
}

struct InfixFront {
  const InfixParser& parser;
  const Checker& checker;

  Parsed parse(std::string_view input) const {
    return parser.parse(make_source("input.babel", std::string(input)));
  }

  bool operator()(std::string_view input) const {
    const Parsed parsed = parse(input);
    demand_verdict(parsed.tree != nullptr, parsed.diagnostics);
    if (!parsed.tree) return false;
    demand_bounded(parsed.tree->root(), 0);

    const Checked checked = checker.check(parsed.tree, {});
    demand_verdict(checked.module != nullptr, checked.diagnostics);
    if (!checked.module) return false;
    const Term resolved = checked.module->tree().root();
    demand_bounded(resolved, 0);
    walk(resolved, [](Term term) {
      demand(describe(term.kind()).category != Category::Sugar, "a checked module holds no sugar");
    });
    const ModulePtr again = checker.check(TreePtr(checked.module, &resolved.tree()), {}).module;
    demand(again && print(again->tree().root()) == print(resolved),
           "resolving twice changes nothing");
    return true;
  }
};

}  // namespace

FuzzTarget infix_target(Pipeline& pipeline) {
  const InfixFront front{pipeline.get<InfixParser>(), pipeline.get<Checker>()};
  return {.run = front,
          .mutate =
              [front](std::string_view input, std::string_view donor, SplitMix64& random) {
                const TreePtr tree = front.parse(input).tree;
                return tree ? mutate_tree(*tree, front.parse(donor).tree.get(), random)
                            : std::string();
              },
          .blind_percent = 70};
}

}  // namespace b17::fuzz
