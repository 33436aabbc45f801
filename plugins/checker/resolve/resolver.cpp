#include "resolve/resolver.hpp"

#include <fmt/format.h>

#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "b17/views.hpp"
#include "resolve/resolution.hpp"

namespace b17::checker {
namespace {

TermId add_spelt(Tree& tree, Kind kind, Term origin, std::string_view spelling) {
  if (spelling == origin.written()) return tree.add_atom(kind, origin.span());
  return tree.add_atom(kind, origin.span(), std::string(spelling));
}

TermId add_resolved(Tree& tree, const build::Node& node) {
  if (node.is_atom()) return add_spelt(tree, node.kind(), node.origin(), node.spelling());
  std::vector<TermId> children;
  children.reserve(node.children().size());
  for (const build::Node& child : node.children()) children.push_back(add_resolved(tree, child));
  return tree.add_list(node.kind(), node.origin().span(), children);
}

build::Node resolved_module(Context& context, const Tree& written, const Receivers* receivers) {
  const view::Module module(written.root());
  resolving::Resolution state{context.reporter, {context.names, written}, context.names, receivers};
  build::Nodes parts = {resolving::same(module.name), resolving::same(module.header)};
  for (const Term use : view::uses_of(written.root())) parts.push_back(resolving::same(use));
  try {
    build::Nodes whole = parts;
    for (const Term item : module.items) {
      if (item.kind() == Kind::Use) continue;
      resolving::add_item(state, item, whole);
      if (whole.back().depth() == kMaxDepth) throw resolving::TooDeep(item);
    }
    parts = std::move(whole);
  } catch (const resolving::TooDeep& deep) {
    // With no items left, no use of the lost one is reported as a further error.
    context.reporter.error(
        deep.at, "E-PARSE-001",
        fmt::format("written out in full, this nests deeper than the limit of {}", kMaxDepth),
        "give a part a name of its own, with a `let` statement or a function");
  }
  return resolving::form(Kind::Module, std::move(parts), written.root());
}

}  // namespace

bool has_typed_methods(Context& context, const Tree& written) {
  std::unordered_set<std::string_view> own;
  for (const Term item : view::Module(written.root()).items)
    own.insert(view::Item(item).name.text());
  bool found = false;
  walk(written.root(), [&](Term term) {
    if (found || term.kind() != Kind::Method) return;
    const std::string_view name = term[2].text();
    found =
        context.names.may_be_foreign(name) || (own.contains(name) && is_built_in_function(name));
  });
  return found;
}

std::shared_ptr<Tree> resolve(Context& context, const Tree& written, const Receivers* receivers) {
  auto tree = std::make_shared<Tree>(written.source(), written.subset());
  add_resolved(*tree, resolved_module(context, written, receivers));
  return tree;
}

}  // namespace b17::checker
