#include "formatting/costs.hpp"

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace b17::parser {
namespace {

// No source can spell this name.
constexpr std::string_view kCostMarker = "#cost";

bool is_disguised_cost(const build::Node& claim) {
  return claim.kind() == Kind::Apply && claim.children().front().spelling() == kCostMarker;
}

build::Node spec_with_costs(const build::Node& spec) {
  build::Nodes parts;
  build::Nodes costs;
  for (const build::Node& part : spec.children()) {
    if (part.kind() != Kind::Ensures) {
      parts.push_back(part);
      continue;
    }
    build::Nodes kept;
    for (const build::Node& claim : part.children()) {
      if (is_disguised_cost(claim)) {
        costs.push_back(build::unary(Kind::Cost, claim.children().back()));
      } else {
        kept.push_back(claim);
      }
    }
    if (kept.size() > 1) parts.push_back(build::Node::list(Kind::Ensures, std::move(kept)));
  }
  parts.insert(std::ranges::find(parts, Kind::Effects, &build::Node::kind), costs.begin(),
               costs.end());
  return build::Node::list(Kind::Spec, std::move(parts));
}

}  // namespace

TreePtr with_costs_disguised(const Tree& written) {
  const auto has_cost = [](Term item) { return static_cast<bool>(item.find(Kind::Cost)); };
  if (std::ranges::none_of(written.root().children(), has_cost)) return nullptr;
  const build::Node root = build::copy(written.root(), [](Term term) {
    if (term.kind() != Kind::Cost) return build::Node();
    const build::Node marker = build::Node::atom(Kind::Name, std::string(kCostMarker));
    return build::unary(Kind::Ensures,
                        build::Node::list(Kind::Apply, {marker, build::copy(term.back())}));
  });
  return build::to_tree(root, written);
}

build::Node with_costs_restored(const build::Node& module) {
  build::Nodes parts = module.children();
  for (build::Node& part : parts) {
    if (part.kind() == Kind::Spec) part = spec_with_costs(part);
  }
  return build::Node::list(Kind::Module, std::move(parts));
}

}  // namespace b17::parser
