#include "b17/kit/mutations.hpp"

#include <array>
#include <utility>

#include "b17/kit/analysis.hpp"
#include "b17/kit/targets.hpp"
#include "b17/views.hpp"

namespace b17 {
namespace {

constexpr std::array<std::pair<Kind, Kind>, 11> kExchanges = {
    {{Kind::Less, Kind::LessEqual},
     {Kind::Greater, Kind::GreaterEqual},
     {Kind::Equal, Kind::NotEqual},
     {Kind::Add, Kind::Subtract},
     {Kind::And, Kind::Or},
     {Kind::WrapAdd, Kind::WrapSubtract},
     {Kind::BitAnd, Kind::BitOr},
     {Kind::ShiftLeft, Kind::ShiftRight},
     {Kind::RotateLeft, Kind::RotateRight},
     {Kind::Range, Kind::ClosedRange},
     {Kind::Break, Kind::Continue}}};

void add_mutations(const Module& module, Term term, std::vector<Mutation>& found) {
  if (is_ghost(module, term)) return;
  const Kind kind = term.kind();
  const auto add = [&](build::Node replacement) {
    found.push_back({term, std::move(replacement)});
  };
  for (const auto& [one, other] : kExchanges) {
    if (!is_one_of(kind, one, other)) continue;
    add(build::form(kind == one ? other : one, build::copy_each(term.operands())));
  }
  if (kind == Kind::Integer) {
    for (const int step : {1, -1}) add(build::plus(build::copy(term), step));
  }
  if (is_one_of(kind, Kind::If, Kind::IfStmt)) {
    const view::If branch(term);
    add(build::form(kind, build::copy_each({branch.condition, branch.otherwise, branch.then})));
  }
  // No run can tell whether room was reserved.
  const bool is_write =
      is_statement(kind) && kind != Kind::Reserve &&
      (writes_place(kind) || (is_one_of(kind, Kind::Call, Kind::Do) && !writes_in(term).empty()));
  if (kind == Kind::Print || is_write) add(build::block());
  for (const Term child : term.children()) add_mutations(module, child, found);
}

}  // namespace

std::vector<Mutation> mutations_of(const Module& module, const Item& spec) {
  std::vector<Mutation> found;
  add_mutations(module, spec.body, found);
  return found;
}

Checked check_mutant(Pipeline& pipeline, const Module& module, const Mutation& mutation) {
  const Splice splice = build::splice_for(mutation.node, mutation.replacement);
  return check_variant(pipeline, module, apply_splice(*module.source(), splice));
}

}  // namespace b17
