// `==`. A solver finds two sequences equal by their elements only where it is asked to.
#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include "theory/theory.hpp"

namespace b17::goals {
namespace {

// The sorts of all that a value of this one can hold, at any depth.
std::set<smt::SortId> sorts_within(const Theory& theory, smt::SortId sort) {
  std::set<smt::SortId> found;
  std::vector<smt::SortId> pending{sort};
  const auto add = [&](smt::SortId part) {
    if (found.insert(part).second) pending.push_back(part);
  };
  while (!pending.empty()) {
    const smt::SortId next = pending.back();
    pending.pop_back();
    if (theory.is_sequence(next)) add(theory.element_sort(next));
    for (const auto& fields : theory.store().sort(next).constructors) {
      std::ranges::for_each(fields, add);
    }
  }
  return found;
}

}  // namespace

Formula Theory::same(Formula left, Formula right) {
  if (is_sequence(left.sort())) return sequences(left.sort()).same_elements(left, right);
  const std::optional<Symbol> by_fields =
      encoding().is_b17_2 ? comparison_by_fields(left.sort()) : std::nullopt;
  return by_fields ? (*by_fields)(left, right) : equal(left, right);
}

// For a datatype that holds a sequence. A recursive one has none, as it would unfold without end.
std::optional<Symbol> Theory::comparison_by_fields(smt::SortId sort) {
  const auto [known, is_new] = field_comparisons_.try_emplace(sort);
  if (!is_new) return known->second;
  const std::set<smt::SortId> parts = sorts_within(*this, sort);
  if (parts.contains(sort) ||
      std::ranges::none_of(parts, [&](smt::SortId part) { return is_sequence(part); })) {
    return std::nullopt;
  }
  const Symbol compare = declare(Builtin::SameElements, "==", {sort, sort}, smt::kBool);
  known->second = compare;

  const Formula a = bound(sort, 0);
  const Formula b = bound(sort, 1);
  Formulas facts{equal(compare(a, b), equal(a, b))};
  const auto constructors = store().sort(sort).constructors;
  for (std::uint32_t constructor = 0; constructor < constructors.size(); ++constructor) {
    Formulas agree{a.has_constructor(constructor), b.has_constructor(constructor)};
    for (std::uint32_t field = 0; field < constructors[constructor].size(); ++field) {
      agree.push_back(same(a.field(constructor, field), b.field(constructor, field)));
    }
    facts.push_back(implies(all_of(agree), compare(a, b)));
  }
  axiom("equality by fields", {compare}, forall({a, b}, all_of(facts), {{compare(a, b)}}));
  return compare;
}

}  // namespace b17::goals
