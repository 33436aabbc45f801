#include "array_definitions.hpp"

#include <z3_version.h>

#include <algorithm>
#include <optional>

namespace b17::smt_z3 {
namespace {

using smt::Op;

std::optional<ArrayDefinition> as_definition(const smt::Formulas& formulas, smt::Expr axiom) {
  if (formulas.op(axiom) != Op::Forall) return std::nullopt;
  const smt::Quantifier parts = formulas.quantifier(axiom);
  // A program's own quantifiers have no triggers, and stay as they were written.
  if (parts.triggers.empty() || formulas.op(parts.body) != Op::Equal) return std::nullopt;
  const auto sides = formulas.operands(parts.body);
  if (formulas.op(sides[0]) != Op::Select) return std::nullopt;
  const smt::Expr array = formulas.operands(sides[0])[0];
  const smt::Expr key = formulas.operands(sides[0])[1];
  const auto parameters = parts.variables.first(parts.variables.size() - 1);
  if (formulas.op(array) != Op::Apply || key != parts.variables.back() ||
      !std::ranges::equal(formulas.operands(array), parameters)) {
    return std::nullopt;
  }
  return ArrayDefinition{axiom, static_cast<smt::FunctionId>(formulas.node(array).first),
                         parameters, key, sides[1]};
}

}  // namespace

std::vector<ArrayDefinition> array_definitions(const smt::Query& query) {
  std::vector<ArrayDefinition> definitions;
  if (Z3_MAJOR_VERSION < 5) return definitions;
  for (const smt::Expr assumption : query.assumptions) {
    if (const auto found = as_definition(query.formulas, assumption)) definitions.push_back(*found);
  }
  return definitions;
}

}  // namespace b17::smt_z3
