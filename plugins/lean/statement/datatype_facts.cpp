#include "statement/datatype_facts.hpp"

#include <cstdint>
#include <set>
#include <vector>

#include "statement/parts.hpp"

namespace b17::lean {
namespace {

using smt::Expr;
using smt::Exprs;
using smt::Formulas;
using smt::Op;

// How far a record is opened into the records that it holds.
constexpr int kRecordDepth = 2;

std::uint32_t constructor_count(const Formulas& formulas, Expr value) {
  return static_cast<std::uint32_t>(formulas.sort(formulas.sort_of(value)).constructors.size());
}

// A constructed value has its constructor's tag, and the fields that it was given.
void describe_constructed(Formulas& formulas, Expr value, Exprs& facts) {
  const std::uint32_t constructor = formulas.node(value).first;
  if (constructor_count(formulas, value) > 1) facts.push_back(formulas.test(constructor, value));
  for (std::uint32_t i = 0; i < formulas.node(value).operand_count; ++i) {
    const Expr field = formulas.operands(value)[i];
    // The builder would fold this to the field itself.
    const Expr read = formulas.append(
        {.op = Op::Project, .sort = formulas.sort_of(field), .first = constructor, .second = i},
        {&value, 1});
    facts.push_back(formulas.equal(read, field));
  }
}

// Any other value is some constructor, applied to its own fields.
void describe_unknown(Formulas& formulas, Expr value, int depth, Exprs& facts) {
  const smt::SortId sort = formulas.sort_of(value);
  Exprs cases;
  for (std::uint32_t constructor = 0; constructor < constructor_count(formulas, value);
       ++constructor) {
    Exprs fields;
    for (std::uint32_t i = 0; i < formulas.sort(sort).constructors[constructor].size(); ++i) {
      fields.push_back(formulas.project(constructor, i, value));
    }
    cases.push_back(formulas.test(constructor, value));
    facts.push_back(formulas.implies(
        cases.back(), formulas.equal(value, formulas.construct(sort, constructor, fields))));
    for (const Expr field : fields) {
      if (depth > 1 && constructor_count(formulas, field) == 1) {
        describe_unknown(formulas, field, depth - 1, facts);
      }
    }
  }
  if (cases.size() > 1) facts.push_back(formulas.disjunction(cases));
}

}  // namespace

Exprs datatype_facts(Formulas& formulas, const Exprs& roots) {
  Exprs facts;
  for (const Expr part : parts_of(formulas, roots)) {
    if (formulas.op(part) == Op::Construct) {
      describe_constructed(formulas, part, facts);
    } else if (constructor_count(formulas, part) > 0 && formulas.op(part) != Op::Ite) {
      describe_unknown(formulas, part, kRecordDepth, facts);
    }
  }
  std::set<Expr> seen;
  std::erase_if(facts, [&](Expr fact) { return !seen.insert(fact).second; });
  return facts;
}

}  // namespace b17::lean
