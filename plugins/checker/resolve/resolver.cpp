#include "resolve/resolver.hpp"

#include <fmt/format.h>

#include <string>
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

TermId add_unchanged(Tree& tree, Term term) {
  if (term.is_atom()) return add_spelt(tree, term.kind(), term, term.text());
  std::vector<TermId> children;
  children.reserve(term.size());
  for (const Term child : term.children()) children.push_back(add_unchanged(tree, child));
  return tree.add_list(term.kind(), term.span(), children);
}

build::Node resolved_module(Context& context, const Tree& written) {
  const view::Module module(written.root());
  resolving::Resolution state{context.reporter, {context.names, written}};
  build::Nodes parts = {resolving::same(module.name), resolving::same(module.header)};
  try {
    build::Nodes whole = parts;
    for (const Term item : module.items) {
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

void refuse_extern(Context& context, const Tree& written) {
  for (const Term item : view::Module(written.root()).items) {
    if (!view::is_marked(item, "extern")) continue;
    context.reporter.error(view::Item(item).name, "E-USES", "`extern` is not in this release",
                           "give the item a body of its own, and remove `extern`");
  }
}

std::shared_ptr<Tree> resolve(Context& context, const Tree& written) {
  auto tree = std::make_shared<Tree>(written.source(), written.subset());
  refuse_extern(context, written);
  if (written.spelling() == Spelling::Infix) {
    add_resolved(*tree, resolved_module(context, written));
  } else {
    add_unchanged(*tree, written.root());
  }
  return tree;
}

}  // namespace b17::checker
