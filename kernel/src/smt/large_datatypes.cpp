#include "large_datatypes.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace b17::smt {

namespace {

// What Z3 spends on a datatype, in two ways. Each figure stops at the point where it is too much.
constexpr std::size_t kTooManyTerms = 1024;
constexpr std::size_t kTooManyParts = 16'384;
constexpr std::size_t kFewTerms = 16;

// The terms that it makes for each sort's smallest value. It spells out each field twice: as read
// from the value, and as read from the constructor term that the value equals.
std::vector<std::size_t> terms_for_a_value(const std::vector<Sort>& sorts) {
  std::vector<std::size_t> fewest;
  fewest.reserve(sorts.size());
  for (const Sort& sort : sorts) {
    fewest.push_back(sort.kind == SortKind::Datatype ? kTooManyTerms : 0);
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (std::size_t at = sorts.size(); at-- > 0;) {
      for (const std::vector<SortId>& fields : sorts[at].constructors) {
        std::size_t count = 1;
        for (const SortId field : fields) count += 2 * fewest[index(field)];
        changed |= count < fewest[at];
        fewest[at] = std::min(fewest[at], count);
      }
    }
  }
  return fewest;
}

// The parts that it goes through to count a sort's values. A sort within itself counts as one.
std::size_t unfolded_parts(const std::vector<Sort>& sorts, std::size_t at,
                           std::vector<std::size_t>& known) {
  if (known[at] != 0) return known[at];
  known[at] = 1;
  std::size_t count = 1;
  for (const std::vector<SortId>& fields : sorts[at].constructors) {
    for (const SortId field : fields) count += unfolded_parts(sorts, index(field), known);
  }
  return known[at] = std::min(count, kTooManyParts);
}

}  // namespace

std::vector<bool> find_large_datatypes(const Formulas& formulas) {
  const std::vector<Sort>& sorts = formulas.sorts();
  const std::vector<std::size_t> terms = terms_for_a_value(sorts);
  std::vector<std::size_t> parts(sorts.size());
  std::vector<bool> large(sorts.size());
  for (std::size_t at = 0; at < sorts.size(); ++at) {
    large[at] = terms[at] == kTooManyTerms || unfolded_parts(sorts, at, parts) == kTooManyParts;
  }
  // The parts of a large value are many, so then those that would be bearable alone must go too.
  if (std::ranges::count(large, true) == 0) return large;
  for (std::size_t at = 0; at < sorts.size(); ++at) large[at] = large[at] || terms[at] > kFewTerms;
  return large;
}

OpaqueDatatype::OpaqueDatatype(Formulas& formulas, SortId sort,
                               const std::vector<std::vector<SortId>>& constructors)
    : sort_(sort), tag_(formulas.add_function({.parameters = {sort}, .result = kInt})) {
  for (const std::vector<SortId>& fields : constructors) {
    Constructor& made = constructors_.emplace_back();
    made.construct = formulas.add_function({.parameters = fields, .result = sort});
    made.test = formulas.add_function({.parameters = {sort}, .result = kBool});
    for (const SortId field : fields) {
      made.fields.push_back(formulas.add_function({.parameters = {sort}, .result = field}));
    }
  }
}

FunctionId OpaqueDatatype::function_for(const Node& node) const {
  const Constructor& constructor = constructors_[node.first];
  if (node.op == Op::Construct) return constructor.construct;
  return node.op == Op::Test ? constructor.test : constructor.fields[node.second];
}

void OpaqueDatatype::add_axioms(Formulas& formulas, Exprs& axioms) const {
  const Expr value = formulas.bound(sort_, 0);
  const Expr tag = formulas.apply(tag_, {value});
  Exprs tests;
  for (const Constructor& constructor : constructors_) {
    const Expr is_it = formulas.apply(constructor.test, {value});
    const Expr number = formulas.number(static_cast<std::int64_t>(tests.size()));
    tests.push_back(is_it);
    axioms.push_back(
        formulas.forall({value}, formulas.equal(is_it, formulas.equal(tag, number)), {{is_it}}));

    Exprs parts;
    Exprs reads;
    std::vector<Exprs> any_read;
    for (const FunctionId field : constructor.fields) {
      const auto level = static_cast<std::uint32_t>(parts.size());
      parts.push_back(formulas.bound(formulas.function(field).result, level));
      reads.push_back(formulas.apply(field, {value}));
      any_read.push_back({reads.back()});
    }
    if (reads.empty()) any_read.push_back({is_it});
    const Expr rebuilt = formulas.equal(value, formulas.apply(constructor.construct, reads));
    axioms.push_back(formulas.forall({value}, formulas.implies(is_it, rebuilt), any_read));

    const Expr built = formulas.apply(constructor.construct, parts);
    Exprs facts{formulas.apply(constructor.test, {built})};
    for (std::size_t at = 0; at < parts.size(); ++at) {
      facts.push_back(formulas.equal(formulas.apply(constructor.fields[at], {built}), parts[at]));
    }
    axioms.push_back(formulas.forall(parts, formulas.conjunction(facts), {{built}}));
  }
  axioms.push_back(formulas.forall({value}, formulas.disjunction(tests), {{tag}}));
}

}  // namespace b17::smt
