#include "b17/kit/linking.hpp"

#include <fmt/format.h>

#include <string>
#include <utility>

#include "b17/support/digest.hpp"
#include "b17/views.hpp"

namespace b17 {

Checked link_modules(Pipeline& pipeline, const std::vector<TreePtr>& trees) {
  std::string digests;
  for (const TreePtr& tree : trees) digests += sha256(canonical_text(tree->root()));
  const Tree& last = *trees.back();
  const view::Module module(last.root());
  const view::Header header(module.header);
  const std::string invariants =
      fmt::format("{} Its modules have the digest {}.",
                  string_value(view::Unary(header.invariants).operand), sha256(digests));
  std::string text =
      fmt::format("(module {} (header {} (invariants {}) {}))", module.name.text(),
                  print(header.purpose), string_literal(invariants), print(header.failures));
  const Parsed parsed =
      pipeline.get<Parser>().parse(make_source("the project", std::move(text)), last.subset());
  if (!parsed.tree) return {nullptr, parsed.diagnostics};
  return pipeline.get<Checker>().check(parsed.tree, trees);
}

}  // namespace b17
