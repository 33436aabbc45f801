#include "b17/kit/linking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "b17/kit/infix_text.hpp"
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
      fmt::format("(module {} (header {} (invariants {}) {}))", print(module.name),
                  print(header.purpose), string_literal(invariants), print(header.failures));
  // Values are read and shown as the last module spells them.
  if (last.spelling() == Spelling::Infix) {
    text = fmt::format("module {} purpose {} invariants {} failures {};",
                       infix_name(module.name.text()), header.purpose[1].text(),
                       string_literal(invariants), header.failures[1].text());
  }
  const Subset subset = std::ranges::max(trees, {}, &Tree::subset)->subset();
  const Parsed parsed =
      pipeline.get<Parser>().parse(make_source("the project", std::move(text)), subset);
  if (!parsed.tree) return {nullptr, parsed.diagnostics};
  return pipeline.get<Checker>().check(parsed.tree, trees);
}

}  // namespace b17
